package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/filestamp"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestOnlyWhatChangedIsCopiedAgain(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{".gitignore": "node_modules\n"})
	head := repo.Git("rev-parse", "HEAD")
	repo.Write(testrepo.Files{
		"node_modules/dep/lib/same": "same ", "node_modules/dep/lib/patched": "old ", "node_modules/dep/lib/damaged": "good ",
		"node_modules/dep/lib/removed": "removed ",
	})
	c := open(t, repo, Options{})
	load(t, c, head)
	same := filepath.Join(c.Dir, "node_modules/dep/lib/same")
	firstCopy := must(filestamp.OfEntry(same))

	sh(t, c, "cd node_modules; mkdir .cache; touch .cache/warm; cd dep/lib; printf 'evil ' >damaged; echo left >left")
	asUser(t, repo, "cd node_modules/dep/lib; printf 'new ' >patched; touch -r same patched; rm removed")
	load(t, c, head)
	expect(t, c, "cat node_modules/dep/lib/*; ls node_modules/.cache", "good new same warm")
	if must(filestamp.OfEntry(same)) != firstCopy {
		t.Error("an unchanged file was copied again")
	}
}

func TestEachProjectGetsItsDependencies(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{
		".gitignore": "node_modules\nvendor\n", "{{name}} [1]/package.json": "{}", "site/composer.json": "{}",
	})
	repo.Write(testrepo.Files{"{{name}} [1]/node_modules/dep": "node ", "site/vendor/dep": "php"})
	c := open(t, repo, Options{})
	load(t, c, repo.Git("rev-parse", "HEAD"))
	expect(t, c, "cat */node_modules/dep site/vendor/dep", "node php")
}

func TestCopyingNeverWritesThroughWhatARunLeft(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{".gitignore": "deps\n"})
	head := repo.Git("rev-parse", "HEAD")
	repo.Write(testrepo.Files{"deps/all/lib/file": "original"})
	protect(t, repo.Dir)
	c := open(t, repo, Options{Files: []string{"deps/all"}})
	damages := []string{"chmod 0 deps/all/lib", "rm deps/all/lib/file; mkdir deps/all/lib/file", "echo junk >../../" + copyLogFile}
	for _, name := range []string{"deps", "deps/all", "deps/all/lib", "deps/all/lib/file"} {
		damages = append(damages, "rm -r "+name+"; ln -s "+repo.Path(name)+" "+name)
	}
	load(t, c, head)
	for _, damage := range damages {
		sh(t, c, damage)
		load(t, c, head)
		expect(t, c, "cat deps/all/lib/file; echo written >deps/all/lib/file # after "+damage, "original")
	}
}

func TestAnInputThatIsALinkIsCopied(t *testing.T) {
	for name, ignored := range map[string]string{"ignored": "node_modules\n.venv\n.env\n", "tracked": ""} {
		t.Run(name, func(t *testing.T) {
			shared := realTempDir(t)
			repo := testrepo.New(t, testrepo.Files{".gitignore": ignored})
			asUser(t, repo, `top=$PWD; cd `+shared+`
				mkdir -p modules/dep modules/.bin python/bin; echo dep >modules/dep/main; ln -s ../dep/main modules/.bin/dep
				touch python/pyvenv.cfg; echo "echo $PWD/python" >python/bin/where; echo secret >env
				ln -s $PWD/modules $top/node_modules; ln -s $PWD/python $top/.venv; ln -s $PWD/env $top/.env`)
			head := repo.Commit("Share the dependencies")
			t.Setenv("VIRTUAL_ENV", filepath.Join(shared, "python"))
			protect(t, shared, repo.Dir)
			c := open(t, repo, Options{Files: []string{".env"}})
			load(t, c, head)
			firstCopy := must(filestamp.OfEntry(filepath.Join(c.Dir, ".venv/pyvenv.cfg")))
			for range 2 {
				expect(t, c, "cat .env node_modules/dep/main; sh .venv/bin/where; echo $VIRTUAL_ENV", "secret dep "+c.Dir+"/.venv "+c.Dir+"/.venv")
				expect(t, c, "echo new | tee .env .venv/new >node_modules/.bin/dep; cat node_modules/dep/main; git status --short", "new")
				if changed := must(c.Changed(t.Context())); len(changed) > 0 {
					t.Errorf("the copies count as edits: %q", changed)
				}
				load(t, c, head)
			}
			if must(filestamp.OfEntry(filepath.Join(c.Dir, ".venv/pyvenv.cfg"))) != firstCopy {
				t.Error("an unchanged file was copied again")
			}
		})
	}
}

func TestAnInputThatLinksToAnIgnoredFolderBringsIt(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{".gitignore": "node_modules\n.store\n"})
	asUser(t, repo, "mkdir -p .store/20; echo dep >.store/20/dep; ln -s $PWD/.store/20 node_modules")
	protect(t, repo.Dir)
	c := open(t, repo, Options{})
	load(t, c, repo.Git("rev-parse", "HEAD"))
	expect(t, c, "echo more >>node_modules/dep; cat .store/20/dep", "dep more")
}

