package graph

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/follow"
	"github.com/drill-tui/drill-tui/graph/internal/pathmap"
	"github.com/drill-tui/drill-tui/graph/internal/trace"
	"github.com/drill-tui/drill-tui/internal/git"
)

// maxReleases is how many releases of this project are opened for one signal.
const maxReleases = 4

// placeInReleases finds the frames again in the release that they come from: the one that their paths name, or else,
// if they do not fit today's code, the one that they fit best.
func (r *resolvedFrames) placeInReleases(ctx context.Context, placed []placedFrame) {
	var named []pathmap.Release
	for _, f := range placed {
		if release := f.match.Release; release.Version != "" && len(named) < maxReleases && !slices.Contains(named, release) {
			named = append(named, release)
		}
	}
	repo, err := git.Open(ctx, r.top)
	if err != nil || named == nil && !r.isInDoubt(placed) {
		return
	}
	tags := follow.Tags(ctx, repo)
	for _, release := range named {
		version := r.openRelease(ctx, repo, tagOrCommit(tags, release, filepath.Base(r.top)))
		if version == nil {
			r.notes = append(r.notes, fmt.Sprintf("the trace comes from version %s, which is not in this clone, so its lines may have moved; `git fetch --tags` may bring it", release.Version))
			continue
		}
		r.placeIn(ctx, version, placed, func(f placedFrame) bool {
			return f.match.Release == release || f.match.File == "" && f.match.Dependency == "" && strings.Contains(f.Path, release.Version)
		})
	}
	if r.isInDoubt(placed) {
		r.placeInBestRelease(ctx, repo, tags, placed)
	}
}

// tagOrCommit is "" for a version that has no tag.
func tagOrCommit(tags []string, release pathmap.Release, project string) string {
	tag := follow.TagOf(tags, release.Version, release.Package, release.Dir, project)
	if isCommit := !strings.Contains(release.Version, ".") && len(release.Version) >= len("1234567"); tag == "" && isCommit {
		return release.Version
	}
	return tag
}

func (r *resolvedFrames) openRelease(ctx context.Context, repo *git.Repo, name string) *follow.Version {
	if name == "" {
		return nil
	}
	tree, _ := repo.Tree(ctx, name) // without one, Open fails
	version, err := follow.Open(ctx, repo, tree, r.today())
	if err != nil {
		return nil
	}
	version.Commit, _ = repo.Commit(ctx, name) // a tag of a tree has none
	version.Release = name
	if git.IsObjectID(name) {
		version.Release = git.Short(name)
	}
	return version
}

// placeIn gives the version to each of the chosen frames that fits it.
func (r *resolvedFrames) placeIn(ctx context.Context, version *follow.Version, placed []placedFrame, isChosen func(placedFrame) bool) {
	frames := make([]trace.Frame, len(placed))
	for i, f := range placed {
		frames[i] = f.Frame
	}
	for i, match := range pathmap.Place(ctx, r.repoAt(version), frames) {
		there := placedFrame{frames[i], match, version}
		if match.File != "" && match.Built == "" && placed[i].version == nil && isChosen(placed[i]) && version.File(match.File).Fits(there.clues()) {
			placed[i] = there
		}
	}
}

// sites lists the repository's frames whose code is not known.
func sites(placed []placedFrame) (unknown []follow.Site) {
	for _, f := range placed {
		if f.match.File != "" && f.version == nil && f.match.Built == "" && f.match.SourceLine == 0 {
			unknown = append(unknown, follow.Site{File: f.match.File, Clues: f.clues()})
		}
	}
	return unknown
}

// isInDoubt reports whether a frame seems to come from other code than today's, and has no quote that settles where it is.
func (r *resolvedFrames) isInDoubt(placed []placedFrame) bool {
	unknown := sites(placed)
	return slices.ContainsFunc(unknown[:min(len(unknown), maxSearches)], func(site follow.Site) bool {
		file := r.file(site.File)
		if r.text(site.File) == "" {
			return false
		}
		if file.Fits(site.Clues) {
			return file.LooksWrong(site.Clues)
		}
		return site.Quote == "" || file.Find(site.Clues).Outcome > follow.Moved
	})
}

func (r *resolvedFrames) placeInBestRelease(ctx context.Context, repo *git.Repo, tags []string, placed []placedFrame) {
	guess := follow.GuessRelease(ctx, repo, tags, sites(placed), r.today())
	version := r.openRelease(ctx, repo, guess.Tag)
	if version == nil {
		return
	}
	tried := slices.Clone(placed)
	r.placeIn(ctx, version, tried, func(placedFrame) bool { return true })
	// A release that some frame contradicts is only close to the code that failed.
	if slices.ContainsFunc(sites(tried), func(site follow.Site) bool {
		return !r.file(site.File).Fits(site.Clues) || version.Text(site.File) != ""
	}) {
		return
	}
	isUsed := false
	for i, f := range placed {
		if f.version == nil && tried[i].version != nil && !slices.Contains(guess.Unsure, follow.Site{File: f.match.File, Clues: f.clues()}) {
			placed[i] = tried[i]
			isUsed = true
		}
	}
	if isUsed {
		r.notes = append(r.notes, fmt.Sprintf("the trace fits %s better than the code that is checked out, so its lines were followed from there", guess.Tag))
	}
}
