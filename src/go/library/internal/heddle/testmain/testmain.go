//go:build heddle

// Package testmain is what a generated test host calls.
package testmain

import (
	"os"
	"reflect"
	"regexp"
	"sync"
	"testing"
)

// expressions compiles each regular expression once.
type expressions struct {
	mutex    sync.Mutex
	compiled map[string]*regexp.Regexp
}

func (e *expressions) MatchString(expression, text string) (bool, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.compiled[expression] == nil {
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return false, err
		}
		e.compiled[expression] = compiled
	}
	return e.compiled[expression].MatchString(text), nil
}

// Run runs the tests, through testMain unless that is nil, and exits.
func Run(testMain func(*testing.M), tests []testing.InternalTest, benchmarks []testing.InternalBenchmark,
	fuzzTargets []testing.InternalFuzzTarget, examples []testing.InternalExample) {
	m := testing.MainStart(&expressions{compiled: map[string]*regexp.Regexp{}}, tests, benchmarks, fuzzTargets, examples)
	if testMain == nil {
		os.Exit(m.Run())
	}
	testMain(m)
	os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int()))
}
