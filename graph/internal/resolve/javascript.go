package resolve

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

type javascript struct {
	*Resolver
	packages map[string]jsPackage // the repository's own, by name
}

type jsPackage struct {
	Name, Main string
	dir        string
}

var jsExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts"}

func (j *javascript) module(u *Unit, _ syntax.DefID, spec string) values {
	if strings.HasPrefix(spec, ".") {
		return j.at(path.Join(u.dir(), spec)).or(missing)
	}
	for name := spec; name != "." && name != "/"; name = path.Dir(name) {
		if own, ok := j.ownPackages()[name]; ok {
			rest := strings.TrimPrefix(spec, name)
			return j.at(path.Join(own.dir, "src", rest)).or(j.at(path.Join(own.dir, rest))).or(missing)
		}
	}
	// An alias such as @/lib/cart, or a path from the project's base folder.
	prefix, rest, nested := strings.Cut(spec, "/")
	isAlias := prefix == "@" || prefix == "~" || prefix == "$lib" || strings.HasPrefix(prefix, "#")
	if !isAlias {
		rest = spec
	}
	for dir := u.dir(); nested; dir = path.Dir(dir) {
		if found := j.at(path.Join(dir, rest)).or(j.at(path.Join(dir, "src", rest))); found != nil {
			return found
		}
		nested = dir != "."
	}
	if isAlias {
		return missing
	}
	return outside
}

func (j *javascript) ownPackages() map[string]jsPackage {
	if j.packages == nil {
		j.packages = map[string]jsPackage{}
		for _, file := range j.manifests("package.json") {
			if own := j.readPackage(path.Dir(file)); own.Name != "" {
				j.packages[own.Name] = own
			}
		}
	}
	return j.packages
}

func (j *javascript) readPackage(dir string) jsPackage {
	own := jsPackage{dir: dir}
	if file := path.Join(dir, "package.json"); j.files.Has(file) {
		_ = json.Unmarshal(j.files.Read(file), &own) // a broken manifest names nothing
	}
	return own
}

// at is the module at a path that may lack its extension or be a folder.
func (j *javascript) at(name string) values {
	if found := j.file(name).or(j.file(path.Join(name, "index"))); found != nil {
		return found
	}
	if own := j.readPackage(name); own.Main != "" {
		return j.file(path.Join(name, own.Main)).or(j.file(path.Join(name, "src/index")))
	}
	return nil
}

func (j *javascript) file(name string) values {
	candidates := []string{name}
	if syntax.LanguageOf(name).Family() == syntax.JavaScript {
		name = strings.TrimSuffix(name, path.Ext(name)) // TypeScript imports cart.ts as cart.js
	}
	for _, extension := range jsExtensions {
		candidates = append(candidates, name+extension)
	}
	return j.firstModule(candidates...)
}

func (j *javascript) exported(module value, name string) values {
	if found := j.inScope(module.Symbol, name); len(found) > 0 {
		return found
	}
	if name == syntax.DefaultExport {
		return values{module} // a CommonJS module is its own default
	}
	return j.remember(question{module, name, selecting}, func() values {
		whole := j.inScope(module.Symbol, syntax.DefaultExport).each(j.finalType)
		return whole.each(func(v value) values { return j.member(v, name) })
	})
}

// global takes an undeclared name for one that a script shares, unless the platform has it.
func (*javascript) global(_ *Unit, name string) values {
	switch name {
	case "console", "JSON", "Math", "Object", "Array", "String", "Number", "Date", "Promise", "Map", "Set", "RegExp", "Error",
		"Symbol", "Reflect", "Buffer", "URL", "process", "document", "expect", "jest", "vi":
		return outside
	}
	return missing
}

func (*javascript) attached(owner Symbol, name string) values {
	return owner.Unit.ownedBy(owner.Def().Name, name)
}
