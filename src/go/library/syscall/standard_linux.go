//go:build heddle

package syscall

import "unsafe"

// replaced marks the standard descriptors that the program has closed or duplicated over.
var replaced [3]bool

// takenByHost watches the calls on standard descriptors, and reports whether the test host took a write.
func takenByHost(trap, a1, a2, a3 uintptr) bool {
	switch trap {
	case SYS_WRITE:
		return (a1 == 1 || a1 == 2) && !replaced[a1] && divert(a1, a2, a3)
	case SYS_CLOSE:
		letGo(a1)
	case SYS_DUP3, sysDup2:
		letGo(a2)
	}
	return false
}

func divert(fd, data, length uintptr) bool

// awaitStandard waits for a standard descriptor of a host, which package os takes to be a blocking one.
func awaitStandard(trap, fd uintptr) bool {
	if fd > 2 || replaced[fd] || trap != SYS_READ && trap != SYS_WRITE || !hasHost() {
		return false
	}
	const readable, writable = 1, 4
	wanted := &struct {
		fd             int32
		events, result int16
	}{fd: int32(fd), events: readable}
	if trap == SYS_WRITE {
		wanted.events = writable
	}
	_, err := kernel(SYS_PPOLL, uintptr(unsafe.Pointer(wanted)), 1, 0, 0, 0, 0)
	return err == 0 || err == EINTR
}

// letGo gives up the copy of a standard descriptor that the CLR made at start, which would keep a pipe open.
// That is the first descriptor for the same file that was not inherited.
func letGo(fd uintptr) {
	var wanted, other Stat_t
	if fd > 2 || replaced[fd] || Fstat(int(fd), &wanted) != nil {
		return
	}
	replaced[fd] = true
	const searched = 64
	for copied := 3; copied < searched; copied++ {
		if flags, _ := fcntl(copied, F_GETFD, 0); flags == FD_CLOEXEC && Fstat(copied, &other) == nil && other.Dev == wanted.Dev && other.Ino == wanted.Ino {
			if null, err := Open("/dev/null", O_RDWR|O_CLOEXEC, 0); err == nil {
				Dup3(null, copied, O_CLOEXEC)
				Close(null)
			}
			return
		}
	}
}