func TestLinksInACopyStayInTheScratchCheckout(t *testing.T) {
	outside := realTempDir(t)
	repo := testrepo.New(t, testrepo.Files{".gitignore": "node_modules\n", "pkg/file": "base\n"})
	asUser(t, repo, `top=$PWD; cd `+outside+`
		mkdir library; echo library >library/file; ln -s $PWD/library library/cycle; ln -s $top alias
		mkdir $top/node_modules; cd $top/node_modules; echo fixed >../pkg/file
		ln -s $top/pkg absolute; ln -s $OLDPWD/alias/pkg aliased; ln -s $OLDPWD/library linked
		ln -s $OLDPWD/missing dangling; ln -s / root`)
	protect(t, outside, repo.Dir)
	c := open(t, repo, Options{})
	load(t, c, repo.Git("rev-parse", "HEAD"))
	expect(t, c, "cd node_modules; ls; cat */file linked/cycle/cycle/file", "absolute aliased linked base base library library")
	sh(t, c, "cd node_modules; echo written | tee */file linked/cycle/new dangling")
}

func TestTrackedLinksToTheCheckoutAreRedirected(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"data/file": "base"})
	asUser(t, repo, "ln -s $PWD/data absolute; ln -s "+strings.Repeat("../", 30)+"$PWD/data climbing; ln -s data relative")
	head := repo.Commit("Add links")
	repo.Write(testrepo.Files{"data/file": "fixed"})
	protect(t, repo.Dir)
	c := open(t, repo, Options{})
	for range 2 {
		load(t, c, head)
		expect(t, c, "cat absolute/file climbing/file relative/file; git status --short", "basebasebase")
		sh(t, c, "echo written | tee absolute/file climbing/file")
		if changed := must(c.Changed(t.Context())); len(changed) != 1 || changed[0] != "data/file" {
			t.Errorf("got %q", changed)
		}
	}
}

func TestCopiedSettingsLeadHereButDependenciesAreExact(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{".gitignore": ".env\nnode_modules\nvendor\nblob\n"})
	files := testrepo.Files{"blob": repo.Dir + "\x00"}
	for _, name := range []string{".env", "node_modules/.bin/shim", "node_modules/dep/routes.js", "vendor/routes.php"} {
		files[name] = "path=" + repo.Dir + "\n"
	}
	repo.Write(files)
	c := open(t, repo, Options{Files: []string{".env", "vendor", "blob"}})
	load(t, c, repo.Git("rev-parse", "HEAD"))
	for name, original := range files {
		want := original
		if name == ".env" || name == "node_modules/.bin/shim" {
			want = "path=" + c.Dir + "\n"
		}
		if got := string(must(os.ReadFile(filepath.Join(c.Dir, name)))); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestACopiedCMakeFolderBuildsThisCheckout(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "cmake", "make")
	repo := testrepo.New(t, testrepo.Files{".gitignore": "build\n", "source": "base", "CMakeLists.txt": `
cmake_minimum_required(VERSION 3.10)
project(sample NONE)
add_custom_command(OUTPUT built COMMAND cp ${CMAKE_SOURCE_DIR}/source ${CMAKE_BINARY_DIR}/built DEPENDS source)
add_custom_target(everything ALL DEPENDS built)
`})
	c := open(t, repo, Options{Files: []string{"build"}})
	head := repo.Git("rev-parse", "HEAD")
	load(t, c, head) // so that the source here is older than what the user builds next
	asUser(t, repo, "echo fixed >source; cmake -S . -B build; cmake --build build")
	protect(t, repo.Dir)
	for _, build := range []string{"make -C build", "cmake -S . -B build && cmake --build build"} {
		load(t, c, head)
		expect(t, c, "("+build+") >/dev/null && cat build/built", "base")
	}
}

func TestADependencyBesideTheCheckoutIsCopiedBesideThisOne(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{
		"go.mod":           "module app\n\nreplace example.com/lib => ../lib\n// replace example.com/old => ../old\n",
		"crate/Cargo.toml": "[dependencies]\nx = { path = \"../../crates/x\" }\n",
	})
	head := repo.Git("rev-parse", "HEAD")
	asUser(t, repo, "cd ..; mkdir -p lib/.git crates/x old; echo go >lib/file; echo rust >crates/x/file")
	c := open(t, repo, Options{})
	load(t, c, head)
	expect(t, c, "echo $(cat ../lib/file ../crates/x/file; ls -A ../lib; ls -d ../old 2>/dev/null); echo written >../lib/file", "go rust file")
	asUser(t, repo, "grep -qx go ../lib/file; echo newer >../crates/x/file")
	load(t, c, head)
	expect(t, c, "echo $(cat ../lib/file ../crates/x/file)", "go newer")
}
