package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
)

// Append adds the records in one locked, synced write. It fills in V, TS, Task, Prev and a missing Stage.
func (t *Task) Append(records ...Record) error {
	return t.Update(func([]Record) ([]Record, error) { return records, nil })
}

// Update appends what decide returns. No other writer that takes the lock comes between its reading and the write.
func (t *Task) Update(decide func(existing []Record) ([]Record, error)) error {
	if err := t.prepare(); err != nil {
		return err
	}
	lock := flock.New(t.File(), flock.SetPermissions(0o644))
	if err := lock.Lock(); err != nil {
		return t.store.writeError(err)
	}
	defer lock.Close()

	now, err := t.read()
	if err != nil {
		return err
	}
	added, err := decide(now.records)
	if err != nil || len(added) == 0 {
		return err
	}
	// The plugin takes no lock, and may have appended while decide ran.
	if now, err = t.read(); err != nil {
		return err
	}
	lines, err := t.encode(now.records, added)
	if err != nil {
		return err
	}
	return t.store.writeError(t.write(now, lines))
}

func (t *Task) write(now contents, lines []byte) error {
	file, err := os.OpenFile(t.File(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	size := int64(now.size)
	if now.torn {
		size -= int64(len(now.tail))
		if _, err := t.SaveArtifact("torn", ".txt", []byte(now.tail)); err != nil {
			return err
		}
		if err := file.Truncate(size); err != nil {
			return err
		}
	} else if now.tail != "" {
		lines = append([]byte{'\n'}, lines...)
	}
	if _, err := file.Write(lines); err != nil {
		// Half a line would make the plugin's next append corrupt the ledger.
		return errors.Join(err, file.Truncate(size))
	}
	if err := file.Sync(); err != nil || size > 0 {
		return err
	}
	return atomicfile.SyncDir(t.dir)
}

// Go escapes the two Unicode line separators; the plugin does not.
var unescapeSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

func (t *Task) encode(existing, added []Record) ([]byte, error) {
	var lines []byte
	prev := ""
	if len(existing) > 0 {
		prev = DigestOf([]byte(existing[len(existing)-1].raw))
	}
	for _, record := range added {
		record.V = formatVersion
		record.TS = timestamp(time.Now())
		record.Task = t.id
		record.Prev = prev
		if record.Stage == "" {
			record.Stage = record.Kind.Stage()
		}
		if err := record.validate(); err != nil {
			return nil, err
		}
		var buffer bytes.Buffer
		encoder := json.NewEncoder(&buffer)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(record); err != nil {
			return nil, err
		}
		line := unescapeSeparators.Replace(buffer.String())
		if len(line) > maxLineBytes {
			return nil, errors.New("the record would be longer than 16 MiB; put the text in a file and record its name")
		}
		lines = append(lines, line...)
		prev = DigestOf([]byte(trim(line)))
	}
	return lines, nil
}

// validate refuses what the plugin's writer refuses.
func (r *Record) validate() error {
	switch {
	case !slices.Contains(Kinds(), r.Kind):
		return fmt.Errorf("unknown kind %q", r.Kind)
	case !slices.ContainsFunc(Kinds(), func(kind Kind) bool { return kind.Stage() == r.Stage }):
		return fmt.Errorf("unknown stage %q; use localize, blast, edge, patch, review or pr", r.Stage)
	case r.Arm != ArmBase && r.Arm != ArmFix && (r.Arm != "" || r.Kind == KindTest):
		return fmt.Errorf("the arm must be base or fix, not %q", r.Arm)
	case r.Verdict != "" && r.Verdict != Pass && r.Verdict != Fail:
		return fmt.Errorf("the verdict must be PASS or FAIL, not %q", r.Verdict)
	case r.Blockers != nil && *r.Blockers < 0:
		return errors.New("the number of blockers cannot be negative")
	case (r.Kind == KindTest || r.Kind == KindHygiene) && (r.Log == "" || r.SHA256 == ""):
		return fmt.Errorf("a %s record needs a hashed log", r.Kind)
	}
	return nil
}
