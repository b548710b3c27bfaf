//go:build heddle

package pprof

import "unsafe"

// Only a profile reads a goroutine's labels, and none can be taken. A context keeps its own.
func runtime_setProfLabel(unsafe.Pointer) {}
