//go:build heddle

package runtime

import "unsafe"

// MemStats has the figures that the CLR keeps, in its own bytes. It counts no objects.
type MemStats struct {
	Alloc        uint64
	TotalAlloc   uint64
	Sys          uint64
	HeapAlloc    uint64
	HeapSys      uint64
	HeapInuse    uint64
	PauseTotalNs uint64
	NumGC        uint32
	NumForcedGC  uint32

	// These are the most objects that the bytes could make.
	Mallocs, Frees, HeapObjects uint64 `json:"-"`
}

// CountIsUsed makes the calling test unsupported, and returns 0. The loader calls it wherever a count of objects is used.
func CountIsUsed() uint

func ReadMemStats(m *MemStats)
func GC()
func KeepAlive(x any)
func SetFinalizer(obj any, finalizer any)

type Cleanup struct{ watch unsafe.Pointer }

func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	if same, _ := any(arg).(*T); same == ptr {
		panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
	}
	return Cleanup{addCleanup(unsafe.Pointer(ptr), func() { cleanup(arg) })}
}

func (c Cleanup) Stop() {
	if c.watch != nil {
		stopCleanup(c.watch)
	}
}

func addCleanup(object unsafe.Pointer, run func()) unsafe.Pointer
func stopCleanup(watch unsafe.Pointer)

// awaitCleanups waits until no finalizer or cleanup is due, or for timeout nanoseconds.
func awaitCleanups(timeout int64) bool

//go:linkname syncAwaitCleanups sync_test.runtime_blockUntilEmptyCleanupQueue
func syncAwaitCleanups(timeout int64) bool { return awaitCleanups(timeout) }

//go:linkname uniqueAwaitCleanups unique.runtime_blockUntilEmptyCleanupQueue
func uniqueAwaitCleanups(timeout int64) bool { return awaitCleanups(timeout) }

// onCollection has age called, with the lock held, at each full collection.
func onCollection(age func())

// weakly gives a function that finds target, an unsafe.Pointer, until it has been collected.
func weakly(target any) func() unsafe.Pointer

var gcPercent int32 = 100

func setGCPercent(percent int32) int32 {
	lock()
	previous := gcPercent
	gcPercent = max(percent, -1)
	unlock()
	return previous
}

// A Pinner only keeps objects alive: the address that Go code sees of one never changes.
type Pinner struct{ pinned []any }

func (p *Pinner) Pin(pointer any) { p.pinned = append(p.pinned, pointer) }
func (p *Pinner) Unpin()          { p.pinned = nil }
