//go:build heddle && unix

package net

import (
	"os"
	_ "unsafe"
)

//go:linkname newUnixFile os.net_newUnixFile
func newUnixFile(fd int, name string) *os.File
