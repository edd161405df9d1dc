package forge

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// mockGitHub answers the three calls of `gh pr create`, and reports each pull request that is opened.
type mockGitHub struct{ opened chan string }

func (m mockGitHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var call struct {
		Query     string
		Variables struct {
			Owner, Name string
			Input       struct{ RepositoryID, BaseRefName, HeadRefName, Body string }
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&call); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	switch given := call.Variables; {
	case strings.Contains(call.Query, "createPullRequest"):
		m.opened <- fmt.Sprintf("%s %s %s <- %s: %s", r.Host, given.Input.RepositoryID, given.Input.BaseRefName, given.Input.HeadRefName, given.Input.Body)
		fmt.Fprint(w, `{"data": {"createPullRequest": {"pullRequest": {"url": "https://example.invalid/pull/1"}}}}`)
	case strings.Contains(call.Query, "pullRequests("):
		fmt.Fprint(w, `{"data": {"repository": {"pullRequests": {"nodes": []}}}}`)
	default:
		fmt.Fprintf(w, `{"data": {"repository": {"id": "%s/%s", "name": %[2]q, "owner": {"login": %[1]q}, "defaultBranchRef": {"name": "main"}}}}`, given.Owner, given.Name)
	}
}

// startMockGitHub gives gh a configuration of its own, which sends every request to the mock's socket.
func startMockGitHub(t *testing.T) mockGitHub {
	t.Helper()
	folder := t.TempDir()
	socket := filepath.Join(folder, "s")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	mock := mockGitHub{opened: make(chan string, 1)}
	server := &http.Server{Handler: mock}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	for name, content := range map[string]string{
		"config.yml": "version: \"1\"\nhttp_unix_socket: " + socket + "\n",
		"hosts.yml":  "code.example:\n  user: me\n  oauth_token: made-up\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("GH_CONFIG_DIR", folder)
	t.Setenv("GH_TOKEN", "made-up")
	t.Setenv("GH_ENTERPRISE_TOKEN", "made-up")
	t.Setenv("GH_NO_UPDATE_NOTIFIER", "1")
	t.Setenv("GH_TELEMETRY", "false")
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	return mock
}

func TestRealGH(t *testing.T) {
	testrepo.Need(t, "gh")
	mock := startMockGitHub(t)
	const savedDefault = "config remote.upstream.gh-resolved base"
	for name, tc := range map[string]struct{ setUp, base, ghRepo, ghHost, want string }{
		"gh's saved default does not win": {setUp: fork + savedDefault, base: "origin/main", want: "api.github.com me/shop main <- fix"},
		"GH_REPO does not win":            {setUp: fork, base: "origin/main", ghRepo: "acme/shop", want: "api.github.com me/shop main <- fix"},
		"GH_HOST does not win":            {setUp: fork, base: "origin/main", ghHost: "code.example", want: "api.github.com me/shop main <- fix"},
		"a fork":                          {setUp: fork, base: "upstream/main", want: "api.github.com acme/shop main <- me:fix"},
		"GitHub Enterprise":               {setUp: remote("origin", "https://code.example/acme/shop"), base: "origin/main", want: "code.example acme/shop main <- fix"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GH_REPO", tc.ghRepo)
			t.Setenv("GH_HOST", tc.ghHost)
			repo := checkout(t, tc.setUp)
			target, err := Find(t.Context(), repo, "fix", tc.base)
			if err != nil || target.WhyByHand != "" {
				t.Fatalf("got %+v, %v", target, err)
			}
			args := target.CreateCommand("Average an empty cart to zero", false)
			gh := exec.CommandContext(t.Context(), args[0], args[1:]...)
			gh.Dir = repo.Top
			gh.Stdin = strings.NewReader("It crashed.")
			output, err := gh.CombinedOutput()
			if err != nil || len(mock.opened) == 0 {
				t.Fatalf("gh opened nothing (%v): %s", err, output)
			}
			if got := <-mock.opened; got != tc.want+": It crashed." {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
