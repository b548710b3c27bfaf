//go:build heddle

package net

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// WeaveInOrder ranges over a server's connections. The order of a large map of pointers depends on
// their addresses, and a model needs the same in every run.
func WeaveInOrder[K comparable, V any](table map[K]V, connOf func(K) Conn) iter.Seq2[K, V] {
	if !inWeave() {
		return maps.All(table)
	}
	return func(yield func(K, V) bool) {
		byPort := func(a, b K) int { return cmp.Compare(weavePeerPort(connOf(a)), weavePeerPort(connOf(b))) }
		for _, key := range slices.SortedStableFunc(maps.Keys(table), byPort) {
			if value, isThere := table[key]; isThere && !yield(key, value) {
				return
			}
		}
	}
}

func weavePeerPort(c Conn) int {
	if secured, isTLS := c.(interface{ NetConn() Conn }); isTLS {
		c = secured.NetConn()
	}
	if plain, isTCP := c.(*TCPConn); isTCP && plain.fd.weave != nil {
		return plain.fd.raddr.(*TCPAddr).Port
	}
	return 0
}
