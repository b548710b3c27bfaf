//go:build heddle

package testing

import (
	"sync"
	"sync/atomic"
)

const serialAndParallel = "testing: test using t.Setenv, t.Chdir, or cryptotest.SetGlobalRandom can not use t.Parallel"

// parallelTests counts those that have gone on from Parallel and not ended.
var parallelTests atomic.Int64

// slots limits how many tests run at once. A serial test runs in its parent's slot.
type slots struct {
	mutex sync.Mutex
	free  int
	queue []chan struct{}
}

func (s *slots) acquire() {
	s.mutex.Lock()
	if s.free > 0 {
		s.free--
		s.mutex.Unlock()
		return
	}
	turn := make(chan struct{})
	s.queue = append(s.queue, turn)
	s.mutex.Unlock()
	<-turn
}

func (s *slots) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.queue) == 0 {
		s.free++
		return
	}
	close(s.queue[0])
	s.queue = s.queue[1:]
}

// Parallel pauses the test until its parent's function has returned, then runs it beside the other paused ones.
func (t *T) Parallel() {
	switch s := t.now(); {
	case s.parallel:
		panic("testing: t.Parallel called multiple times")
	case s.serialOnly:
		panic(serialAndParallel)
	}
	t.update(func(s *state) { s.parallel = true })
	t.parent.mutex.Lock()
	t.parent.paused = append(t.parent.paused, &t.common)
	t.parent.mutex.Unlock()

	t.setRunning(false)
	t.round.report.progress(&t.common, "pause")
	close(t.yielded)
	<-t.parent.resume
	t.round.slots.acquire()
	parallelTests.Add(1)
	t.round.report.progress(&t.common, "cont")
	t.setRunning(true)
}

func (c *common) awaitParallelSubtests() {
	c.mutex.Lock()
	paused := c.paused
	c.mutex.Unlock()
	close(c.resume)
	if len(paused) == 0 {
		return
	}
	c.setRunning(false)
	c.round.slots.release()
	for _, subtest := range paused {
		<-subtest.done
	}
	c.round.slots.acquire()
	c.setRunning(true)
}

// checkParallel comes before a change to the whole process. Package cryptotest links to it by this name.
func checkParallel(t *T) {
	for c := &t.common; c != nil; c = c.parent {
		if c.now().parallel {
			panic(serialAndParallel)
		}
	}
	t.update(func(s *state) { s.serialOnly = true })
}
