//go:build heddle

package weak

import "unsafe"

func runtime_registerWeakPointer(target unsafe.Pointer) unsafe.Pointer { return handleOf(target) }

// In an interface, the pointer reaches C# still telling a struct from the field that the CLR put first.
func handleOf(target any) unsafe.Pointer
