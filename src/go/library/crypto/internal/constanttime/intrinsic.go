//go:build heddle

package constanttime

import "unsafe"

// The original is left to Go's compiler. Reading the byte keeps this free of branches too.
func boolToUint8(b bool) uint8 {
	return *(*uint8)(unsafe.Pointer(&b))
}
