//go:build heddle

package testing

import (
	"flag"
	"fmt"
	"internal/testlog"
	"math/rand"
	"os"
	"strconv"
	"time"
)

// testDeps supplies regular expressions, which this package cannot import: regexp's own tests import it.
type testDeps interface {
	MatchString(pat, str string) (bool, error)
}

type matcherDeps matchFunc

func (match matcherDeps) MatchString(pat, str string) (bool, error) { return match(pat, str) }

// M is the whole run, as TestMain sees it.
type M struct {
	deps        testDeps
	tests       []InternalTest
	benchmarks  []InternalBenchmark
	fuzzTargets []InternalFuzzTarget
	examples    []InternalExample

	exitCode int // the generated main reads it by this name once TestMain has returned
}

// MainStart defines the flags and returns the run.
func MainStart(deps testDeps, tests []InternalTest, benchmarks []InternalBenchmark, fuzzTargets []InternalFuzzTarget, examples []InternalExample) *M {
	Init()
	return &M{deps: deps, tests: tests, benchmarks: benchmarks, fuzzTargets: fuzzTargets, examples: examples}
}

// Main runs everything and exits.
func Main(matchString func(pat, str string) (bool, error), tests []InternalTest, benchmarks []InternalBenchmark, examples []InternalExample) {
	os.Exit(MainStart(matcherDeps(matchString), tests, benchmarks, nil, examples).Run())
}

// Run runs what the flags select, and returns the status to exit with.
func (m *M) Run() (code int) {
	m.exitCode = m.run()
	return m.exitCode
}

// A File that is collected closes its descriptor, and the next file opened would be standard error.
var replacedStderr []*os.File

func (m *M) run() int {
	if !flag.Parsed() {
		flag.Parse()
	}
	if options.verbose == framed {
		replacedStderr = append(replacedStderr, os.Stderr)
		os.Stderr = os.Stdout // tests can see this under go test -json
	}
	err := settleOptions()
	if err == nil && options.list != "" {
		m.list()
		return 0
	}
	if err == nil {
		err = m.shuffle()
	}
	if err == nil {
		err = startAccessLog(options.accessLog)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "testing:", err)
		return 2
	}
	testlog.SetPanicOnExit0(options.panicOnExit0)
	defer testlog.SetPanicOnExit0(false)

	s, began := newSession(m.deps.MatchString), time.Now()
	if !m.runChecks(s) || !s.runBenchmarks(m.benchmarks) || hasUnreportedGap() {
		s.report.summary("fail", time.Since(began))
		return 1
	}
	s.report.summary("pass", time.Since(began))
	return 0
}

// runChecks runs all but the benchmarks, which the timeout does not cover.
func (m *M) runChecks(s *session) bool {
	if limit := options.timeout; limit > 0 {
		defer time.AfterFunc(limit, func() { timeOut(limit) }).Stop()
	}
	testsPass, seedsPass, examplesPass := s.runTests(m.tests), s.runFuzzTests(m.fuzzTargets), s.runExamples(m.examples)
	if !s.ranSomething.Load() && options.bench == "" {
		fmt.Fprintln(os.Stderr, "testing: warning: no tests to run")
	}
	return testsPass && seedsPass && examplesPass
}

func (m *M) list() {
	requireValid(m.deps.MatchString, "test.list", options.list)
	show := func(name string) {
		if ok, _ := m.deps.MatchString(options.list, name); ok {
			fmt.Println(name)
		}
	}
	for _, test := range m.tests {
		show(test.Name)
	}
	for _, benchmark := range m.benchmarks {
		show(benchmark.Name)
	}
	for _, target := range m.fuzzTargets {
		show(target.Name)
	}
	for _, example := range m.examples {
		show(example.Name)
	}
}

// shuffle draws from the same generator as go test, tests first, so that one seed gives one order on both sides.
func (m *M) shuffle() error {
	if options.shuffle == "off" {
		return nil
	}
	seed, err := strconv.ParseInt(options.shuffle, 10, 64)
	if options.shuffle == "on" {
		seed = time.Now().UnixNano()
	} else if err != nil {
		return fmt.Errorf("-test.shuffle is %q; want off, on or a whole number", options.shuffle)
	}
	fmt.Println("-test.shuffle", seed)
	generator := rand.New(rand.NewSource(seed))
	generator.Shuffle(len(m.tests), swapper(m.tests))
	generator.Shuffle(len(m.benchmarks), swapper(m.benchmarks))
	return nil
}

func swapper[E any](list []E) func(i, j int) {
	return func(i, j int) { list[i], list[j] = list[j], list[i] }
}

// RunTests runs tests under the flags, outside M.Run.
func RunTests(matchString func(pat, str string) (bool, error), tests []InternalTest) (ok bool) {
	return newSession(matchString).runTests(tests)
}

// RunExamples does the same for examples.
func RunExamples(matchString func(pat, str string) (bool, error), examples []InternalExample) (ok bool) {
	return newSession(matchString).runExamples(examples)
}

// RunBenchmarks does the same for benchmarks.
func RunBenchmarks(matchString func(pat, str string) (bool, error), benchmarks []InternalBenchmark) {
	newSession(matchString).runBenchmarks(benchmarks)
}
