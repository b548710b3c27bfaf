//go:build heddle

package os

import _ "unsafe"

var (
	Stdin  = standardFile(0, "/dev/stdin")
	Stdout = standardFile(1, "/dev/stdout")
	Stderr = standardFile(2, "/dev/stderr")
)

// standardFile does not ask the kernel about a host's descriptor, so that importing fmt makes no system call.
func standardFile(fd int, name string) *File {
	if hasHost() {
		return newFile(fd, name, kindNoPoll, false)
	}
	return NewFile(uintptr(fd), name)
}

//go:linkname hasHost runtime.hasHost
func hasHost() bool
