//go:build heddle

package poll

import _ "unsafe"

func runtime_Semacquire(sema *uint32) { semacquire(sema, false, "semacquire") }

//go:linkname semacquire runtime.semacquire
func semacquire(count *uint32, first bool, reason string)

//go:linkname runtime_Semrelease runtime.semrelease
func runtime_Semrelease(sema *uint32)

// Only Windows cancels a wait.
func runtime_pollWaitCanceled(ctx uintptr, mode int) { panic("poll: wait cancelled") }
