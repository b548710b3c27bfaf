//go:build heddle

package slices

import (
	"internal/abi"
	"unsafe"
)

func overlaps[E any](a, b []E) bool {
	return len(a) > 0 && len(b) > 0 && unsafe.Sizeof(a[0]) > 0 &&
		abi.Overlap(unsafe.Pointer(&a[0]), unsafe.Pointer(&a[len(a)-1]), unsafe.Pointer(&b[0]), unsafe.Pointer(&b[len(b)-1]))
}
