//go:build heddle

package runtime

import (
	"internal/goarch"
	"internal/race"
	"internal/runtime/sys"
	"unsafe"
)

// A shadow's compiler instruments code as for Go's race detector, and these are what it calls.
// They must not move the stack: the caller may be holding a pointer into it as a uintptr.

const weaveBatch = 1024

type WeaveAccess struct {
	Pointer  unsafe.Pointer
	Size, PC uintptr
	Writes   bool
}

// A WeaveStack has the callers of an access, and then zeros.
type WeaveStack [16]uintptr

// WeaveWatch holds the latest accesses of the goroutine that has the turn.
var WeaveWatch struct {
	IsModelRunning bool // and not the scheduler
	Count          int
	Allocated      int // how many of WeaveAllocations are the schedule's
	Accesses       [weaveBatch]WeaveAccess
	Stacks         *[weaveBatch]WeaveStack // if they are wanted
	Drain          func()                  // empties Accesses, on the system stack
}

type WeaveAllocation struct{ Start, End uintptr }

// WeaveAllocations tells a schedule's own memory from older. What it has no room for is taken to be older.
var WeaveAllocations [1 << 20]WeaveAllocation

func weaveNoteAllocation(p unsafe.Pointer, size uintptr) {
	if watch := &WeaveWatch; getg().inModel && watch.Allocated < len(WeaveAllocations) {
		WeaveAllocations[watch.Allocated] = WeaveAllocation{uintptr(p), uintptr(p) + size}
		watch.Allocated++
	}
}

func init() {
	race.WeaveSee = weaveSee
	race.WeaveMapOffset = func(entries uint64) uint64 {
		if inWeave() && WeaveWatch.IsModelRunning {
			return Weave.MapOffset(entries)
		}
		return 0
	}
}

//go:nosplit
//go:yeswritebarrierrec
func weaveSee(address, size, pc uintptr, writes bool) {
	gp, watch := getg(), &WeaveWatch
	if !gp.inModel || size == 0 || address < minLegalPointer || address-gp.stack.lo < gp.stack.hi-gp.stack.lo {
		return
	}
	at := watch.Count & (weaveBatch - 1)
	watch.Accesses[at] = WeaveAccess{unsafe.Pointer(address), size, pc, writes}
	if watch.Stacks != nil {
		frame := getfp()
		for i := range watch.Stacks[at] {
			watch.Stacks[at][i] = 0
			if frame-gp.stack.lo < gp.stack.hi-gp.stack.lo {
				watch.Stacks[at][i] = *(*uintptr)(unsafe.Pointer(frame + goarch.PtrSize))
				frame = *(*uintptr)(unsafe.Pointer(frame))
			}
		}
	}
	if watch.Count++; watch.Count == weaveBatch {
		systemstack(weaveDrain)
	}
}

func WeaveIsOnHeap(p unsafe.Pointer) bool { return spanOfHeap(uintptr(p)) != nil }

func weaveDrain() { WeaveWatch.Drain() }

//go:nosplit
func racefuncenter(uintptr) {}

//go:nosplit
func racefuncexit() {}

// As in Go's detector, the first byte stands for a value that has no parts.
//
//go:nosplit
func raceread(address uintptr) {
	if race.WeaveIsOn {
		weaveSee(address, 1, sys.GetCallerPC(), false)
	}
}

//go:nosplit
func racewrite(address uintptr) {
	if race.WeaveIsOn {
		weaveSee(address, 1, sys.GetCallerPC(), true)
	}
}

//go:nosplit
func racereadrange(address, size uintptr) {
	if race.WeaveIsOn {
		weaveSee(address, size, sys.GetCallerPC(), false)
	}
}

//go:nosplit
func racewriterange(address, size uintptr) {
	if race.WeaveIsOn {
		weaveSee(address, size, sys.GetCallerPC(), true)
	}
}

// The runtime's own reports, of copy, append, conversions and maps, are renamed to these.

//go:nosplit
func weaveIsOn() bool { return race.WeaveIsOn }

//go:nosplit
func weave_readrangepc(p unsafe.Pointer, size, pc, _ uintptr) { weaveSee(uintptr(p), size, pc, false) }

//go:nosplit
func weave_writerangepc(p unsafe.Pointer, size, pc, _ uintptr) { weaveSee(uintptr(p), size, pc, true) }

func weave_readpc(p unsafe.Pointer, pc, _ uintptr) { weaveSee(uintptr(p), 1, pc, false) }

func weave_writepc(p unsafe.Pointer, pc, _ uintptr) { weaveSee(uintptr(p), 1, pc, true) }

func weave_ReadObjectPC(t *_type, p unsafe.Pointer, pc, _ uintptr) {
	weaveSee(uintptr(p), t.Size_, pc, false)
}

func weave_WriteObjectPC(t *_type, p unsafe.Pointer, pc, _ uintptr) {
	weaveSee(uintptr(p), t.Size_, pc, true)
}
