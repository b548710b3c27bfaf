//go:build heddle

//heddle:drop runtime.go runtime2.go

package sync

import "unsafe"

func runtime_Semacquire(s *uint32)
func runtime_SemacquireWaitGroup(s *uint32, synctestDurable bool)
func runtime_SemacquireRWMutexR(s *uint32, lifo bool, skipframes int)
func runtime_SemacquireRWMutex(s *uint32, lifo bool, skipframes int)
func runtime_Semrelease(s *uint32, handoff bool, skipframes int)

//go:linkname throw runtime.fatal
func throw(cause string)

//go:linkname fatal runtime.fatal
func fatal(cause string)

// A notifyList hands out numbered tickets, and wakes their holders in that order.
type notifyList struct {
	issued, notified uint32
	parked           unsafe.Pointer
}

func runtime_notifyListAdd(l *notifyList) uint32
func runtime_notifyListWait(l *notifyList, ticket uint32)
func runtime_notifyListNotifyOne(l *notifyList)
func runtime_notifyListNotifyAll(l *notifyList)
