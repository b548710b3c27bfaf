//go:build heddle && !go1.27

package time

import "unsafe"

// syncTimer's result is only compared with nil.
func syncTimer(chan Time) unsafe.Pointer {
	if setting := asynctimerchan.Value(); setting == "1" || setting == "2" {
		return nil
	}
	return unsafe.Pointer(asynctimerchan)
}
