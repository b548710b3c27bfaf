//go:build heddle && !go1.27

package time

import "unsafe"

// syncTimer's result is only compared with nil.
func syncTimer(chan Time) unsafe.Pointer {
	if asynctimerchan.Value() == "1" {
		return nil
	}
	return unsafe.Pointer(asynctimerchan)
}
