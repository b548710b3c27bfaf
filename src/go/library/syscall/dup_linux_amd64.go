//go:build heddle

package syscall

const sysDup2 = SYS_DUP2
