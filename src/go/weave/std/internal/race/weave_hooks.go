//go:build heddle

package race

import (
	"internal/abi"
	"internal/runtime/sys"
	"unsafe"
)

// Maps, reflect and system calls tell Go's detector what they touch. In a shadow they tell these.

// WeaveIsOn says that accesses are being recorded, for whichever goroutine is in the model.
var WeaveIsOn bool

// The runtime, which imports this package, sets these.
var (
	WeaveSee       func(address, size, pc uintptr, writes bool)
	WeaveMapOffset func(entries uint64) uint64
)

func WeaveReadPC(p unsafe.Pointer, pc, _ uintptr) { WeaveSee(uintptr(p), 1, pc, false) }

func WeaveWritePC(p unsafe.Pointer, pc, _ uintptr) { WeaveSee(uintptr(p), 1, pc, true) }

func WeaveReadObjectPC(t *abi.Type, p unsafe.Pointer, pc, _ uintptr) {
	WeaveSee(uintptr(p), t.Size_, pc, false)
}

//go:noinline
func WeaveReadRange(p unsafe.Pointer, size int) {
	WeaveSee(uintptr(p), uintptr(size), sys.GetCallerPC(), false)
}

//go:noinline
func WeaveWriteRange(p unsafe.Pointer, size int) {
	WeaveSee(uintptr(p), uintptr(size), sys.GetCallerPC(), true)
}
