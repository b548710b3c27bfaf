//go:build heddle

package testpty

import (
	"os"
	"strconv"
	"syscall"
	"unsafe"
)

// Go's own needs cgo on Linux.
func open() (*os.File, string, error) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil, "", ptyError("posix_openpt", err)
	}
	var locked, number uint32
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), syscall.TIOCSPTLCK, uintptr(unsafe.Pointer(&locked)))
	if errno == 0 {
		_, _, errno = syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), syscall.TIOCGPTN, uintptr(unsafe.Pointer(&number)))
	}
	if errno != 0 {
		master.Close()
		return nil, "", ptyError("ioctl", errno)
	}
	return master, "/dev/pts/" + strconv.Itoa(int(number)), nil
}
