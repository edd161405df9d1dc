package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// installEditables makes an environment with one editable install of each kind, and a script as pip writes them.
const installEditables = `
python3 -m venv --without-pip $ENV
top=$PWD; cd $ENV/lib/python*/site-packages
echo $top/plain >plain.pth
printf '%s\n.' $top/plain >plain.egg-link
echo 'import __editable___mapped_finder' >mapped.pth
echo "import sys; sys.path.append('$top/mapped')" >__editable___mapped_finder.py
cd $top
mkdir plain/plain.egg-info; printf 'Name: plain\nVersion: 1.5\n' >plain/plain.egg-info/PKG-INFO
printf '#!%s\nimport sys; print(sys.prefix)\n' $top/$ENV/bin/python >$ENV/bin/prefix; chmod +x $ENV/bin/prefix
echo 'VERSION = "fixed"' | tee plain/one.py mapped/two.py
PYTHONDONTWRITEBYTECODE= $ENV/bin/python -c 'import one, two'
`

func TestAVirtualEnvLeadsIntoTheCheckout(t *testing.T) {
	testrepo.Need(t, "python3")
	for name, tc := range map[string]struct{ env, cache string }{
		"usual name":           {env: ".venv", cache: "cache"},
		"found on PATH":        {env: ".tox/py3", cache: "cache"},
		"cache with a space":   {env: ".venv", cache: "my cache"},
		"cache with long path": {env: ".venv", cache: strings.Repeat("long", 50)},
	} {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.New(t, testrepo.Files{
				".gitignore": ".venv\n.tox\n*.egg-info\n__pycache__\n", "plain/one.py": `VERSION = "base"`, "mapped/two.py": `VERSION = "base"`,
			})
			asUser(t, repo, "ENV="+tc.env+installEditables)
			t.Setenv("PATH", repo.Path(tc.env+"/bin")+":"+os.Getenv("PATH"))
			protect(t, repo.Dir)
			c := open(t, repo, Options{CacheDir: filepath.Join(t.TempDir(), tc.cache)})
			load(t, c, repo.Git("rev-parse", "HEAD"))

			env := filepath.Join(c.Dir, tc.env)
			expect(t, c, "prefix", env)
			// -I ignores PYTHONPATH, so only the environment can lead to the code.
			expect(t, c, `python -I -c 'import one, two, importlib.metadata as m; print(one.VERSION, two.VERSION, m.version("plain"))'`, "base base 1.5")
			expect(t, c, "grep -rIlF "+repo.Dir+" "+tc.env+"; true", "")
			sh(t, c, `python -c 'import site; open(site.getsitepackages()[0] + "/plain.pth", "w")'`)
			expect(t, c, ". "+tc.env+"/bin/activate; echo $VIRTUAL_ENV", env)
		})
	}
}
