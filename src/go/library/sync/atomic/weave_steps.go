//go:build heddle

package atomic

import (
	"internal/heddle/weave"
	"unsafe"
)

// In a model, these make a step of the operation that real performs.

func load[T comparable](p *T, real func(*T) T) T {
	if !weave.InModel() {
		return real(p)
	}
	duty := begin(p, weave.Load, nil)
	value := real(p)
	end(p, duty)
	return value
}

func store[T comparable](p *T, value T, real func(*T, T)) {
	var duty weave.Duty
	if weave.InModel() {
		duty = begin(p, weave.Store, nil)
	}
	real(p, value)
	end(p, duty)
}

func compare[T comparable](p *T, old, value T, real func(*T, T, T) bool) bool {
	var duty weave.Duty
	if weave.InModel() {
		duty = begin(p, weave.CompareAndSwap, holds(p, old, true))
	}
	swapped := real(p, old, value)
	end(p, duty)
	return swapped
}

func update[T comparable](op weave.Op, p *T, operand T, real func(*T, T) T) T {
	var duty weave.Duty
	if weave.InModel() && op == weave.Swap {
		// A spin lock swaps in the value that is there already.
		duty = begin(p, op, holds(p, operand, false))
	} else if weave.InModel() {
		duty = begin(p, op, nil)
	}
	result := real(p, operand)
	end(p, duty)
	return result
}

func holds[T comparable](p *T, value T, wanted bool) func() bool {
	return func() bool { return (*p == value) == wanted }
}

func begin[T any](p *T, op weave.Op, changes func() bool) weave.Duty {
	if p == nil {
		return 0
	}
	duty := weave.Current.Atomic(unsafe.Pointer(p), weave.SizeOf(p), op, changes)
	if duty&weave.MustUndo != 0 {
		weave.Remember(p)
	}
	return duty
}

func end[T any](p *T, duty weave.Duty) {
	if duty&weave.MustShow != 0 {
		weave.Current.Show(p, p)
	}
}
