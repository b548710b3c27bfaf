//go:build heddle

package atomic

import (
	"internal/heddle/weave"
	"unsafe"
)

// Each operation is a step in a model, and its companion does the work.

func LoadInt32(addr *int32) int32       { return load(addr, realLoadInt32) }
func StoreInt32(addr *int32, val int32) { store(addr, val, realStoreInt32) }
func CompareAndSwapInt32(addr *int32, old, new int32) bool {
	return compare(addr, old, new, realCompareAndSwapInt32)
}
func SwapInt32(addr *int32, new int32) int32  { return update(weave.Swap, addr, new, realSwapInt32) }
func AddInt32(addr *int32, delta int32) int32 { return update(weave.Add, addr, delta, realAddInt32) }
func AndInt32(addr *int32, mask int32) int32  { return update(weave.And, addr, mask, realAndInt32) }
func OrInt32(addr *int32, mask int32) int32   { return update(weave.Or, addr, mask, realOrInt32) }

func LoadInt64(addr *int64) int64       { return load(addr, realLoadInt64) }
func StoreInt64(addr *int64, val int64) { store(addr, val, realStoreInt64) }
func CompareAndSwapInt64(addr *int64, old, new int64) bool {
	return compare(addr, old, new, realCompareAndSwapInt64)
}
func SwapInt64(addr *int64, new int64) int64  { return update(weave.Swap, addr, new, realSwapInt64) }
func AddInt64(addr *int64, delta int64) int64 { return update(weave.Add, addr, delta, realAddInt64) }
func AndInt64(addr *int64, mask int64) int64  { return update(weave.And, addr, mask, realAndInt64) }
func OrInt64(addr *int64, mask int64) int64   { return update(weave.Or, addr, mask, realOrInt64) }

func LoadUint32(addr *uint32) uint32       { return load(addr, realLoadUint32) }
func StoreUint32(addr *uint32, val uint32) { store(addr, val, realStoreUint32) }
func CompareAndSwapUint32(addr *uint32, old, new uint32) bool {
	return compare(addr, old, new, realCompareAndSwapUint32)
}
func SwapUint32(addr *uint32, new uint32) uint32 {
	return update(weave.Swap, addr, new, realSwapUint32)
}
func AddUint32(addr *uint32, delta uint32) uint32 {
	return update(weave.Add, addr, delta, realAddUint32)
}
func AndUint32(addr *uint32, mask uint32) uint32 { return update(weave.And, addr, mask, realAndUint32) }
func OrUint32(addr *uint32, mask uint32) uint32  { return update(weave.Or, addr, mask, realOrUint32) }

func LoadUint64(addr *uint64) uint64       { return load(addr, realLoadUint64) }
func StoreUint64(addr *uint64, val uint64) { store(addr, val, realStoreUint64) }
func CompareAndSwapUint64(addr *uint64, old, new uint64) bool {
	return compare(addr, old, new, realCompareAndSwapUint64)
}
func SwapUint64(addr *uint64, new uint64) uint64 {
	return update(weave.Swap, addr, new, realSwapUint64)
}
func AddUint64(addr *uint64, delta uint64) uint64 {
	return update(weave.Add, addr, delta, realAddUint64)
}
func AndUint64(addr *uint64, mask uint64) uint64 { return update(weave.And, addr, mask, realAndUint64) }
func OrUint64(addr *uint64, mask uint64) uint64  { return update(weave.Or, addr, mask, realOrUint64) }

func LoadUintptr(addr *uintptr) uintptr       { return load(addr, realLoadUintptr) }
func StoreUintptr(addr *uintptr, val uintptr) { store(addr, val, realStoreUintptr) }
func CompareAndSwapUintptr(addr *uintptr, old, new uintptr) bool {
	return compare(addr, old, new, realCompareAndSwapUintptr)
}
func SwapUintptr(addr *uintptr, new uintptr) uintptr {
	return update(weave.Swap, addr, new, realSwapUintptr)
}
func AddUintptr(addr *uintptr, delta uintptr) uintptr {
	return update(weave.Add, addr, delta, realAddUintptr)
}
func AndUintptr(addr *uintptr, mask uintptr) uintptr {
	return update(weave.And, addr, mask, realAndUintptr)
}
func OrUintptr(addr *uintptr, mask uintptr) uintptr {
	return update(weave.Or, addr, mask, realOrUintptr)
}

func LoadPointer(addr *unsafe.Pointer) unsafe.Pointer       { return load(addr, realLoadPointer) }
func StorePointer(addr *unsafe.Pointer, val unsafe.Pointer) { store(addr, val, realStorePointer) }
func CompareAndSwapPointer(addr *unsafe.Pointer, old, new unsafe.Pointer) bool {
	return compare(addr, old, new, realCompareAndSwapPointer)
}
func SwapPointer(addr *unsafe.Pointer, new unsafe.Pointer) unsafe.Pointer {
	return update(weave.Swap, addr, new, realSwapPointer)
}

func realLoadInt32(addr *int32) int32
func realStoreInt32(addr *int32, val int32)
func realCompareAndSwapInt32(addr *int32, old, new int32) bool
func realSwapInt32(addr *int32, new int32) int32
func realAddInt32(addr *int32, delta int32) int32
func realAndInt32(addr *int32, mask int32) int32
func realOrInt32(addr *int32, mask int32) int32

func realLoadInt64(addr *int64) int64
func realStoreInt64(addr *int64, val int64)
func realCompareAndSwapInt64(addr *int64, old, new int64) bool
func realSwapInt64(addr *int64, new int64) int64
func realAddInt64(addr *int64, delta int64) int64
func realAndInt64(addr *int64, mask int64) int64
func realOrInt64(addr *int64, mask int64) int64

func realLoadUint32(addr *uint32) uint32
func realStoreUint32(addr *uint32, val uint32)
func realCompareAndSwapUint32(addr *uint32, old, new uint32) bool
func realSwapUint32(addr *uint32, new uint32) uint32
func realAddUint32(addr *uint32, delta uint32) uint32
func realAndUint32(addr *uint32, mask uint32) uint32
func realOrUint32(addr *uint32, mask uint32) uint32

func realLoadUint64(addr *uint64) uint64
func realStoreUint64(addr *uint64, val uint64)
func realCompareAndSwapUint64(addr *uint64, old, new uint64) bool
func realSwapUint64(addr *uint64, new uint64) uint64
func realAddUint64(addr *uint64, delta uint64) uint64
func realAndUint64(addr *uint64, mask uint64) uint64
func realOrUint64(addr *uint64, mask uint64) uint64

func realLoadUintptr(addr *uintptr) uintptr
func realStoreUintptr(addr *uintptr, val uintptr)
func realCompareAndSwapUintptr(addr *uintptr, old, new uintptr) bool
func realSwapUintptr(addr *uintptr, new uintptr) uintptr
func realAddUintptr(addr *uintptr, delta uintptr) uintptr
func realAndUintptr(addr *uintptr, mask uintptr) uintptr
func realOrUintptr(addr *uintptr, mask uintptr) uintptr

func realLoadPointer(addr *unsafe.Pointer) unsafe.Pointer
func realStorePointer(addr *unsafe.Pointer, val unsafe.Pointer)
func realCompareAndSwapPointer(addr *unsafe.Pointer, old, new unsafe.Pointer) bool
func realSwapPointer(addr *unsafe.Pointer, new unsafe.Pointer) unsafe.Pointer
