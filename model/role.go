package model

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/model/internal/review"
)

// BundledRole is the file of the default reviewer's role, for installing into an agent's host.
func BundledRole() string { return review.BundledRole }

type (
	// Role is who a reviewer is asked to be.
	Role = review.Role
	// RoleSource is project, user or bundled.
	RoleSource = review.Source
)

func (d *Drill) role(t *task, id string) (Role, error) {
	library := review.Library{Project: filepath.Join(t.root, ".dsh", "roles"), MaxToolCalls: d.config.MaxReviewToolCalls}
	library.User = inDSHHome("roles")
	return library.Find(cmp.Or(id, d.config.DefaultRole, review.DefaultRole))
}

// inDSHHome is a folder of the user's DSH settings, or "" when there is no home.
func inDSHHome(folder string) string {
	if dsh := os.Getenv("DSH_HOME"); dsh != "" {
		return filepath.Join(dsh, folder)
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".dsh", folder)
	}
	return ""
}
