package runner

import (
	"errors"
	"io"
)

const (
	// chunkBytes is also the most that is written to a log at once. For a larger write Linux takes a large block of
	// memory, which in a virtual machine is often several times as slow to get.
	chunkBytes     = 32 << 10
	chunksInFlight = 64
)

// relay reads source to its end and shows each chunk to every observer in turn. Each works on a goroutine of its own,
// so reading, hashing and parsing overlap. An observer's errors are ignored.
func relay(source io.Reader, observers ...io.Writer) (size int64, err error) {
	first := make(chan []byte, chunksInFlight)
	var done <-chan []byte = first
	for _, observer := range observers {
		done = observe(done, observer)
	}
	for sent := 0; err == nil; sent++ {
		var chunk []byte
		if sent < chunksInFlight {
			chunk = make([]byte, chunkBytes)
		} else {
			chunk = (<-done)[:chunkBytes]
		}
		var n int
		n, err = source.Read(chunk)
		size += int64(n)
		first <- chunk[:n]
	}
	close(first)
	for open := true; open; {
		_, open = <-done
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return size, err
}

func observe(in <-chan []byte, observer io.Writer) <-chan []byte {
	out := make(chan []byte, chunksInFlight)
	go func() {
		defer close(out)
		for chunk := range in {
			_, _ = observer.Write(chunk)
			out <- chunk
		}
	}()
	return out
}
