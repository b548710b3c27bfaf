//go:build heddle

package weave

import "unsafe"

// What src/go/weave/std/internal/heddle/weave has from Go's runtime, this has from the companion.

func InModel() bool

func SetInModel(inModel bool)

// The CLR lays values out in its own way, and unsafe.Sizeof gives Go's sizes.
func SizeOf[T any](*T) uintptr { return targetSize((*T)(nil)) }

func targetSize(pointer any) uintptr

func Identity[R any](reference R) unsafe.Pointer { return identity(reference) }

func identity(reference any) unsafe.Pointer

type Slot = unsafe.Pointer

func NewCoroutine(body func()) Slot

func Switch(slot Slot)

func Exit(slot Slot)

func ReadChannel(channel unsafe.Pointer) (state Channel) {
	state.Capacity, state.Buffered, state.Closed, state.Signal, state.Outside, state.Shared = readChannel(channel)
	return state
}

func readChannel(channel unsafe.Pointer) (capacity int, buffered []unsafe.Pointer, closed, signal, outside, shared bool)

func WriteChannel(channel unsafe.Pointer, buffered []unsafe.Pointer, closed bool)

// The companion calls these for the C# runtime.

func hookGo(f func()) { Current.Go(f) }

func hookYield() { Current.Yield() }

func hookCount() int { return Current.Count() }

func hookRefuse(reason string) { Current.Refuse(reason) }

func hookClose(channel unsafe.Pointer) bool { return Current.Close(channel) }

func hookLen(channel unsafe.Pointer) int { return Current.Len(channel) }

func hookSelect(channels, sent []unsafe.Pointer, block bool) (index int, value unsafe.Pointer, closed bool) {
	var cases []Case
	var places []int
	for _, sends := range []bool{true, false} {
		for i, channel := range channels {
			if sends == (sent[i] != nil) {
				cases, places = append(cases, Case{channel, sent[i]}), append(places, i)
			}
		}
	}
	selected := Current.Select(cases, block)
	if selected.Index < 0 {
		return -1, nil, false
	}
	return places[selected.Index], selected.Value, selected.Closed
}
