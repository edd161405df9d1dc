package model

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}
