package startup

import (
	"runtime"
	"testing"
)

func TestTheBallastCountsOnlyUntilTheEnd(t *testing.T) {
	inUse := func() uint64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before := inUse()
	End()
	if after := inUse(); before < ballastBytes || after >= ballastBytes {
		t.Errorf("%d bytes were in use before, and %d after", before, after)
	}
}
