package errors

import (
	"testing"
	"time"
)

func TestQuiet(t *testing.T) {
	t.Log("all is well")
}

func TestLoud(t *testing.T) {
	t.Errorf("got %d,\nwant %d", 1, 2)
}

func TestHang(t *testing.T) {
	time.Sleep(time.Minute)
}
