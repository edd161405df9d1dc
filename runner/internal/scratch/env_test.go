package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestPathsInTextAreRedirected(t *testing.T) {
	dir := realTempDir(t)
	for _, name := range []string{"repo/src", "repo old", "repo-other", "my repo"} {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("repo/src", filepath.Join(dir, "alias")); err != nil {
		t.Fatal(err)
	}
	r := redirector{redirects: []redirect{{Original: dir + "/repo", Copy: "/copy"}, {Original: dir + "/my repo", Copy: "/my copy"}}}
	const unchanged = ""
	for text, want := range map[string]string{
		"DIR/repo":                          "/copy",
		"DIR/repo/":                         "/copy/",
		"DIR/repo/missing/file":             "/copy/missing/file",
		"/bin:DIR/repo/src:DIR/repo":        "/bin:/copy/src:/copy",
		"DIR/alias/file":                    "/copy/src/file",
		"DIR/repo-other/../repo/file":       "/copy/file",
		"DIR//repo/./file":                  "/copy/./file",
		"sqlite:///DIR/repo/dev.db?mode=rw": "sqlite:////copy/dev.db?mode=rw",
		"file://DIR/my%20repo/a":            "file:///my%20copy/a",
		"--db=DIR/repo/a -IDIR/repo -v":     "--db=/copy/a -I/copy -v",
		`{"root":"DIR/my repo"}`:            `{"root":"/my copy"}`,
		`all: DIR/my\ repo/a`:               `all: /my\ copy/a`,
		"#!DIR/repo/python\ncd DIR/repo\n":  "#!/copy/python\ncd /copy\n",
		"DIR/repo-other":                    unchanged,
		"DIR/repository":                    unchanged,
		"DIR/repo old/file":                 unchanged,
		"DIR/repo/../repo-other":            unchanged,
		"/elsewhereDIR/repo":                unchanged,
		"${HOME}DIR/repo":                   unchanged,
		"https://example.comDIR/repo":       unchanged,
		"https:/DIR/repo":                   unchanged,
		"/":                                 unchanged,
	} {
		text = strings.ReplaceAll(text, "DIR", dir)
		if want == unchanged {
			want = text
		}
		if got := r.text(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestVariablesLeadIntoTheCheckout(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"bin/tool": "", ".gitignore": "*.db\nvar\nlarge\n"})
	repo.Write(testrepo.Files{"dev.db": "precious", "new/dev.db": "nested", "new/fix": "", "var/other": "", "large/file": ""})
	alias := filepath.Join(realTempDir(t), "alias")
	asUser(t, repo, "mkdir empty; ln -s $PWD "+alias)
	t.Setenv("TOOLS", repo.Path("bin")+":"+repo.Dir+"-other")
	t.Setenv("DATABASE_URL", "sqlite:///"+alias+"/dev.db")
	t.Setenv("FLAGS", "--db="+repo.Path("new/dev.db")+" --fix="+repo.Path("new/fix"))
	t.Setenv("NOT_YET_THERE", repo.Path("var/made.db"))
	t.Setenv("SPOOL", repo.Path("empty"))
	t.Setenv("OLDPWD", repo.Path("large"))
	t.Setenv("GIT_DIR", repo.Path(".git"))
	t.Setenv("DRILL_STATE_DIR", repo.Path(".drill"))
	protect(t, repo.Dir)
	c := open(t, repo, Options{})
	for range 2 {
		load(t, c, repo.Git("rev-parse", "HEAD"))
		expect(t, c, "echo $TOOLS $GIT_DIR $DRILL_STATE_DIR", c.Dir+"/bin:"+repo.Dir+"-other "+repo.Path(".drill"))
		expect(t, c, "ls . new var", ".: bin dev.db empty new var new: dev.db var:")
		expect(t, c, `db=${DATABASE_URL#sqlite:///}; cat $db; echo reset | tee $db >$NOT_YET_THERE`, "precious")
		expect(t, c, `set -- $FLAGS; cat ${1#--db=}; echo reset >${1#--db=}`, "nested")
	}
}
