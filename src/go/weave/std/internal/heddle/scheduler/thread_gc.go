//go:build heddle

package scheduler

import (
	"runtime"
	"strings"
)

// A thread is a coroutine. Whichever is not running waits in some slot.
type thread struct{ slot *runtime.WeaveSlot }

// newThread's body runs once the thread is switched to, and must end in exitTo.
func newThread(body func(*thread)) *thread {
	t := new(thread)
	t.slot = runtime.WeaveNewCoroutine(func(*runtime.WeaveSlot) { body(t) })
	return t
}

func thisThread() *thread { return new(thread) }

func (t *thread) switchTo(next *thread) {
	t.slot = next.slot
	runtime.WeaveSwitch(next.slot)
}

func (t *thread) exitTo(next *thread) { runtime.WeaveExit(next.slot) }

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

func isInLibrary(file, root string) bool { return strings.HasPrefix(file, root) }
