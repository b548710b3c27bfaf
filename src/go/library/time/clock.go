//go:build heddle

package time

import "unsafe"

// Timer and Ticker keep one layout, since Go's code turns either into the other.

type Timer struct {
	C         <-chan Time
	initTimer bool
	schedule  unsafe.Pointer
}

type Ticker struct {
	C          <-chan Time
	initTicker bool
	schedule   unsafe.Pointer
}

func newTimer(when, period int64, f func(any, uintptr, int64), arg any, cp unsafe.Pointer) *Timer {
	return &Timer{initTimer: true, schedule: startSchedule(when, period, f, arg, cp != nil)}
}

func stopTimer(t *Timer) bool { return changeSchedule(t.schedule, 0, 0) }

func resetTimer(t *Timer, when, period int64) bool { return changeSchedule(t.schedule, when, period) }

func startSchedule(when, period int64, f func(any, uintptr, int64), arg any, synchronous bool) unsafe.Pointer

// changeSchedule stops the timer if when is zero. It reports whether the timer had yet to deliver.
func changeSchedule(schedule unsafe.Pointer, when, period int64) bool

func Sleep(d Duration) { sleep(d) }

func sleep(d Duration)
func now() (sec int64, nsec int32, mono int64)

func runtimeNow() (sec int64, nsec int32, mono int64) { return now() }
func runtimeIsBubbled() bool                          { return false }

//go:linkname runtimeNano runtime.nanotime
func runtimeNano() int64
