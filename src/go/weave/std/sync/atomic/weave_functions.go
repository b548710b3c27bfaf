//go:build heddle

package atomic

import (
	"internal/heddle/weave"
)

// The compiler turns calls of functions with these names into single instructions, whatever
// their bodies are. It leaves variables alone.
var (
	LoadInt32   = loader(realLoadInt32)
	LoadInt64   = loader(realLoadInt64)
	LoadUint32  = loader(realLoadUint32)
	LoadUint64  = loader(realLoadUint64)
	LoadUintptr = loader(realLoadUintptr)
	LoadPointer = loader(realLoadPointer)

	StoreInt32   = storer(realStoreInt32)
	StoreInt64   = storer(realStoreInt64)
	StoreUint32  = storer(realStoreUint32)
	StoreUint64  = storer(realStoreUint64)
	StoreUintptr = storer(realStoreUintptr)
	StorePointer = storer(realStorePointer)

	CompareAndSwapInt32   = comparer(realCompareAndSwapInt32)
	CompareAndSwapInt64   = comparer(realCompareAndSwapInt64)
	CompareAndSwapUint32  = comparer(realCompareAndSwapUint32)
	CompareAndSwapUint64  = comparer(realCompareAndSwapUint64)
	CompareAndSwapUintptr = comparer(realCompareAndSwapUintptr)
	CompareAndSwapPointer = comparer(realCompareAndSwapPointer)

	SwapInt32   = updater(weave.Swap, realSwapInt32)
	SwapInt64   = updater(weave.Swap, realSwapInt64)
	SwapUint32  = updater(weave.Swap, realSwapUint32)
	SwapUint64  = updater(weave.Swap, realSwapUint64)
	SwapUintptr = updater(weave.Swap, realSwapUintptr)
	SwapPointer = updater(weave.Swap, realSwapPointer)

	AddInt32   = updater(weave.Add, realAddInt32)
	AddInt64   = updater(weave.Add, realAddInt64)
	AddUint32  = updater(weave.Add, realAddUint32)
	AddUint64  = updater(weave.Add, realAddUint64)
	AddUintptr = updater(weave.Add, realAddUintptr)

	AndInt32   = updater(weave.And, realAndInt32)
	AndInt64   = updater(weave.And, realAndInt64)
	AndUint32  = updater(weave.And, realAndUint32)
	AndUint64  = updater(weave.And, realAndUint64)
	AndUintptr = updater(weave.And, realAndUintptr)

	OrInt32   = updater(weave.Or, realOrInt32)
	OrInt64   = updater(weave.Or, realOrInt64)
	OrUint32  = updater(weave.Or, realOrUint32)
	OrUint64  = updater(weave.Or, realOrUint64)
	OrUintptr = updater(weave.Or, realOrUintptr)
)

func loader[T comparable](real func(*T) T) func(*T) T {
	return func(p *T) T {
		if weave.InModel() {
			return weave.AtomicLoad(p, real)
		}
		return real(p)
	}
}

func storer[T comparable](real func(*T, T)) func(*T, T) {
	return func(p *T, value T) {
		if weave.InModel() {
			weave.AtomicStore(p, value, real)
		} else {
			real(p, value)
		}
	}
}

func comparer[T comparable](real func(*T, T, T) bool) func(*T, T, T) bool {
	return func(p *T, old, value T) bool {
		if weave.InModel() {
			return weave.AtomicCompareAndSwap(p, old, value, real)
		}
		return real(p, old, value)
	}
}

func updater[T comparable](op weave.Op, real func(*T, T) T) func(*T, T) T {
	return func(p *T, operand T) T {
		if weave.InModel() {
			return weave.AtomicUpdate(op, p, operand, real)
		}
		return real(p, operand)
	}
}
