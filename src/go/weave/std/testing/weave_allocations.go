//go:build heddle

package testing

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// Instrumented code allocates more. So under -weave-all, a test's complaint that follows its call
// of AllocsPerRun shows nothing either way: the test is skipped, and listed as not explored.
type weaveCounting struct{ hasCounted, isDoubted atomic.Bool }

func weaveNoteCount(average *float64) {
	if state := (*weaveState)(unsafe.Pointer(runtime.WeaveNoticed())); state != nil && *average > 0 {
		state.counting.hasCounted.Store(true)
	}
}

func (c *common) weaveDoubtsFailure() bool {
	if c.weave.counting.hasCounted.Load() {
		c.weave.counting.isDoubted.Store(true)
		return true
	}
	// It fails those above, whatever they have counted.
	for above := c.parent; above != nil; above = above.parent {
		above.weave.counting.hasCounted.Store(false)
	}
	return false
}

func (t *T) weaveSkipIfDoubted() {
	if t.weave.counting.isDoubted.Load() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.skipped = true
		t.weave.obstacle = "it failed after counting allocations, which weave changes; run it without weave"
	}
	t.weave.counting.hasCounted.Store(false)
}
