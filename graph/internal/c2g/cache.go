package c2g

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
)

// Cache is one snapshot of a project's code2graph cache.
type Cache struct {
	*reader
	Path      string
	prefix    string
	snapshot  int64
	byOrdinal bool // schema 3: edges hold ordinals of graph_ids, not ids
}

// scopedRank is the lowest confidence that is more than a matching name.
const scopedRank = 2

const symbolColumns = `s.ordinal, s.file, s.name, s.scip, s.kind, s.span_start, s.span_end, s.symbol`

// symbolRow may be all NULL: the end of an edge can be a local or an external with no symbol.
type symbolRow struct {
	ordinal, start, end    sql.NullInt64
	file, name, scip, kind sql.NullString
	blob                   []byte
	line                   int // from the blob
}

// scan reads a row that starts with symbolColumns. The columns after those go to more.
func (row *symbolRow) scan(rows *sql.Rows, more ...any) error {
	columns := []any{&row.ordinal, &row.file, &row.name, &row.scip, &row.kind, &row.start, &row.end, &row.blob}
	if err := rows.Scan(append(columns, more...)...); err != nil || !row.ordinal.Valid {
		return err
	}
	var details struct{ Line *int }
	if json.Unmarshal(row.blob, &details) != nil || details.Line == nil {
		return fmt.Errorf("the symbol %s has no line number in a known form", row.name.String)
	}
	row.line = *details.Line
	return nil
}

// symbol is false for no symbol, for one outside the repository, and for the one that stands for a whole file.
func (c *Cache) symbol(row *symbolRow) (Symbol, bool) {
	file, inside := c.local(row.file.String)
	s := Symbol{
		ID: row.ordinal.Int64, File: file, Name: row.name.String, Kind: strings.Trim(row.kind.String, `"`),
		Line: max(row.line, 1), Start: int(row.start.Int64), End: int(row.end.Int64),
	}
	// A SCIP string ends in path/Type#member().
	descriptors := row.scip.String[strings.LastIndexAny(row.scip.String, "/ ")+1:]
	if owner, member, ok := strings.Cut(descriptors, "#"); ok && member != "" {
		s.Owner = owner
	}
	return s, row.ordinal.Valid && inside && s.Kind != "Impl" && (s.Kind != "Module" || s.Start > 0)
}

func (c *Cache) local(stored string) (string, bool) {
	file, ok := strings.CutPrefix(stored, c.prefix)
	return file, ok && filepath.IsLocal(file)
}

// Named finds the definitions of a name.
func (c *Cache) Named(name string) ([]Symbol, error) { return c.symbols("name", name) }

// In lists a file's definitions.
func (c *Cache) In(file string) ([]Symbol, error) { return c.symbols("file", c.prefix+file) }

func (c *Cache) symbols(column, value string) (found []Symbol, err error) {
	query := `SELECT ` + symbolColumns + ` FROM graph_symbols s WHERE s.snapshot_id = ? AND s.` + column + ` = ?`
	err = c.each(query, []any{c.snapshot, value}, func(rows *sql.Rows) error {
		var row symbolRow
		err := row.scan(rows)
		if s, ok := c.symbol(&row); ok {
			found = append(found, s)
		}
		return err
	})
	return found, err
}

// Callers finds the calls and uses of a symbol.
func (c *Cache) Callers(id int64) ([]Edge, error) { return c.edges(id, "to", "from") }

// Callees finds what a symbol calls and uses.
func (c *Cache) Callees(id int64) ([]Edge, error) { return c.edges(id, "from", "to") }

// edges filters roles here: with a role in the query, SQLite picks an index that reads every call.
func (c *Cache) edges(id int64, near, far string) (found []Edge, err error) {
	line := `json_extract(CAST(e.edge AS TEXT), '$.occ.line')`
	joins := `
		JOIN graph_edges e ON e.snapshot_id = ?1 AND e.` + near + `_id = own.id
		LEFT JOIN graph_symbols s ON s.snapshot_id = ?1 AND s.id = e.` + far + `_id`
	if c.byOrdinal {
		line = `e.occurrence_line`
		joins = `
		JOIN graph_ids near ON near.snapshot_id = ?1 AND near.id = own.id
		JOIN graph_edges e ON e.snapshot_id = ?1 AND e.` + near + `_ord = near.ordinal
		JOIN graph_ids far ON far.snapshot_id = ?1 AND far.ordinal = e.` + far + `_ord
		LEFT JOIN graph_symbols s ON s.snapshot_id = ?1 AND s.id = far.id`
	}
	query := `SELECT ` + symbolColumns + `, e.role, e.confidence_rank, e.occurrence_file, ` + line + `
		FROM graph_symbols own` + joins + ` WHERE own.snapshot_id = ?1 AND own.ordinal = ?2`
	err = c.each(query, []any{c.snapshot, id}, func(rows *sql.Rows) error {
		var (
			row          symbolRow
			edge         Edge
			role, stored string
			rank         int
			named        bool
		)
		if err := row.scan(rows, &role, &rank, &stored, &edge.Line); err != nil {
			return err
		}
		file, inside := c.local(stored)
		edge.Other, named = c.symbol(&row)
		if !named {
			edge.Other = Symbol{File: file}
		}
		role = strings.Trim(role, `"`) // stored as a JSON string
		edge.Call = role == "Call"
		edge.Resolved = rank >= scopedRank
		if inside && role != "Import" && role != "ModuleRef" && (named || far == "from") {
			found = append(found, edge)
		}
		return nil
	})
	return found, err
}
