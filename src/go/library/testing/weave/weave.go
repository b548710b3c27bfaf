//go:build heddle

// Package weave runs a concurrent test under every schedule that can make a difference,
// and reports one that fails, with a seed that replays it.
//
//	func TestLostUpdate(t *testing.T) {
//		weave.Test(t, func() {
//			x := 0
//			go func() { x++ }()
//			go func() { x++ }()
//			weave.Wait()
//			if x != 2 {
//				t.Errorf("x = %d, want 2", x)
//			}
//		})
//	}
//
// Run it with heddle go test -weave, or heddle --weave.
package weave

import (
	"runtime"
	"testing"
)

// Test explores the schedules of model, which it calls many times. Time is virtual.
// Without -weave nothing can be explored, so the test is skipped.
func Test(t *testing.T, model func()) {
	t.Helper()
	if !searching() {
		t.Skip("weave: run with -weave to explore this model")
	}
	explore(t, model)
}

// Wait blocks until every other goroutine of the model has returned, or is an idle background one.
func Wait() { join() }

// Background calls start. The goroutines that it starts, and theirs, need not finish: it is no
// leak if the model ends with them receiving, in a select, on a Cond or on timers.
func Background(start func()) { background(start) }

// Yield says that the caller is waiting for another goroutine, as runtime.Gosched does.
func Yield() { runtime.Gosched() }
