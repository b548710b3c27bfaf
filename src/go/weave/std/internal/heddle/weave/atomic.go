//go:build heddle

package weave

import "unsafe"

// These make one step of an operation of sync/atomic, which real performs.

func AtomicLoad[T comparable](p *T, real func(*T) T) T {
	duty := beginAtomic(p, Load, nil)
	value := real(p)
	endAtomic(p, duty)
	return value
}

func AtomicStore[T comparable](p *T, value T, real func(*T, T)) {
	duty := beginAtomic(p, Store, nil)
	real(p, value)
	endAtomic(p, duty)
}

func AtomicCompareAndSwap[T comparable](p *T, old, value T, real func(*T, T, T) bool) bool {
	duty := beginAtomic(p, CompareAndSwap, func() bool { return *p == old })
	swapped := real(p, old, value)
	endAtomic(p, duty)
	return swapped
}

// AtomicUpdate is for Swap, Add, And and Or.
func AtomicUpdate[T comparable](op Op, p *T, operand T, real func(*T, T) T) T {
	var changes func() bool
	if op == Swap {
		// A spin lock swaps in the value that is there already.
		changes = func() bool { return *p != operand }
	}
	duty := beginAtomic(p, op, changes)
	result := real(p, operand)
	endAtomic(p, duty)
	return result
}

func beginAtomic[T any](p *T, op Op, changes func() bool) Duty {
	_ = *p
	duty := Current.Atomic(unsafe.Pointer(p), SizeOf(p), op, changes)
	if duty&MustUndo != 0 {
		Remember(p)
	}
	SetInModel(false)
	return duty
}

func endAtomic[T any](p *T, duty Duty) {
	SetInModel(true)
	if duty&MustShow != 0 {
		Current.Show(p, p)
	}
}

// Remember has *p put back before the next schedule.
func Remember[T any](p *T) {
	old := *p
	Current.Undo(func() { *p = old })
}
