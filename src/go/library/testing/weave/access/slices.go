//go:build heddle

package access

import (
	"internal/heddle/weave"
	"unsafe"
)

func announceElements[E any](elements []E, op weave.Op, expression string) weave.Duty {
	if len(elements) == 0 || unsafe.Sizeof(elements[0]) == 0 || !weave.InModel() {
		return 0
	}
	size := weave.SizeOf(&elements[0]) * uintptr(len(elements))
	duty := weave.Current.Memory(unsafe.Pointer(&elements[0]), size, op, expression)
	if duty&weave.MustUndo != 0 {
		old := append([]E(nil), elements...)
		weave.Current.Undo(func() { copy(elements, old) })
	}
	return duty
}

func showElements[E any](elements []E, duty weave.Duty) {
	if duty&weave.MustShow != 0 {
		shown := elements
		weave.Current.Show(&shown, &shown)
	}
}

// SliceRead and SliceWritten stand for a use of every element by what follows at once.
func SliceRead[S ~[]E, E any](elements S, expression string) S {
	showElements(elements, announceElements(elements, weave.Read, expression))
	return elements
}

func SliceWritten[S ~[]E, E any](elements S, expression string) S {
	showElements(elements, announceElements(elements, weave.Write, expression))
	return elements
}

// PrefixRead does so for the first few.
func PrefixRead[S ~[]E, E any](elements S, count int, expression string) S {
	SliceRead(elements[:min(count, len(elements))], expression)
	return elements
}

// SliceExtended stands for an insertion, which is done in place if there is room.
func SliceExtended[S ~[]E, E any](elements S, expression string) S {
	if len(elements) == cap(elements) {
		return SliceRead(elements, expression)
	}
	SliceWritten(elements[:len(elements)+1], expression)
	return elements
}

// snapshot reads the elements in a step of their own.
func snapshot[E any](elements []E, expression string) []E {
	if !weave.InModel() {
		return elements
	}
	return append([]E(nil), SliceRead(elements, expression)...)
}

// A Target is a slice that append or copy is about to write to.
type Target[S ~[]E, E any] struct {
	elements   S
	expression string
}

func Slice[S ~[]E, E any](elements S, expression string) Target[S, E] {
	return Target[S, E]{elements, expression}
}

func (t Target[S, E]) Append(more ...E) S {
	length := len(t.elements)
	if len(more) > cap(t.elements)-length {
		return append(SliceRead(t.elements, t.expression), more...)
	}
	added := t.elements[length : length+len(more)]
	duty := announceElements(added, weave.Write, t.expression)
	copy(added, more)
	showElements(added, duty)
	return t.elements[:length+len(more)]
}

func (t Target[S, E]) AppendSlice(more []E, expression string) S {
	return t.Append(snapshot(more, expression)...)
}

func (t Target[S, E]) Copy(from []E, expression string) int {
	count := min(len(t.elements), len(from))
	from = snapshot(from[:count], expression)
	duty := announceElements(t.elements[:count], weave.Write, t.expression)
	copy(t.elements, from)
	showElements(t.elements[:count], duty)
	return count
}

func (t Target[S, E]) Clear() {
	duty := announceElements(t.elements, weave.Write, t.expression)
	clear(t.elements)
	showElements(t.elements, duty)
}

// A SliceCursor is a range statement.
type SliceCursor[E any] struct {
	Key        int
	Value      E
	elements   []E
	expression string
	reads      bool
}

// Range also gives zero values with which to declare the loop's variables.
func (t Target[S, E]) Range(reads bool) (cursor *SliceCursor[E], key int, value E) {
	return &SliceCursor[E]{Key: -1, elements: t.elements, expression: t.expression, reads: reads}, key, value
}

func (c *SliceCursor[E]) Next() bool {
	c.Key++
	if c.Key < len(c.elements) && c.reads {
		c.Value = Load(&c.elements[c.Key], c.expression)
	}
	return c.Key < len(c.elements)
}
