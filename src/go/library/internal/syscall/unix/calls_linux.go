//go:build heddle

package unix

import "syscall"

func fcntl(fd, cmd, arg int32) (result, errno int32) {
	r, _, err := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), uintptr(cmd), uintptr(arg))
	return int32(r), int32(err)
}

// With no vDSO, GetRandom makes the system call.
func vgetrandom([]byte, uint32) (ret int, supported bool) { return 0, false }
