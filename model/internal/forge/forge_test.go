package forge

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

// standIns puts scripts in the place of gh and ssh, so that the user's own settings play no part.
// This gh is logged in to code.example, and this ssh has three aliases.
func standIns(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	for name, script := range map[string]string{
		"gh":  `[ "$4" = code.example ] && echo me`,
		"ssh": `case $3 in work|github.com-me) echo hostname github.com;; git.example) echo hostname gate.example;; *) echo "hostname $3";; esac`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	t.Setenv("GH_HOST", "")
}

// checkout makes a repository on the branch fix, and runs git in it with each line of the set-up.
func checkout(t *testing.T, setUp string) *git.Repo {
	t.Helper()
	r := testrepo.New(t, testrepo.Files{"a": "1"})
	r.Git("switch", "-qc", "fix")
	for line := range strings.Lines(setUp) {
		if args := strings.Fields(line); len(args) > 0 {
			r.Git(args...)
		}
	}
	repo, err := git.Open(t.Context(), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

// remote is the set-up of a remote that has the branch main.
func remote(name, url string) string {
	return fmt.Sprintf("remote add %s %s\nupdate-ref refs/remotes/%[1]s/main main\n", name, url)
}

var fork = remote("origin", "git@github.com:me/shop.git") + remote("upstream", "https://github.com/acme/shop")

func TestWhereThePullRequestGoes(t *testing.T) {
	standIns(t)
	const (
		staysInOrigin = "github.com/me/shop main <- fix, pushed to origin"
		toUpstream    = "github.com/acme/shop main <- me:fix, pushed to origin"
		originsHead   = "update-ref refs/remotes/origin/trunk main\nsymbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk\n"
	)
	acme := remote("origin", "https://github.com/acme/shop")
	mine := remote("mine", "git@github.com:me/shop")
	for name, tc := range map[string]struct{ setUp, base, want string }{
		"a base on origin":                  {fork, "origin/main", staysInOrigin},
		"a base on upstream":                {fork, "upstream/main", toUpstream},
		"a full ref":                        {fork, "refs/remotes/upstream/main", toUpstream},
		"a local base":                      {fork, "main", staysInOrigin},
		"a local base that tracks upstream": {fork + "branch -u upstream/main main", "main", staysInOrigin},
		"a local base named like a remote":  {fork + "branch upstream/sync", "upstream/sync", "github.com/me/shop upstream/sync <- fix, pushed to origin"},
		"a local copy under another name":   {fork + "branch --track stable origin/main", "stable", staysInOrigin},
		"a commit":                          {fork + originsHead, "upstream/main^{commit}", "github.com/me/shop trunk <- fix, pushed to origin"},
		"origin/HEAD":                       {fork + originsHead, "origin/HEAD", "github.com/me/shop trunk <- fix, pushed to origin"},
		"the plugin's missing origin/main":  {fork + originsHead + "update-ref -d refs/remotes/origin/main", "origin/main", "github.com/me/shop trunk <- fix, pushed to origin"},
		"a branch made from upstream":       {fork + "branch -u upstream/main", "upstream/main", toUpstream},
		"pushDefault":                       {acme + mine + "config remote.pushDefault mine", "origin/main", "github.com/acme/shop main <- me:fix, pushed to mine"},
		"pushRemote before all else": {
			acme + mine + "config remote.pushDefault origin\nconfig branch.fix.remote origin\nconfig branch.fix.merge refs/heads/fix\nconfig branch.fix.pushRemote mine",
			"origin/main", "github.com/acme/shop main <- me:fix, pushed to mine",
		},
		"already pushed to a fork": {acme + mine + "update-ref refs/remotes/mine/fix fix", "origin/main", "github.com/acme/shop main <- me:fix, pushed to mine"},
		"a remote with a slash":    {remote("team/main", "https://github.com/acme/shop"), "team/main/main", "github.com/acme/shop main <- fix, pushed to team/main"},
		"a push URL":               {acme + "config remote.origin.pushurl git@github.com:me/shop", "origin/main", toUpstream},
		"several push URLs": {
			acme + "config remote.origin.pushurl git@gitlab.com:me/shop\nconfig --add remote.origin.pushurl git@github.com:Acme/Shop",
			"origin/main", "github.com/acme/shop main <- fix, pushed to origin",
		},
		"insteadOf":            {remote("origin", "hub:me/shop") + "config url.https://github.com/.insteadOf hub:", "origin/main", staysInOrigin},
		"pushInsteadOf":        {acme + "config url.git@github.com:me/.pushInsteadOf https://github.com/acme/", "origin/main", toUpstream},
		"a mirror on disk":     {remote("origin", "/srv/shop") + "config remote.origin.pushurl work:me/shop", "origin/main", staysInOrigin},
		"a mirror on the web":  {remote("origin", "https://cache.example/me/shop") + "config remote.origin.pushurl work:me/shop", "origin/main", staysInOrigin},
		"no remote":            {"", "main", " main <- fix, pushed to "},
		"no clear remote":      {mine + remote("theirs", "https://github.com/acme/shop"), "theirs/main", "error: remote.pushDefault"},
		"a URL as pushRemote":  {acme + "config branch.fix.pushRemote https://me:secret@github.com/me/shop", "origin/main", "error: branch.fix.pushRemote is not the name"},
		"two hosts":            {remote("origin", "git@gitlab.com:me/shop") + remote("upstream", "https://me:secret@github.com/acme/shop"), "upstream/main", "error: on another host"},
		"the base is the head": {mine + "update-ref refs/remotes/mine/fix fix", "mine/fix", "error: a branch of its own"},
	} {
		t.Run(name, func(t *testing.T) {
			target, err := Find(t.Context(), checkout(t, tc.setUp), "fix", tc.base)
			if strings.Contains(fmt.Sprint(target, err), "secret") {
				t.Errorf("the password shows in %+v, %v", target, err)
			}
			if reason, wantsError := strings.CutPrefix(tc.want, "error: "); wantsError {
				if err == nil || !strings.Contains(err.Error(), reason) {
					t.Errorf("got %+v, %v", target, err)
				}
				return
			}
			got := fmt.Sprintf("%s %s <- %s, pushed to %s", target.Repository, target.Base, target.Head, target.Remote)
			if err != nil || got != tc.want {
				t.Errorf("got %q, %v; want %q", got, err, tc.want)
			}
		})
	}
}

func TestALocalBaseThatTracksUpstreamGetsANote(t *testing.T) {
	target, err := Find(t.Context(), checkout(t, fork+"branch -u upstream/main main"), "fix", "main")
	if err != nil || !strings.Contains(target.Note, "start --base upstream/main") {
		t.Errorf("got %+v, %v", target, err)
	}
}

func TestEachForgeGetsItsOwnAddress(t *testing.T) {
	standIns(t)
	t.Setenv("GH_HOST", "named.example")
	for _, tc := range []struct {
		into, from, address string
		usesGH              bool
	}{
		{"github.com/acme/shop", "github.com/me/shop", "https://github.com/acme/shop/compare/main...me:fix/a%23b?expand=1", true},
		{"github.com/acme/shop", "github.com/acme/inner", "https://github.com/acme/shop/compare/main...acme:inner:fix/a%23b?expand=1", false},
		{"code.example/acme/shop", "", "https://code.example/acme/shop/compare/main...fix/a%23b?expand=1", true},
		{"named.example/acme/shop", "", "https://named.example/acme/shop/compare/main...fix/a%23b?expand=1", true},
		{"acme.ghe.com/acme/shop", "", "https://acme.ghe.com/acme/shop/compare/main...fix/a%23b?expand=1", true},
		{"github.example/acme/shop", "", "https://github.example/acme/shop/compare/main...fix/a%23b?expand=1", false},
		{"codeberg.org/acme/shop", "codeberg.org/me/shop", "https://codeberg.org/acme/shop/compare/main...me:fix/a%23b", false},
		{"bitbucket.org/acme/shop", "", "https://bitbucket.org/acme/shop/pull-requests/new?dest=main&source=fix%2Fa%23b", false},
		{
			"gitlab.example/acme/web/shop", "gitlab.example/me/shop",
			"https://gitlab.example/me/shop/-/merge_requests/new?merge_request%5Bsource_branch%5D=fix%2Fa%23b&merge_request%5Btarget_branch%5D=main", false,
		},
		{"other.example:8443/acme/shop", "", "https://other.example:8443/acme/shop", false},
	} {
		repo := checkout(t, remote("upstream", "https://me:secret@"+tc.into)+remote("origin", "https://"+cmp.Or(tc.from, tc.into)))
		target, err := Find(t.Context(), repo, "fix/a#b", "upstream/main")
		usesGH := len(target.CreateCommand("Title", false)) > 0
		if err != nil || target.Address != tc.address || target.Repository != tc.into || usesGH != tc.usesGH {
			t.Errorf("%s: got %+v, %v", tc.into, target, err)
		}
	}
}

func TestRemoteForms(t *testing.T) {
	standIns(t)
	const shop = "https://github.com/acme/shop"
	for remote, want := range map[string]string{
		"https://me:secret@GitHub.com:443/acme/shop.git/": shop,
		"https://me:se@cret@www.github.com/acme/shop":     shop,
		"https://github.com/acme/shop?token=secret":       shop,
		"git@github.com:acme/shop.git":                    shop,
		"github.com:/acme/shop":                           shop,
		"ssh://git@ssh.github.com:443/acme/shop":          shop,
		"git://github.com/acme/shop":                      shop,
		"work:acme/shop":                                  shop,
		"git@github.com-me:acme/shop":                     shop,
		"ssh://git@git.example:2222/acme/shop":            "https://git.example/acme/shop",
		"http://git.example:3000/acme/shop":               "http://git.example:3000/acme/shop",
		"https://me:12/secret@git.example/acme/shop":      "",
		"me:secret@git.example:acme/shop":                 "https://git.example/acme/shop",
		"helper::secret":                                  "",
		"/srv/git/shop.git":                               "",
		"../a:b":                                          "",
		"file:///srv/git/shop.git":                        "",
	} {
		got := ""
		if found := parseSite(t.Context(), remote); found.onWeb() {
			got = found.page("", nil)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", remote, got, want)
		}
	}
}

func TestHideCredentials(t *testing.T) {
	got := HideCredentials("could not read Password for 'https://to@ken@git.example': ask me@git.example")
	if want := "could not read Password for 'https://git.example': ask me@git.example"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestLengthIsCountedInCharacters(t *testing.T) {
	longest := strings.Repeat("é", 65536)
	if err := CheckLength(longest); err != nil {
		t.Error(err)
	}
	if CheckLength(longest+"x") == nil {
		t.Error("one character too many was accepted")
	}
}
