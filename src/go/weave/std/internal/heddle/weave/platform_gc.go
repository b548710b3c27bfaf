//go:build heddle

package weave

import (
	"runtime"
	"unsafe"
)

func init() {
	runtime.Weave = runtime.WeaveHooks{
		Go:        func(f func()) { Current.Go(f) },
		Yield:     func() { Current.Yield() },
		Count:     func() int { return Current.Count() },
		Sleep:     func(duration int64) { Current.Sleep(duration) },
		Close:     func(channel unsafe.Pointer) bool { return Current.Close(channel) },
		Len:       func(channel unsafe.Pointer) int { return Current.Len(channel) },
		Refuse:    func(reason string) { Current.Refuse(reason) },
		MapOffset: func(entries uint64) uint64 { return Current.MapOffset(entries) },
		Select: func(cases []runtime.WeaveCase, block bool) (int, unsafe.Pointer, bool) {
			selected := Current.Select(*(*[]Case)(unsafe.Pointer(&cases)), block)
			return selected.Index, selected.Value, selected.Closed
		},
	}
}

// InModel reports whether this goroutine's operations go to the scheduler.
func InModel() bool { return runtime.WeaveInModel() }

func SetInModel(inModel bool) { runtime.WeaveSetInModel(inModel) }

// SizeOf is the distance between two elements of an array of T.
func SizeOf[T any](p *T) uintptr { return unsafe.Sizeof(*p) }

// Identity stands for a map or a channel, and is nil for a nil one.
func Identity[R any](reference R) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&reference))
}

// A Slot holds one suspended coroutine. Switching to it leaves the caller there instead.
type Slot = *runtime.WeaveSlot

// NewCoroutine suspends a call of body, whose last act has to be Exit.
func NewCoroutine(body func()) Slot { return runtime.WeaveNewCoroutine(func(Slot) { body() }) }

func Switch(slot Slot) { runtime.WeaveSwitch(slot) }

func Exit(slot Slot) { runtime.WeaveExit(slot) }

func ReadChannel(channel unsafe.Pointer) Channel {
	return Channel(runtime.WeaveReadChannel(channel))
}

// WriteChannel leaves a real channel as the model left it.
func WriteChannel(channel unsafe.Pointer, buffered []unsafe.Pointer, closed bool) {
	runtime.WeaveWriteChannel(channel, buffered, closed)
}
