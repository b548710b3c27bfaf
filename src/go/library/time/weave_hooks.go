//go:build heddle

package time

import (
	"internal/heddle/weave"
	"unsafe"
)

func inWeave() bool { return weave.InModel() }

//heddle:divert Now
func weaveNow() Time { return Unix(0, weave.Current.Now()) }

//heddle:divert Since
func weaveSince(t Time) Duration { return weaveNow().Sub(t) }

//heddle:divert Until
func weaveUntil(t Time) Duration { return t.Sub(weaveNow()) }

// A virtual timer is a stopped real one, so it stays harmless after its model has ended.
const weaveNever = 1000 * Hour

func weaveTicks(c <-chan Time) weave.Timer {
	return weave.Timer{Channel: weave.Identity(c), Tick: func(now int64) unsafe.Pointer {
		tick := Unix(0, now)
		return unsafe.Pointer(&tick)
	}}
}

//heddle:divert NewTimer
func weaveNewTimer(d Duration) (t *Timer) {
	weave.Outside(func() {
		t = NewTimer(weaveNever)
		t.Stop()
	})
	weave.Current.StartTimer(unsafe.Pointer(t), weaveTicks(t.C), int64(d), 0)
	return t
}

//heddle:divert AfterFunc
func weaveAfterFunc(d Duration, f func()) (t *Timer) {
	weave.Outside(func() {
		t = AfterFunc(weaveNever, f)
		t.Stop()
	})
	weave.Current.StartTimer(unsafe.Pointer(t), weave.Timer{Func: f}, int64(d), 0)
	return t
}

//heddle:divert NewTicker
func weaveNewTicker(d Duration) (t *Ticker) {
	weave.Outside(func() {
		if d <= 0 {
			NewTicker(d) // panics
		}
		t = NewTicker(weaveNever)
		t.Stop()
	})
	weave.Current.StartTimer(unsafe.Pointer(t), weaveTicks(t.C), int64(d), int64(d))
	return t
}

//heddle:divert Stop
func (t *Timer) weaveStop() bool {
	wasActive, isVirtual := weave.Current.ResetTimer(unsafe.Pointer(t), false, 0, 0)
	if !isVirtual {
		weave.Outside(func() { wasActive = t.Stop() })
	}
	return wasActive
}

//heddle:divert Reset
func (t *Timer) weaveReset(d Duration) bool {
	wasActive, isVirtual := weave.Current.ResetTimer(unsafe.Pointer(t), true, int64(d), 0)
	if !isVirtual {
		weave.Outside(func() { t.Stop() }) // panics if it was never started
		weave.Current.Refuse("resets a timer that was made outside the model")
	}
	return wasActive
}

//heddle:divert Stop
func (t *Ticker) weaveStop() {
	if _, isVirtual := weave.Current.ResetTimer(unsafe.Pointer(t), false, 0, 0); !isVirtual {
		weave.Outside(t.Stop)
	}
}

//heddle:divert Reset
func (t *Ticker) weaveReset(d Duration) {
	if d <= 0 {
		weave.Outside(func() { t.Reset(d) }) // panics
	}
	if _, isVirtual := weave.Current.ResetTimer(unsafe.Pointer(t), true, int64(d), int64(d)); !isVirtual {
		weave.Current.Refuse("resets a ticker that was made outside the model")
	}
}
