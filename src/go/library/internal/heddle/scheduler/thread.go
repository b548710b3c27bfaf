//go:build heddle

package scheduler

import "internal/heddle/weave"

// A thread is a coroutine that runs the model's goroutines. Whichever is not running waits in some slot.
type thread struct{ slot weave.Slot }

// newThread's body runs once the thread is switched to, and has to end in exitTo.
func newThread(body func(*thread)) *thread {
	t := new(thread)
	t.slot = weave.NewCoroutine(func() { body(t) })
	return t
}

func (t *thread) switchTo(next *thread) {
	t.slot = next.slot
	weave.Switch(next.slot)
}

func (t *thread) exitTo(next *thread) { weave.Exit(next.slot) }
