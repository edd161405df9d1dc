package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/cmd/drill-tui/internal/setup"
	"github.com/drill-tui/drill-tui/model"
)

type (
	setupIn struct {
		Home string `json:"dshHome,omitempty" jsonschema:"by default $DSH_HOME, else ~/.dsh"`
	}
	setupOut struct {
		Skill string `json:"skill"`
		Role  string `json:"role"`
	}
)

// setup installs no MCP or hook entry: those make a host run a program, which is for a person to decide.
func (c *call) setup(_ context.Context, in setupIn) (out setupOut, err error) {
	changes, err := setup.Run(setup.Options{Host: setup.DSH, Dir: in.Home, Role: model.BundledRole()})
	paths := map[setup.Part]string{}
	for _, change := range changes {
		paths[change.Part] = change.Path
	}
	return setupOut{Skill: paths[setup.Skill], Role: paths[setup.Role]}, err
}
