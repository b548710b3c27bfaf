//go:build heddle

package testing

import (
	"runtime"
	"sync/atomic"
	"time"
)

// anyFailed is what -test.failfast watches.
var anyFailed atomic.Bool

// A session is one call of M.Run.
type session struct {
	match        matchFunc
	report       reporter
	deadline     time.Time
	ranSomething atomic.Bool
}

// A round is one pass over a list of tests, under a root of its own.
type round struct {
	*session
	filter filter
	names  *names
	slots  slots
}

func newSession(match matchFunc) *session {
	s := &session{match: match, report: newReporter()}
	if options.timeout > 0 {
		s.deadline = time.Now().Add(options.timeout)
	}
	return s
}

// runRound reports whether nothing that body started under the root failed.
func (s *session) runRound(f filter, n *names, body func(root *common)) bool {
	r := &round{session: s, filter: f, names: n}
	r.slots.free = options.parallel - 1
	root := &common{}
	root.prepare("", nil, r)
	root.start(func() { body(root) })
	return !root.Failed()
}

// repeat calls run as -test.cpu and -test.count ask, and reports whether every call passed.
func repeat(run func() bool) bool {
	passed := true
	for _, processors := range options.processors {
		runtime.GOMAXPROCS(processors)
		for range options.count {
			passed = run() && passed
		}
	}
	return passed
}

func (r *round) wants(name string) bool {
	runs, _ := r.filter.selects(name)
	return runs && !(options.failFast && anyFailed.Load())
}

func (s *session) testFilter() filter {
	return newFilter(s.match, "test.run", options.run)
}

func (s *session) runTests(tests []InternalTest) bool {
	return repeat(func() bool {
		return s.runRound(s.testFilter(), newNames(), func(root *common) {
			for _, test := range tests {
				root.runTest(test.Name, test.F)
			}
		})
	})
}
