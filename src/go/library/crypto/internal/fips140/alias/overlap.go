//go:build heddle

package alias

import (
	"internal/abi"
	"unsafe"
)

// Go's own is right here too, but gives each buffer a lasting address, which is slow.
func AnyOverlap(x, y []byte) bool {
	return len(x) > 0 && len(y) > 0 &&
		abi.Overlap(unsafe.Pointer(&x[0]), unsafe.Pointer(&x[len(x)-1]), unsafe.Pointer(&y[0]), unsafe.Pointer(&y[len(y)-1]))
}
