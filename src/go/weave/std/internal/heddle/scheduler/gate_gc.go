//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"internal/race"
	"runtime"
	"unsafe"
)

// A gate is the scheduler as the hooks see it. The runtime's maps and slices report the
// scheduler's accesses as they do anyone's, so recording is off from each call until it returns.
type gate struct{ *run }

func (r *run) hooks() weave.Scheduler {
	runtime.WeaveWatch.Drain = r.drain
	return gate{r}
}

func (r *run) hide() (wasRevealed bool) {
	watch := &runtime.WeaveWatch
	wasRevealed, watch.IsModelRunning, race.WeaveIsOn = watch.IsModelRunning, false, false
	if watch.Count > 0 {
		r.drain()
	}
	return wasRevealed
}

func (r *run) reveal(isRevealed bool) {
	runtime.WeaveWatch.IsModelRunning, race.WeaveIsOn = isRevealed, isRevealed && r.wantsAsides()
}

// call runs code of the model's from within the scheduler.
func (r *run) call(f func()) {
	defer r.hide()
	r.reveal(true)
	f()
}

func (g gate) Go(f func())                   { defer g.reveal(g.hide()); g.run.Go(f) }
func (g gate) Yield()                        { defer g.reveal(g.hide()); g.run.Yield() }
func (g gate) Random(n uint64) uint64        { defer g.reveal(g.hide()); return g.run.Random(n) }
func (g gate) MapOffset(n uint64) uint64     { defer g.reveal(g.hide()); return g.run.MapOffset(n) }
func (g gate) UseFiles(writes, isData bool)  { defer g.reveal(g.hide()); g.run.UseFiles(writes, isData) }
func (g gate) Close(p unsafe.Pointer) bool   { defer g.reveal(g.hide()); return g.run.Close(p) }
func (g gate) Len(p unsafe.Pointer) int      { defer g.reveal(g.hide()); return g.run.Len(p) }
func (g gate) Show(value, object any)        { defer g.reveal(g.hide()); g.run.Show(value, object) }
func (g gate) Iterate(loop int, counts bool) { defer g.reveal(g.hide()); g.run.Iterate(loop, counts) }
func (g gate) Now() int64                    { defer g.reveal(g.hide()); return g.run.Now() }
func (g gate) Sleep(duration int64)          { defer g.reveal(g.hide()); g.run.Sleep(duration) }
func (g gate) Log(text string)               { defer g.reveal(g.hide()); g.run.Log(text) }
func (g gate) Cleanup(f func())              { defer g.reveal(g.hide()); g.run.Cleanup(f) }
func (g gate) Refuse(reason string)          { defer g.reveal(g.hide()); g.run.Refuse(reason) }

func (g gate) Select(cases []weave.Case, block bool) weave.Selected {
	defer g.reveal(g.hide())
	return g.run.Select(cases, block)
}

func (g gate) Mutex(p unsafe.Pointer, real weave.Mutex, op weave.Op) bool {
	defer g.reveal(g.hide())
	return g.run.Mutex(p, real, op)
}

func (g gate) WaitGroup(p unsafe.Pointer, real weave.WaitGroup, op weave.Op, delta int) {
	defer g.reveal(g.hide())
	g.run.WaitGroup(p, real, op, delta)
}

func (g gate) Once(p unsafe.Pointer, real weave.Once, f func()) {
	defer g.reveal(g.hide())
	g.run.Once(p, real, f)
}

func (g gate) Cond(p unsafe.Pointer, locker weave.Locker, op weave.Op) {
	defer g.reveal(g.hide())
	g.run.Cond(p, locker, op)
}

func (g gate) Pool(p unsafe.Pointer, op weave.Op, item any) any {
	defer g.reveal(g.hide())
	return g.run.Pool(p, op, item)
}

func (g gate) SyncMap(p unsafe.Pointer, op weave.Op) weave.Duty {
	defer g.reveal(g.hide())
	return g.run.SyncMap(p, op)
}

func (g gate) Atomic(p unsafe.Pointer, size uintptr, op weave.Op, changes func() bool) weave.Duty {
	defer g.reveal(g.hide())
	return g.run.Atomic(p, size, op, changes)
}

func (g gate) Memory(p unsafe.Pointer, size uintptr, op weave.Op, expression string) weave.Duty {
	defer g.reveal(g.hide())
	return g.run.Memory(p, size, op, expression)
}

func (g gate) Map(p unsafe.Pointer, op weave.Op, expression string) weave.Duty {
	defer g.reveal(g.hide())
	return g.run.Map(p, op, expression)
}

func (g gate) Own(p unsafe.Pointer, size uintptr, expression string, typed any) {
	defer g.reveal(g.hide())
	g.run.Own(p, size, expression, typed)
}

func (g gate) Stamp(table unsafe.Pointer, key any) {
	defer g.reveal(g.hide())
	g.run.Stamp(table, key)
}

func (g gate) Order(table unsafe.Pointer, keys []any) []int {
	defer g.reveal(g.hide())
	return g.run.Order(table, keys)
}

func (g gate) StartTimer(p unsafe.Pointer, timer weave.Timer, duration, period int64) {
	defer g.reveal(g.hide())
	g.run.StartTimer(p, timer, duration, period)
}

func (g gate) ResetTimer(p unsafe.Pointer, restart bool, duration, period int64) (bool, bool) {
	defer g.reveal(g.hide())
	return g.run.ResetTimer(p, restart, duration, period)
}

// What these two create is there for every goroutine, whichever asks first.

func (g gate) Context(create func() (any, func())) any {
	defer g.reveal(g.hide())
	return g.run.Context(create)
}

func (g gate) Network(create func() any) any {
	defer g.reveal(g.hide())
	return g.run.Network(create)
}
