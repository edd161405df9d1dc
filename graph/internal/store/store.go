// Package store keeps the encoded facts of source files in SQLite, keyed by
// content. Any number of processes may share one store. It holds nothing that
// cannot be derived again, so a damaged or outdated database is replaced, and
// a store that cannot be opened at all finds nothing.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/mattn/go-sqlite3"
)

// FileName is the database's name in its folder.
const FileName = "facts.sqlite"

const schema = `CREATE TABLE facts (key BLOB NOT NULL UNIQUE, used INTEGER NOT NULL, data BLOB NOT NULL)`

var errOutdated = errors.New("the cache was written by another version")

// Entry is the facts of one file.
type Entry struct{ Key, Data []byte }

// Store is safe for concurrent use. The nil store holds nothing.
type Store struct {
	path    string
	version int

	mu       sync.Mutex
	db       *sql.DB
	get, has *sql.Stmt
	opened   fs.FileInfo
	failure  error    // why the database could not be opened
	touched  [][]byte // keys that were read and last marked as used on an earlier day
}

// New returns the store in dir, for data of the given version. It opens on first use.
func New(dir string, version int) *Store {
	return &Store{path: filepath.Join(dir, FileName), version: version}
}

// Get returns the data under key, or nil.
func (s *Store) Get(key []byte) (data []byte) {
	_ = s.with(func() error { return s.read(s.get, key, &data) })
	return data
}

// Has reports whether there is data under key, without loading it.
func (s *Store) Has(key []byte) bool {
	var found bool
	_ = s.with(func() error { return s.read(s.has, key, &found) })
	return found
}

func (s *Store) read(query *sql.Stmt, key []byte, into any) error {
	var used int64
	switch err := query.QueryRow(key).Scan(&used, into); {
	case errors.Is(err, sql.ErrNoRows):
	case err != nil:
		return err
	case used < day(time.Now()):
		s.touched = append(s.touched, key)
	}
	return nil
}

// Put saves entries, and marks what was read since the last Put as used today.
func (s *Store) Put(entries []Entry) error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	idle := len(entries) == 0 && len(s.touched) == 0
	s.mu.Unlock()
	if idle {
		return nil
	}
	return s.with(func() error { return s.write(entries) })
}

func (s *Store) write(entries []Entry) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	today := day(time.Now())
	for _, entry := range entries {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO facts VALUES (?, ?, ?)`, entry.Key, today, entry.Data); err != nil {
			return err
		}
	}
	for _, key := range s.touched {
		if _, err := tx.Exec(`UPDATE facts SET used = ? WHERE key = ?`, today, key); err != nil {
			return err
		}
	}
	s.touched = nil
	return tx.Commit()
}

// Count is the number of files whose facts are held.
func (s *Store) Count() (count int, err error) {
	if !s.exists() {
		return 0, nil
	}
	err = s.with(func() error { return s.db.QueryRow(`SELECT count(*) FROM facts`).Scan(&count) })
	return count, err
}

// Prune removes what was last used on a day before that of cutoff, and gives the space back.
// The file stays, since other processes may have it open.
func (s *Store) Prune(cutoff time.Time) (removed int, err error) {
	if !s.exists() {
		return 0, nil
	}
	err = s.with(func() error {
		result, err := s.db.Exec(`DELETE FROM facts WHERE used < ?`, day(cutoff))
		if err != nil {
			return err
		}
		count, _ := result.RowsAffected()
		removed = int(count)
		if removed > 0 {
			_, err = s.db.Exec(`VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
		}
		return err
	})
	return removed, err
}

// Size is the bytes on disk.
func (s *Store) Size() (size int64) {
	if s == nil {
		return 0
	}
	for _, file := range s.files() {
		if info, err := os.Stat(file); err == nil {
			size += info.Size()
		}
	}
	return size
}

// Refresh notices that another process has removed or replaced the database.
func (s *Store) Refresh() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = nil
	if s.db != nil && !s.isCurrent() {
		_ = s.close()
	}
}

// Close releases the database. A later use opens it again.
func (s *Store) Close() error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.close()
}

func (s *Store) close() error {
	if s.db == nil {
		return nil
	}
	db := s.db
	s.db = nil
	return db.Close()
}

func (s *Store) exists() bool { return s.Size() > 0 }

func (s *Store) files() []string { return []string{s.path, s.path + "-wal", s.path + "-shm"} }

func (s *Store) isCurrent() bool {
	info, err := os.Stat(s.path)
	return err == nil && os.SameFile(info, s.opened)
}

// with runs an operation on the open database, and again on a new one if it finds damage.
func (s *Store) with(operation func() error) error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil && s.failure == nil {
		s.failure = s.open(false)
	}
	if s.failure != nil {
		return s.failure
	}
	err := operation()
	if !isDamage(err) {
		return err
	}
	s.failure = s.open(true)
	if s.failure != nil {
		return s.failure
	}
	return operation()
}

// open connects under a lock, so that only one process creates or replaces the database.
func (s *Store) open(damaged bool) error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	lock := flock.New(s.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	damaged = damaged && s.isCurrent() // or else another process has just replaced it
	_ = s.close()
	if !damaged {
		if err := s.connect(); !isDamage(err) {
			return err
		}
	}
	for _, file := range s.files() {
		if err := os.RemoveAll(file); err != nil {
			return err
		}
	}
	return s.connect()
}

func (s *Store) connect() (err error) {
	// Nothing is synced: a crash can only damage what the next run rebuilds.
	options := "_txlock=immediate&_busy_timeout=5000&_synchronous=OFF"
	s.db, err = sql.Open("sqlite3", "file:"+(&url.URL{Path: s.path}).EscapedPath()+"?"+options)
	if err != nil {
		return err
	}
	s.db.SetMaxOpenConns(1)
	err = s.prepare()
	if err != nil {
		_ = s.close()
	}
	return err
}

func (s *Store) prepare() (err error) {
	var version int
	err = s.db.QueryRow(`PRAGMA user_version`).Scan(&version)
	if err != nil {
		return err
	}
	if version == 0 {
		// The journal mode stays with the file. As an option, it would be set before syncing is turned off.
		_, err = s.db.Exec(fmt.Sprintf(`PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; %s; PRAGMA user_version = %d; COMMIT`, schema, s.version))
	} else if version != s.version {
		err = errOutdated
	}
	if err == nil {
		s.get, err = s.db.Prepare(`SELECT used, data FROM facts WHERE key = ?`)
	}
	if err == nil {
		s.has, err = s.db.Prepare(`SELECT used, 1 FROM facts WHERE key = ?`)
	}
	if err == nil {
		s.opened, err = os.Stat(s.path)
	}
	return err
}

func isDamage(err error) bool {
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		// Our statements are fixed, so a plain SQL error means a foreign schema.
		return failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB || failure.Code == sqlite3.ErrError
	}
	return errors.Is(err, errOutdated)
}

func day(t time.Time) int64 { return t.Unix() / (24 * 60 * 60) }
