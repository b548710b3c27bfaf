//go:build heddle

//heddle:remove runtime_entersyscall runtime_exitsyscall rawVforkSyscall

package syscall

import "unsafe"

// kernel makes the call, with each argument that came from a pointer pinned and turned into its real address.
// A struct that holds pointers is given in Go's layout.
func kernel(trap, a1, a2, a3, a4, a5, a6 uintptr) (result uintptr, err Errno)

func RawSyscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	switch trap {
	case SYS_MMAP:
		r1, err = mapMemory(a1, a2, a3, a4, a5, a6)
	case SYS_MUNMAP:
		r1, err = unmapMemory(a1, a2)
	case SYS_MREMAP:
		r1, err = remapMemory(a1, a2, a3, a4, a5)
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
