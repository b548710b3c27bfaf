//go:build heddle

//heddle:remove runtime_entersyscall runtime_exitsyscall rawVforkSyscall

package syscall

import "unsafe"

// kernel makes the call, with each argument that came from a pointer pinned and turned into its real address.
func kernel(trap, a1, a2, a3, a4, a5, a6 uintptr) (result uintptr, err Errno)

func RawSyscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	switch trap {
	case SYS_READV, SYS_WRITEV, SYS_PREADV, SYS_PWRITEV, SYS_VMSPLICE:
		r1, err = callWithVectors(trap, a1, a2, a3, a4, a5, a6)
	case SYS_SENDMSG, SYS_RECVMSG:
		r1, err = callWithMessage(trap, a1, (*Msghdr)(unsafe.Pointer(a2)), a3)
	default:
		if takenByHost(trap, a1, a2, a3) {
			return a3, 0, 0
		}
		r1, err = kernel(trap, a1, a2, a3, a4, a5, a6)
		for err == EAGAIN && awaitStandard(trap, a1) {
			r1, err = kernel(trap, a1, a2, a3, a4, a5, a6)
		}
	}
	return r1, 0, err
}

func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return RawSyscall6(trap, a1, a2, a3, 0, 0, 0)
}

func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	return RawSyscall6(trap, a1, a2, a3, a4, a5, a6)
}

func rawSyscallNoError(trap, a1, a2, a3 uintptr) (r1, r2 uintptr) {
	r1, _ = kernel(trap, a1, a2, a3, 0, 0, 0)
	return r1, 0
}

func gettimeofday(tv *Timeval) Errno {
	_, err := kernel(SYS_GETTIMEOFDAY, uintptr(unsafe.Pointer(tv)), 0, 0, 0, 0, 0)
	return err
}

func runtime_doAllThreadsSyscall(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, err uintptr) {
	unsupported("a system call on all threads, such as Setuid")
	return
}

func cgocaller(unsafe.Pointer, ...uintptr) uintptr { panic("syscall: cgo is off") }

// A slice has to lie in an object, so a mapping is laid over the inside of an array that never moves.
var mapper = &mmapper{active: map[*byte][]byte{}, mmap: mapOverArray, munmap: restoreArray}

func mapOverArray(_, length uintptr, prot, flags, fd int, offset int64) (uintptr, error) {
	pages := reservePages(length)
	if _, err := mmap(uintptr(pages), length, prot, flags|MAP_FIXED, fd, offset); err != nil {
		restoreArray(uintptr(pages), length)
		return 0, err
	}
	return uintptr(pages), nil
}

func restoreArray(pages, length uintptr) error {
	_, err := mmap(pages, length, PROT_READ|PROT_WRITE, MAP_PRIVATE|MAP_ANON|MAP_FIXED, -1, 0)
	return err
}

func reservePages(length uintptr) unsafe.Pointer
