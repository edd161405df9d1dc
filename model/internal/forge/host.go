package forge

import (
	"context"
	"os"
	"os/exec"
	"strings"
)

// kind is the software that a host runs.
type kind string

const (
	unknown   kind = ""
	gitHub    kind = "GitHub"
	gitLab    kind = "GitLab"
	gitea     kind = "Gitea or Forgejo"
	bitbucket kind = "Bitbucket"
)

var (
	publicHosts = map[string]kind{"github.com": gitHub, "gitlab.com": gitLab, "codeberg.org": gitea, "bitbucket.org": bitbucket}
	// otherNames are further names of the public hosts.
	otherNames = map[string]string{
		"www.github.com": "github.com", "ssh.github.com": "github.com",
		"altssh.gitlab.com": "gitlab.com", "altssh.bitbucket.org": "bitbucket.org",
	}
	// firstLabels tell a company's own server by its name, such as gitlab.example.com.
	firstLabels = map[string]kind{"github": gitHub, "gitlab": gitLab, "gitea": gitea, "forgejo": gitea}
)

// host is what is known about a repository's server.
type host struct {
	kind      kind
	knownToGH bool
}

func identify(ctx context.Context, repository site) host {
	if public, isPublic := publicHosts[repository.host]; isPublic {
		return host{kind: public, knownToGH: public == gitHub}
	}
	if isGitHubEnterprise(ctx, repository.host) {
		return host{kind: gitHub, knownToGH: true}
	}
	label, _, _ := strings.Cut(repository.hostname(), ".")
	return host{kind: firstLabels[label]}
}

// isGitHubEnterprise reports whether the host is one of GitHub's own, or one that the user has set gh up for.
func isGitHubEnterprise(ctx context.Context, name string) bool {
	if strings.HasSuffix(name, ".ghe.com") || strings.EqualFold(name, os.Getenv("GH_HOST")) {
		return true
	}
	user, err := exec.CommandContext(ctx, "gh", "config", "get", "--host", name, "user").Output()
	return err == nil && strings.TrimSpace(string(user)) != ""
}

// behindSSHAlias returns the host that a name from ssh's configuration stands for, such as github.com for github-work.
// A full name that leads to some other server is kept: that server is often only the way in for SSH.
func behindSSHAlias(ctx context.Context, name string) string {
	if publicHosts[name] != unknown {
		return name
	}
	// -G prints the configuration and does not connect. Without ssh there are no aliases.
	settings, _ := exec.CommandContext(ctx, "ssh", "-G", "--", name).Output()
	for line := range strings.Lines(string(settings)) {
		actual, isHostname := strings.CutPrefix(strings.TrimSpace(line), "hostname ")
		isPublic := publicHosts[actual] != unknown || otherNames[actual] != ""
		if isHostname && (isPublic || !strings.Contains(name, ".")) {
			return actual
		}
	}
	return name
}
