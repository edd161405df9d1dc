package job

import (
	"errors"
	"io"
	"os"
)

// Output returns a reader of the job's logs so far, one after the other, from an offset into them.
func (j Job) Output(offset int64) (output io.ReadCloser, size int64) {
	logs := &joinedLogs{}
	var parts []io.Reader
	for _, path := range j.Logs {
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		logs.files = append(logs.files, file)
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			skip := min(max(offset-size, 0), info.Size())
			parts = append(parts, io.NewSectionReader(file, skip, info.Size()-skip))
			size += info.Size()
		}
	}
	logs.Reader = io.MultiReader(parts...)
	return logs, size
}

type joinedLogs struct {
	io.Reader
	files []*os.File
}

func (l *joinedLogs) Close() (err error) {
	for _, file := range l.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
