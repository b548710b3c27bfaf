//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"runtime"
	"slices"
	"strings"
	hooks "testing/weave/access"
)

// An owner is the kind of code that uses a synchronising object.
type owner uint8

const (
	user    owner = iota // instrumented: the object is reset with the memory that it guards
	library              // its operations are steps, but what it guards cannot be reset
	quiet                // it guards a cache of the standard library, which only slows a first run
	plumbing
)

// An author is whose code a frame is.
type author uint8

const (
	byTestedCode author = iota
	byTestType          // a method in a test's file: a fake, or a program that is all in that file
	byTest              // any other function there
)

// A usage is what is known of one frame.
type usage struct {
	owner      owner
	author     author
	isStandard bool
	isHarness  bool
	site       uint32
	path       string
}

// The standard packages whose synchronisation is part of what they offer.
var concurrentPackages = []string{
	"context", "crypto/tls", "database/sql", "expvar", "internal/singleflight", "io", "log", "net/http", "net/rpc",
}

var (
	instrumented = map[string]bool{}
	filesSeen    int
	usageOfPC    = map[uintptr]*usage{}
)

func isInstrumented(file string) bool {
	for ; filesSeen < len(hooks.Files); filesSeen++ {
		frame, _ := runtime.CallersFrames(hooks.Files[filesSeen : filesSeen+1]).Next()
		instrumented[frame.File] = true
	}
	return instrumented[file]
}

func packageOf(function string) string {
	function, _, _ = strings.Cut(function, "[")
	function, _, _ = strings.Cut(function, " ")
	slash := strings.LastIndexByte(function, '/') + 1
	name, _, _ := strings.Cut(function[slash:], ".")
	return function[:slash] + name
}

func isPlumbing(path string) bool {
	switch path {
	case "", "runtime", "sync", "sync/atomic", "internal/sync", "testing/weave", "testing/weave/access", "testing/synctest":
		return true
	}
	return strings.HasPrefix(path, "internal/heddle/")
}

func isStandardCode(frame runtime.Frame) bool {
	first, _, _ := strings.Cut(packageOf(frame.Function), "/")
	return !strings.Contains(first, ".") && isStandard(frame.File) && !strings.HasSuffix(frame.File, "_test.go") &&
		!isInstrumented(frame.File)
}

func ownerOfFrame(frame runtime.Frame) owner {
	path := packageOf(frame.Function)
	isWithin := func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
	switch {
	case isInstrumented(frame.File):
		return user
	case isPlumbing(path):
		return plumbing
	case !isStandardCode(frame), slices.ContainsFunc(concurrentPackages, isWithin),
		strings.HasSuffix(frame.File, "/net/pipe.go"), strings.HasSuffix(frame.File, "/net/weave_loopback.go"):
		return library
	}
	return quiet
}

// siteOf stands for a function in seeds. It is even, and not 0.
func siteOf(function string) uint32 {
	sum := uint64(0)
	for i := range len(function) {
		sum = mix(sum + uint64(function[i]))
	}
	return uint32(sum)&^1 | 2
}

func siteOfMember(test string) uint32 { return siteOf("parallel " + test) }

func usageOf(frame runtime.Frame) *usage {
	path := packageOf(frame.Function)
	u := &usage{owner: ownerOfFrame(frame), isStandard: isStandardCode(frame), isHarness: path == "testing",
		site: siteOf(frame.Function), path: path}
	if strings.HasSuffix(frame.File, "_test.go") {
		if u.author = byTest; strings.Contains(frame.Function, ".(*") {
			u.author = byTestType
		}
	}
	return u
}

// callers yields the frames of the calling goroutine, innermost first.
func callers(yield func(*usage) bool) {
	wasInModel := weave.InModel()
	weave.SetInModel(false)
	defer weave.SetInModel(wasInModel)

	var stack [32]uintptr
	for _, pc := range stack[:runtime.Callers(3, stack[:])] {
		found := usageOfPC[pc]
		if found == nil {
			frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
			found = usageOf(frame)
			usageOfPC[pc] = found
		}
		if !yield(found) {
			return
		}
	}
}

var byUser = usage{owner: user}

// caller finds the code that called into package sync or sync/atomic.
func caller() *usage {
	for frame := range callers {
		if frame.owner != plumbing {
			return frame
		}
	}
	return &byUser // as in go mu.Unlock()
}

// innermostAuthor looks through the standard library, to whoever called it.
func innermostAuthor() author {
	for frame := range callers {
		if frame.owner != plumbing && !frame.isStandard {
			return frame.author
		}
	}
	return byTestedCode
}
