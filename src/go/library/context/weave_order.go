//go:build heddle

package context

import (
	"internal/heddle/weave"
	"unsafe"
)

// Children are cancelled in the order of a map with pointers for keys, which would not repeat.

func (c *cancelCtx) weaveAdopt(child canceler) {
	if weave.InModel() {
		weave.Current.Stamp(unsafe.Pointer(c), child)
	}
}

func (c *cancelCtx) weaveChildren(yield func(canceler) bool) {
	var children []any
	for child := range c.children {
		if weave.InModel() {
			children = append(children, child)
		} else if !yield(child) {
			return
		}
	}
	if children == nil {
		return
	}
	for _, i := range weave.Current.Order(unsafe.Pointer(c), children) {
		if !yield(children[i].(canceler)) {
			return
		}
	}
}
