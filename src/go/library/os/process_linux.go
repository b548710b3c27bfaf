//go:build heddle

package os

import _ "unsafe"

//go:linkname runtime_args runtime.arguments
func runtime_args() []string

// Go flushes coverage and race reports here.
func runtime_beforeExit(int) {}

func executable() (string, error) { return programPath(), nil }

func programPath() string
func sigpipe()

// A child's descriptor comes from pidfd_open, which the caller has just tried.
func checkClonePidfd() error { return nil }

// Only Android needs these.
func ignoreSIGSYS()  {}
func restoreSIGSYS() {}
