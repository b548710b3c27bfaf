//go:build heddle

package scheduler

import (
	"runtime"
	"strings"
)

func allStacks() []string {
	text := make([]byte, 4<<20)
	return strings.Split(string(text[:runtime.Stack(text, true)]), "\n\n")
}

// hasOutsiders reports whether the test has goroutines that are not the model's.
func hasOutsiders() bool {
	for _, stack := range allStacks() {
		_, creator, found := strings.Cut(stack, "\ncreated by ")
		if found && !isPlumbing(packageOf(creator)) && packageOf(creator) != "testing" && packageOf(creator) != "os/signal" {
			return true
		}
	}
	return false
}

// stuckStack is that of the model's goroutine that has the turn.
func stuckStack() string {
	for _, stack := range allStacks() {
		if strings.Contains(stack, "scheduler.(*run).protect") && !strings.Contains(stack, "[coroutine") {
			stack, _, _ = strings.Cut(stack, "\ninternal/heddle/scheduler.(*run).protect")
			return stack
		}
	}
	return ""
}

var goroot = func() string {
	_, file, _, _ := runtime.Caller(0)
	root, _, _ := strings.Cut(file, "internal/heddle/")
	return root
}()

// A module's path need not have a dot, if it is replaced by a folder.
func isStandard(file string) bool { return strings.HasPrefix(file, goroot) }
