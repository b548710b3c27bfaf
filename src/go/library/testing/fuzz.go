//go:build heddle

package testing

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// InternalFuzzTarget registers a fuzz test with the host.
type InternalFuzzTarget struct {
	Name string
	Fn   func(f *F)
}

// F is a running fuzz test. The host runs its seeds, and generates no new inputs.
type F struct {
	common
	seeds  []seed
	fuzzed bool
}

type seed struct {
	name   string
	values []any
}

func (s *session) runFuzzTests(targets []InternalFuzzTarget) bool {
	n := newNames() // go test numbers the subtests of seeds on from one count to the next
	return len(targets) == 0 || repeat(func() bool {
		return s.runRound(s.testFilter(), n, func(root *common) {
			for _, target := range targets {
				if root.round.wants(target.Name) {
					f := &F{}
					f.prepare(target.Name, root, root.round)
					f.start(func() { f.run(target.Fn) })
				}
			}
		})
	})
}

func (f *F) run(body func(*F)) {
	body(f)
	if s := f.now(); !f.fuzzed && !s.failed && !s.skipped {
		f.Error("returned without calling F.Fuzz, F.Fail, or F.Skip")
	}
}

func isFuzzable(value any) bool {
	switch value.(type) {
	case string, []byte, bool, float32, float64, int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64:
		return true
	}
	return false
}

// Add adds a seed.
func (f *F) Add(args ...any) {
	for _, value := range args {
		if !isFuzzable(value) {
			panic(fmt.Sprintf("testing: unsupported type to Add %T", value))
		}
	}
	f.seeds = append(f.seeds, seed{"seed#" + strconv.Itoa(len(f.seeds)), slices.Clone(args)})
}

// Fuzz runs ff as a subtest for each seed, then for each file in testdata/fuzz/<name>.
func (f *F) Fuzz(ff any) {
	if f.fuzzed {
		panic("testing: F.Fuzz called more than once")
	}
	if f.fuzzed = true; f.Failed() {
		return
	}
	target := reflect.ValueOf(ff)
	parameters := fuzzedParameters(target.Type())
	stored, err := readCorpus("testdata/fuzz/" + f.name)
	if err != nil {
		f.Fatal(err)
	}
	seeds := slices.Concat(f.seeds, stored)
	for _, s := range seeds {
		if !slices.EqualFunc(s.values, parameters, func(value any, want reflect.Type) bool { return reflect.TypeOf(value) == want }) {
			f.Fatalf("the values of %s do not have the fuzz target's types, %v", s.name, parameters)
		}
	}
	for _, s := range seeds {
		f.runSeed(target, s)
	}
}

func (f *F) runSeed(target reflect.Value, s seed) {
	f.update(func(s *state) { s.inFuzzTarget = true })
	defer f.update(func(s *state) { s.inFuzzTarget = false })
	f.runTest(f.name+"/"+s.name, func(t *T) {
		arguments := []reflect.Value{reflect.ValueOf(t)}
		for _, value := range s.values {
			arguments = append(arguments, reflect.ValueOf(value))
		}
		target.Call(arguments)
	})
}

// fuzzedParameters returns the types that follow the *T, and panics if target is no fuzz target.
func fuzzedParameters(target reflect.Type) []reflect.Type {
	if target.Kind() != reflect.Func || target.NumIn() < 2 || target.In(0) != reflect.TypeOf((*T)(nil)) || target.NumOut() > 0 {
		panic("testing: a fuzz target is a function that takes a *T and at least one value, and returns nothing")
	}
	var parameters []reflect.Type
	for i := 1; i < target.NumIn(); i++ {
		if !isFuzzable(reflect.Zero(target.In(i)).Interface()) {
			panic("testing: unsupported type for fuzzing " + target.In(i).String())
		}
		parameters = append(parameters, target.In(i))
	}
	return parameters
}
