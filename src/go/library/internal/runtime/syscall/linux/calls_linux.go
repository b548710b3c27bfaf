//go:build heddle

package linux

import "syscall"

func Syscall6(num, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, errno uintptr) {
	r1, r2, err := syscall.RawSyscall6(num, a1, a2, a3, a4, a5, a6)
	return r1, r2, uintptr(err)
}
