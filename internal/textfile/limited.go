package textfile

import (
	"context"
	"io"
)

// ReadUpTo reads source to its end, or to one byte past limit, so that the caller can refuse what is too long.
// It gives up when ctx ends, although a pipe or a terminal may never.
func ReadUpTo(ctx context.Context, source io.Reader, limit int64) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(source, limit+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return data, err
	}
}
