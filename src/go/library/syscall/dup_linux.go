//go:build heddle && !amd64

package syscall

// Newer ports have only dup3.
const sysDup2 = ^uintptr(0)
