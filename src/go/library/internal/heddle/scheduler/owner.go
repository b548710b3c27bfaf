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

// The standard packages whose synchronisation is part of what they offer.
var concurrentPackages = []string{
	"context", "crypto/tls", "database/sql", "expvar", "internal/singleflight", "io", "log", "net/http", "net/rpc",
}

var (
	instrumented = map[string]bool{}
	filesSeen    int
	ownerOfPC    = map[uintptr]owner{}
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

func ownerOfFrame(frame runtime.Frame) owner {
	path := packageOf(frame.Function)
	first, _, _ := strings.Cut(path, "/")
	isWithin := func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
	switch {
	case isInstrumented(frame.File):
		return user
	case isPlumbing(path):
		return plumbing
	case strings.Contains(first, "."), slices.ContainsFunc(concurrentPackages, isWithin),
		strings.HasSuffix(frame.File, "/net/pipe.go"), strings.HasSuffix(frame.File, "_test.go"), !isStandard(frame.File):
		return library
	}
	return quiet
}

// caller finds the code that called into package sync or sync/atomic.
func caller() owner {
	wasInModel := weave.InModel()
	weave.SetInModel(false)
	defer weave.SetInModel(wasInModel)

	var stack [24]uintptr
	for _, pc := range stack[:runtime.Callers(3, stack[:])] {
		found, known := ownerOfPC[pc]
		if !known {
			frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
			found = ownerOfFrame(frame)
			ownerOfPC[pc] = found
		}
		if found != plumbing {
			return found
		}
	}
	return user // as in go mu.Unlock()
}
