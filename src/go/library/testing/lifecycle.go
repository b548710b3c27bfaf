//go:build heddle

package testing

import (
	"context"
	"os"
	"sync"
	"time"
)

// abandonAfter is how long a test may go on once one of its other goroutines has reached something unsupported.
// It is probably waiting for that goroutine, and the package's other tests should not wait with it.
const abandonAfter = 2 * time.Second

// common is a test, benchmark, fuzz test or example, or the unnamed root above them.
type common struct {
	name   string
	parent *common
	round  *round
	record record
	silent bool // it has no verdict of its own: a root or a call of Benchmark

	ctx    context.Context
	cancel context.CancelFunc

	yielded chan struct{} // closed when whoever started it may go on
	resume  chan struct{} // closed when its parallel subtests may go on
	done    chan struct{}

	mutex sync.Mutex
	state
	cleanups []cleanup
	paused   []*common
	started  time.Time
	elapsed  time.Duration
	dirs     directories
	log      log
}

type state struct {
	failed, skipped bool
	stopped         bool // its function returned, or was ended by FailNow or SkipNow
	ended           bool
	cleaningUp      bool
	parallel        bool
	serialOnly      bool // it has changed the whole process
	unsupported     bool
	inFuzzTarget    bool
}

type cleanup struct {
	run    func()
	origin stack
}

// update changes the state under the lock, and returns it as it was before.
func (c *common) update(change func(*state)) state {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	before := c.state
	change(&c.state)
	return before
}

func (c *common) now() state {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.state
}

// prepare sets c up under parent, which is nil for a root. An empty name makes it silent.
func (c *common) prepare(name string, parent *common, r *round) {
	c.name, c.parent, c.round, c.silent = name, parent, r, name == ""
	c.yielded, c.resume, c.done = make(chan struct{}), make(chan struct{}), make(chan struct{})
	c.ctx, c.cancel = context.WithCancel(context.Background())
	var above record
	if parent != nil {
		above = parent.record
	}
	c.record = newRecord(name, above, c.reachedUnsupported)
}

// start runs body on a new goroutine, and returns when the test has ended or called Parallel.
func (c *common) start(body func()) {
	if !c.silent {
		c.round.ranSomething.Store(true)
		c.round.report.progress(c, "run")
	}
	c.setRunning(true)
	go c.live(body)
	<-c.yielded
	if c.now().ended {
		awaitExit(c.record)
	}
}

func (c *common) live(body func()) {
	enter(c.record)
	c.attempt(func() {
		body()
		c.update(func(s *state) { s.stopped = true })
	}, func() {
		c.awaitParallelSubtests()
		c.cleanUp(c.end)
	})
}

// attempt calls step and then next, whether step returns or its goroutine exits. A panic ends the process.
func (c *common) attempt(step, next func()) {
	returned := false
	defer func() {
		if returned {
			return
		}
		if value := recover(); value != nil {
			c.crash(panicText(value))
		}
		if !c.exitIsExplained() {
			c.crash(panicText("test executed panic(nil) or runtime.Goexit"))
		}
		next()
	}()
	step()
	returned = true
	next()
}

// exitIsExplained also covers a subtest that called FailNow on a test above it.
func (c *common) exitIsExplained() bool {
	if s := c.now(); s.stopped || s.unsupported {
		return true
	}
	for above := c.parent; above != nil && !c.now().parallel; above = above.parent {
		if above.now().stopped {
			c.Error("the subtest was ended by a call on a test above it")
			return true
		}
	}
	return false
}

func (c *common) cleanUp(next func()) {
	c.attempt(c.runCleanups, func() {
		if c.now().cleaningUp {
			c.cleanUp(next) // one of them exited the goroutine
		} else {
			next()
		}
	})
}

func (c *common) runCleanups() {
	c.cancel()
	for {
		c.mutex.Lock()
		last := len(c.cleanups) - 1
		if c.cleaningUp = last >= 0; !c.cleaningUp {
			c.mutex.Unlock()
			setCleanupOrigin(c.record, nil)
			return
		}
		newest := c.cleanups[last]
		c.cleanups = c.cleanups[:last]
		c.mutex.Unlock()
		setCleanupOrigin(c.record, newest.origin)
		newest.run()
	}
}

// cleanUpFromOutside serves a test whose own goroutine will not get to its cleanups.
func (c *common) cleanUpFromOutside() {
	for more := true; more; more = c.now().cleaningUp {
		finished := make(chan struct{})
		go func() {
			defer close(finished)
			defer func() {
				if value := recover(); value != nil {
					c.Logf("a cleanup panicked too: %v", value)
				}
			}()
			enter(c.record)
			c.runCleanups()
		}()
		<-finished
	}
}

func (c *common) end() {
	if c.now().unsupported {
		c.markFailed()
	}
	if !c.conclude() {
		return
	}
	if c.now().parallel {
		parallelTests.Add(-1)
		c.round.slots.release()
	} else {
		close(c.yielded)
	}
	close(c.done)
}

// conclude reports the verdict, and returns false if that has been done before.
func (c *common) conclude() bool {
	c.flushPartialLine()
	s := c.update(func(s *state) { s.ended = true })
	if s.ended {
		return false
	}
	c.setRunning(false)
	switch {
	case c.silent:
	case s.failed:
		anyFailed.Store(true)
		c.round.report.verdict(c, "fail")
	case s.skipped:
		c.round.report.verdict(c, "skip")
	default:
		c.round.report.verdict(c, "pass")
	}
	return true
}

func (c *common) markFailed() {
	for ; c != nil; c = c.parent {
		c.update(func(s *state) { s.failed = true })
	}
}

// crash fails the test and those above it and ends the process, as a panic does under go test.
func (c *common) crash(text string) {
	c.markFailed()
	if sendsEvents() {
		sendOutput(c.record, text, "", 0)
	}
	for test := c; test != nil; test = test.parent {
		test.cleanUpFromOutside()
		test.conclude()
	}
	if !sendsEvents() {
		print(text)
	}
	os.Exit(2)
}

func (c *common) reachedUnsupported() {
	if c.update(func(s *state) { s.unsupported = true }).unsupported || isEntered(c.record) {
		return
	}
	time.AfterFunc(abandonAfter, c.abandon)
}

func (c *common) abandon() {
	switch {
	case c.now().ended:
	case !c.isRunning():
		time.AfterFunc(abandonAfter, c.abandon) // it is waiting its turn, or for parallel subtests
	default:
		c.cleanUpFromOutside()
		c.end()
	}
}
