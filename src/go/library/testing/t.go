//go:build heddle

package testing

import (
	"runtime"
	"time"
)

// InternalTest registers a test with the host.
type InternalTest struct {
	Name string
	F    func(*T)
}

// T is a running test.
type T struct {
	common
}

// Run starts a subtest, and reports whether it had not failed by the time that it ended or called Parallel.
func (t *T) Run(name string, f func(t *T)) bool {
	if t.now().cleaningUp {
		panic("testing: t.Run called during t.Cleanup")
	}
	return t.runTest(t.round.names.under(&t.common, name), f)
}

func (c *common) runTest(fullName string, f func(*T)) bool {
	if !c.round.wants(fullName) {
		return true
	}
	subtest := &T{}
	subtest.prepare(fullName, c, c.round)
	return c.await(subtest, f)
}

func (c *common) await(subtest *T, f func(*T)) bool {
	subtest.start(func() { tRunner(subtest, f) })
	if s := subtest.now(); s.ended && !s.stopped && !s.unsupported {
		runtime.Goexit() // it called FailNow on this test or one above
	}
	return !subtest.Failed()
}

// Deadline is when -test.timeout will end the process.
func (t *T) Deadline() (deadline time.Time, ok bool) {
	return t.round.deadline, !t.round.deadline.IsZero()
}

func (t *T) Setenv(key, value string) {
	checkParallel(t)
	t.common.Setenv(key, value)
}

func (t *T) Chdir(dir string) {
	checkParallel(t)
	t.common.Chdir(dir)
}
