//go:build heddle && go1.27

package time

import "unsafe"

// syncTimer's result is only compared with nil.
func syncTimer(chan Time) unsafe.Pointer { return unsafe.Pointer(&startNano) }
