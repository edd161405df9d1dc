package forge

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// site is a repository on the web. The zero site stands for a remote that is not on the web.
type site struct {
	scheme string
	host   string // with the web server's port, if that is not the usual one
	path   string // "owner/name"; GitLab has groups in between
}

var (
	scpForm     = lazyre.New(`^(?:[^/@]*@)?(\[[^\]]+\]|[^/:@]+):(.*)$`)
	credentials = lazyre.New(`(://)[^\s/]*@`)
)

// parseSite reads a remote's URL. Credentials, a query and an SSH port are left behind.
func parseSite(ctx context.Context, remote string) site {
	if match := scpForm().FindStringSubmatch(remote); match != nil && !strings.Contains(remote, "://") {
		remote = "ssh://" + match[1] + "/" + match[2]
	}
	parsed, err := url.Parse(remote)
	if err != nil || parsed.Hostname() == "" {
		return site{}
	}
	path := strings.TrimSuffix(strings.Trim(parsed.Path, "/"), ".git")
	// With one of these marks the path is a helper's address, or the rest of a password that was not escaped.
	if path == "" || strings.ContainsAny(path, "@:") {
		return site{}
	}
	host := strings.ToLower(parsed.Host)
	withoutPort := strings.TrimSuffix(host, ":"+parsed.Port())
	found := site{scheme: "https", path: path}
	switch parsed.Scheme {
	case "https":
		found.host = strings.TrimSuffix(host, ":443")
	case "http":
		found.scheme = "http"
		found.host = strings.TrimSuffix(host, ":80")
	case "ssh", "git+ssh", "ssh+git":
		found.host = behindSSHAlias(ctx, withoutPort)
	case "git":
		found.host = withoutPort
	default:
		return site{}
	}
	found.host = cmp.Or(otherNames[found.host], found.host)
	return found
}

// HideCredentials removes the user and the password from every URL in a text, such as git's error message.
func HideCredentials(text string) string { return credentials().ReplaceAllString(text, "$1") }

func (s site) onWeb() bool { return s.host != "" }

func (s site) String() string {
	if !s.onWeb() {
		return ""
	}
	return s.host + "/" + s.path
}

// hostname is the host without its port.
func (s site) hostname() string { return (&url.URL{Host: s.host}).Hostname() }

func (s site) onHostOf(other site) bool { return s.hostname() == other.hostname() }

// is reports whether both are one repository. Forges ignore the case of its name.
func (s site) is(other site) bool { return s.onHostOf(other) && strings.EqualFold(s.path, other.path) }

func (s site) owner() string {
	owner, _, _ := strings.Cut(s.path, "/")
	return owner
}

// page is the address of one of the repository's pages.
func (s site) page(path string, query url.Values) string {
	address := url.URL{Scheme: s.scheme, Host: s.host, Path: "/" + s.path + path, RawQuery: query.Encode()}
	return address.String()
}
