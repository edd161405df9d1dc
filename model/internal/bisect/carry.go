package bisect

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// carrier lays today's tests over old commits.
type carrier struct {
	task *task.Task
	// today is the tree on which the test was found failing.
	today string
	// project is the folder of the test's project, and home its file, if that is known.
	project, home string
	// sources replace the text of some test files.
	sources map[string]string
	// alsoTests are patterns for further files that belong to the tests.
	alsoTests []string
	// data has files outside the tests that a run has missed. They go only to commits that lack them.
	data []string
}

// onto stores a commit's code with today's tests, and returns that tree.
func (c *carrier) onto(ctx context.Context, commit string) (string, error) {
	changes, err := c.task.Repo.Changes(ctx, commit, c.today)
	if err != nil {
		return "", err
	}
	then, now := c.task.FilesIn(ctx, commit), c.task.FilesIn(ctx, c.today)
	carried := ecosystem.Carried{Project: c.project, Sources: maps.Clone(c.sources)}
	carried.Fit(c.home, then, now)
	edits := git.Overlay{From: c.today, Paths: carried.Settings, Content: map[string][]byte{}}
	for _, change := range changes {
		isData := change.Status == git.Added && slices.Contains(c.data, change.Path)
		if isData || project.IsTestWith(c.alsoTests, change.Path) || project.IsTestSettings(change.Path) {
			edits.Paths = append(edits.Paths, change.Path)
		}
	}
	for file, source := range carried.Sources {
		if !project.IsTestWith(c.alsoTests, file) { // its code must stay the old one
			if then(file) == "" {
				continue
			}
			source = testsource.SpliceInlineTests(then(file), source)
		}
		edits.Paths = append(edits.Paths, file)
		edits.Content[file] = []byte(source)
	}
	edits.Paths = distinct.Sorted(edits.Paths)
	return c.task.Repo.Overlay(ctx, commit, edits)
}

// claimData takes along, from now on, the data files that a run on a commit has missed, and those beside them. It
// reports whether there are any.
func (c *carrier) claimData(ctx context.Context, commit string, missed func(file string) bool) (bool, error) {
	changes, err := c.task.Repo.Changes(ctx, commit, c.today)
	if err != nil {
		return false, err
	}
	var lacking, folders []string
	for _, change := range changes {
		file := change.Path
		isCarried := slices.Contains(c.data, file) || project.IsTestWith(c.alsoTests, file)
		if change.Status != git.Added || isCarried || project.IsCode(file) || project.IsManifest(file) {
			continue
		}
		lacking = append(lacking, file)
		if missed(file) || missed(path.Dir(file)) {
			folders = append(folders, path.Dir(file))
		}
	}
	for _, file := range lacking {
		if folder := path.Dir(file); missed(file) || folder != "." && slices.Contains(folders, folder) {
			c.data = append(c.data, file)
		}
	}
	return len(folders) > 0, nil
}

// ownTestFiles lists the files that a change counts among its tests, whatever their names say. Manifests and files with
// inline tests are left out, since they also hold what is being searched.
func ownTestFiles(change *split.Split) []string {
	return slices.DeleteFunc(change.Paths(split.Test), func(file string) bool {
		return project.IsManifest(file) || project.ManifestOf(file) != "" || testsource.MayHoldInlineTests(file)
	})
}
