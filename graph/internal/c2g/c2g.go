// Package c2g reads the graphs that code2graph leaves behind: its cache for
// one project, and a store merged from several. It never writes to either.
package c2g

import (
	"context"
	"database/sql"
	"net/url"
	"os"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// Symbol is a definition. Its file is relative to the repository.
type Symbol struct {
	ID         int64
	File       string
	Name       string
	Owner      string // the type of a member
	Kind       string // as code2graph spells it: Function, TypeAlias, …
	Line       int
	Start, End int // bytes; both zero in the merged store
}

// Edge is one reference.
type Edge struct {
	Other    Symbol // the caller or the callee; only its file is set at a file's top level
	Line     int
	Call     bool
	Resolved bool
}

// reader is one read transaction, so that a publish cannot mix two snapshots.
type reader struct {
	db *sql.DB
	tx *sql.Tx
}

// open reads a database that a writer may be using. For a brief read, an idle database
// is opened as immutable, so that SQLite leaves no side files next to it.
func open(ctx context.Context, file string, brief bool) (*reader, error) {
	_, err := os.Stat(file + "-wal")
	idle := err != nil // with commits in the log, an immutable reader would miss them
	if !brief || !idle {
		// This fails for an idle database in a folder that cannot be written.
		if r, err := connect(ctx, file, "mode=ro"); err == nil || !idle {
			return r, err
		}
	}
	return connect(ctx, file, "mode=ro&immutable=1")
}

func connect(ctx context.Context, file, options string) (*reader, error) {
	db, err := sql.Open("sqlite3", "file:"+(&url.URL{Path: file}).EscapedPath()+"?_busy_timeout=2000&"+options)
	if err != nil {
		return nil, err
	}
	r := &reader{db: db}
	r.tx, err = db.BeginTx(ctx, nil)
	if err == nil {
		err = r.tx.QueryRow(`SELECT count(*) FROM sqlite_master`).Scan(new(int))
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close ends the transaction.
func (r *reader) Close() {
	if r.tx != nil {
		_ = r.tx.Rollback()
	}
	_ = r.db.Close()
}

// each calls read for every row of a query.
func (r *reader) each(query string, args []any, read func(*sql.Rows) error) error {
	rows, err := r.tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (r *reader) hasColumn(table, column string) bool {
	return r.tx.QueryRow(`SELECT 1 FROM pragma_table_info(?) WHERE name = ?`, table, column).Scan(new(int)) == nil
}
