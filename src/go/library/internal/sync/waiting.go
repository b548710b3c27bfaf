//go:build heddle

//heddle:drop runtime.go

package sync

import (
	_ "runtime"
	_ "unsafe"
)

func runtime_SemacquireMutex(s *uint32, lifo bool, skipframes int)
func runtime_Semrelease(s *uint32, handoff bool, skipframes int)
func runtime_canSpin(i int) bool
func runtime_doSpin()
func runtime_nanotime() int64

//go:linkname throw runtime.fatal
func throw(cause string)

//go:linkname fatal runtime.fatal
func fatal(cause string)
