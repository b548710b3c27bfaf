//go:build heddle

package atomic

import (
	"internal/heddle/weave"
)

// The shadow GOROOT's compiler puts these in place of the functions that they are named after.
var (
	WeaveLoadInt32   = loader(LoadInt32)
	WeaveLoadInt64   = loader(LoadInt64)
	WeaveLoadUint32  = loader(LoadUint32)
	WeaveLoadUint64  = loader(LoadUint64)
	WeaveLoadUintptr = loader(LoadUintptr)
	WeaveLoadPointer = loader(LoadPointer)

	WeaveStoreInt32   = storer(StoreInt32)
	WeaveStoreInt64   = storer(StoreInt64)
	WeaveStoreUint32  = storer(StoreUint32)
	WeaveStoreUint64  = storer(StoreUint64)
	WeaveStoreUintptr = storer(StoreUintptr)
	WeaveStorePointer = storer(StorePointer)

	WeaveCompareAndSwapInt32   = comparer(CompareAndSwapInt32)
	WeaveCompareAndSwapInt64   = comparer(CompareAndSwapInt64)
	WeaveCompareAndSwapUint32  = comparer(CompareAndSwapUint32)
	WeaveCompareAndSwapUint64  = comparer(CompareAndSwapUint64)
	WeaveCompareAndSwapUintptr = comparer(CompareAndSwapUintptr)
	WeaveCompareAndSwapPointer = comparer(CompareAndSwapPointer)

	WeaveSwapInt32   = updater(weave.Swap, SwapInt32)
	WeaveSwapInt64   = updater(weave.Swap, SwapInt64)
	WeaveSwapUint32  = updater(weave.Swap, SwapUint32)
	WeaveSwapUint64  = updater(weave.Swap, SwapUint64)
	WeaveSwapUintptr = updater(weave.Swap, SwapUintptr)
	WeaveSwapPointer = updater(weave.Swap, SwapPointer)

	WeaveAddInt32   = updater(weave.Add, AddInt32)
	WeaveAddInt64   = updater(weave.Add, AddInt64)
	WeaveAddUint32  = updater(weave.Add, AddUint32)
	WeaveAddUint64  = updater(weave.Add, AddUint64)
	WeaveAddUintptr = updater(weave.Add, AddUintptr)

	WeaveAndInt32   = updater(weave.And, AndInt32)
	WeaveAndInt64   = updater(weave.And, AndInt64)
	WeaveAndUint32  = updater(weave.And, AndUint32)
	WeaveAndUint64  = updater(weave.And, AndUint64)
	WeaveAndUintptr = updater(weave.And, AndUintptr)

	WeaveOrInt32   = updater(weave.Or, OrInt32)
	WeaveOrInt64   = updater(weave.Or, OrInt64)
	WeaveOrUint32  = updater(weave.Or, OrUint32)
	WeaveOrUint64  = updater(weave.Or, OrUint64)
	WeaveOrUintptr = updater(weave.Or, OrUintptr)
)

func loader[T comparable](real func(*T) T) func(*T) T {
	return func(p *T) T { return load(p, real) }
}

func storer[T comparable](real func(*T, T)) func(*T, T) {
	return func(p *T, value T) { store(p, value, real) }
}

func comparer[T comparable](real func(*T, T, T) bool) func(*T, T, T) bool {
	return func(p *T, old, value T) bool { return compare(p, old, value, real) }
}

func updater[T comparable](op weave.Op, real func(*T, T) T) func(*T, T) T {
	return func(p *T, operand T) T { return update(op, p, operand, real) }
}
