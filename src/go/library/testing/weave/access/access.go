//go:build heddle

// Package access is what weave's instrumenter rewrites memory accesses into. It is not for
// use by hand. Outside a model each function does what the original expression did, and no more.
package access

import (
	"internal/heddle/weave"
	"runtime"
	"unsafe"
)

// Rewritten code may be in the scope of other things called bool, true and the like.
type (
	Bool  = bool
	Bytes = []byte
)

const Yes, No = true, false

// Files has a program counter in each instrumented file.
var Files []uintptr

// Instrumented is called once by each instrumented file.
//
//go:noinline
func Instrumented() bool {
	var caller [1]uintptr
	runtime.Callers(2, caller[:])
	Files = append(Files, caller[0])
	return true
}

func announce[T any](p *T, op weave.Op, expression string) weave.Duty {
	if p == nil || unsafe.Sizeof(*p) == 0 {
		return 0
	}
	duty := weave.Current.Memory(unsafe.Pointer(p), weave.SizeOf(p), op, expression)
	if duty&weave.MustUndo != 0 {
		weave.Remember(p)
	}
	return duty
}

func show[T any](p *T, duty weave.Duty) {
	if duty&weave.MustShow != 0 {
		weave.Current.Show(p, p)
	}
}

// Load reads *p within the step, so that no other goroutine comes between.
func Load[T any](p *T, expression string) T {
	if weave.InModel() {
		show(p, announce(p, weave.Read, expression))
	}
	return *p
}

// A Variable is about to be assigned to. Its type is fixed before the value's is looked at,
// so whatever could be assigned can be passed to Set, or be put in Next for Commit.
type Variable[T any] struct {
	Next       T
	p          *T
	expression string
}

func At[T any](p *T, expression string) Variable[T] {
	return Variable[T]{p: p, expression: expression}
}

func (v Variable[T]) Get() T { return Load(v.p, v.expression) }

func (v Variable[T]) Set(value T) {
	var duty weave.Duty
	if weave.InModel() {
		duty = announce(v.p, weave.Write, v.expression)
	}
	*v.p = value
	show(v.p, duty)
}

func (v Variable[T]) Commit() { v.Set(v.Next) }

// Written stands for a write that has just been done, or that code which is not instrumented
// is about to do.
func Written[T any](p *T, expression string) *T {
	if weave.InModel() {
		show(p, announce(p, weave.Write, expression))
	}
	return p
}

// Inspected stands for a read by code that is not instrumented.
func Inspected[T any](p *T, expression string) *T {
	if weave.InModel() {
		show(p, announce(p, weave.Read, expression))
	}
	return p
}

// Own names a mutex, an atomic or the like, and has it reset between schedules.
func Own[T any](p *T, expression string) *T {
	if weave.InModel() {
		weave.Current.Own(unsafe.Pointer(p), weave.SizeOf(p), expression, p)
	}
	return p
}

// Locker names what a sync.Locker stands for.
func Locker[L any](locker L, expression string) L {
	if weave.InModel() {
		weave.Current.Own(nil, 0, expression, locker)
	}
	return locker
}

// Channel names a channel.
func Channel[C any](channel C, expression string) C {
	if weave.InModel() {
		weave.Current.Own(weave.Identity(channel), 0, expression, channel)
	}
	return channel
}

func EnterLoop() {
	if weave.InModel() {
		weave.Current.EnterLoop()
	}
}

func Iterate(loop int, counts bool) bool {
	if weave.InModel() {
		weave.Current.Iterate(loop, counts)
	}
	return true
}
