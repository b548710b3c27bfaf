//go:build heddle

package sync

import "unsafe"

// The CLR orders fields as it likes, so a node's header need not be at its start.

func (n *node[K, V]) entry() *entry[K, V] { return (*entry[K, V])(allocation(unsafe.Pointer(n))) }

func (n *node[K, V]) indirect() *indirect[K, V] {
	return (*indirect[K, V])(allocation(unsafe.Pointer(n)))
}

func allocation(inside unsafe.Pointer) unsafe.Pointer
