package c2g

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// defaultShards are those of NodeDB, the project that the store was made for.
const defaultShards = "nd_src=nodedb/src,nd_tests=nodedb/tests,nd_sql=nodedb-sql,nd_cluster=nodedb-cluster,nd_types=nodedb-types,nd_vector=nodedb-vector,nd_rest=."

// Merged is the merged store: a dated snapshot of several shards, with no call sites and no confidence.
type Merged struct {
	*reader
	Path    string
	BuiltAt string // as its manifest spells it; empty without one
	shards  map[string]string
	has     func(file string) bool
}

// OpenMerged opens the store, or returns nil if there is no such file. The
// pairs shard=folder are laid over the default ones. Only nodes in files that
// the repository has are ever returned.
func OpenMerged(ctx context.Context, file, pairs string, has func(file string) bool) (*Merged, error) {
	info, err := os.Stat(file)
	switch {
	case isAbsent(err):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; set embed_store to the database in it", file)
	}
	m := &Merged{Path: file, shards: map[string]string{}, has: has}
	for pair := range strings.SplitSeq(defaultShards+","+pairs, ",") {
		shard, dir, ok := strings.Cut(pair, "=")
		if ok {
			m.shards[strings.TrimSpace(shard)] = strings.TrimSpace(dir)
		} else if strings.TrimSpace(pair) != "" {
			return nil, fmt.Errorf("%q in the shard map is not shard=folder", pair)
		}
	}
	var manifest struct {
		BuiltAt string `json:"built_at"`
	}
	if data, err := os.ReadFile(filepath.Join(filepath.Dir(file), "manifest.json")); err == nil && json.Unmarshal(data, &manifest) == nil {
		m.BuiltAt = manifest.BuiltAt
	}
	m.reader, err = open(ctx, file, false)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// local maps a stored path, which usually starts with its shard, into the repository.
func (m *Merged) local(stored, shard string) (string, bool) {
	first, rest, _ := strings.Cut(stored, "/")
	if _, prefixed := m.shards[first]; prefixed {
		shard = first
		stored = rest
	}
	dir, mapped := m.shards[shard]
	file := path.Join(dir, stored)
	return file, mapped && m.has(file)
}

func (m *Merged) nodes(rest string, args ...any) (found []Symbol, err error) {
	query := `SELECT n.rowid, n.file, coalesce(n.repo, ''), n.name, coalesce(n.kind, ''), coalesce(n.line, 1) FROM ` + rest + ` AND n.file NOT NULL AND n.name NOT NULL`
	err = m.each(query, args, func(rows *sql.Rows) error {
		var (
			s     Symbol
			shard string
			here  bool
		)
		err := rows.Scan(&s.ID, &s.File, &shard, &s.Name, &s.Kind, &s.Line)
		s.File, here = m.local(s.File, shard)
		if here {
			found = append(found, s)
		}
		return err
	})
	return found, err
}

// Named finds the definitions of a name.
func (m *Merged) Named(name string) ([]Symbol, error) {
	return m.nodes(`nodes n WHERE n.name = ?`, name)
}

// In lists a file's definitions.
func (m *Merged) In(file string) (found []Symbol, err error) {
	alike, err := m.nodes(`nodes n WHERE substr(n.file, -length(?1)) = ?1`, path.Base(file))
	for _, s := range alike {
		if s.File == file {
			found = append(found, s)
		}
	}
	return found, err
}

// Callers finds what calls a symbol. An edge's line is where the caller is defined.
func (m *Merged) Callers(id int64) ([]Edge, error) { return m.calls(id, "target", "source") }

// Callees finds what a symbol calls.
func (m *Merged) Callees(id int64) ([]Edge, error) { return m.calls(id, "source", "target") }

func (m *Merged) calls(id int64, near, far string) (edges []Edge, err error) {
	others, err := m.nodes(`links l JOIN nodes n ON n.id = l.`+far+`
		WHERE l.`+near+` = (SELECT id FROM nodes WHERE rowid = ?) AND l.relation = 'CALL'`, id)
	for _, other := range others {
		edges = append(edges, Edge{Other: other, Line: other.Line, Call: true})
	}
	return edges, err
}
