//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"runtime"
	"strings"
	"unsafe"
)

// The CLR tells neither who started a thread nor where a running one is.

func hasOutsiders() bool { return false }

func stuckStack() string { return "" }

func isStandard(file string) bool {
	return strings.HasPrefix(file, runtime.GOROOT()) || strings.HasPrefix(file, "internal/")
}

// It cannot tell a global either, so the standard library's own locks are not varied.
func isOnHeap(unsafe.Pointer) bool { return false }

func attach() *link { return nil }

func siteOfBody(func()) uint32 { return 0 }

func (r *run) describeBackground() string { return "" }

func pause() {}

func ignoreStarts() {}

// Converted code is not instrumented by a compiler, so it has no asides.
type asides struct{}

func (r *run) hooks() weave.Scheduler                 { return r }
func (r *run) call(f func())                          { f() }
func (r *run) hide() bool                             { return false }
func (r *run) reveal(bool)                            {}
func (r *run) noticeLeftovers()                       {}
func (r *run) noteAtomicWrite(unsafe.Pointer, *usage) {}
func (r *run) resetAsides()                           {}
func (r *run) noteStepAccess(access)                  {}
func (r *run) synchroniseAside(unsafe.Pointer, bool)  {}
func (r *run) countAsides() int                       { return 0 }
func (r *run) dropAsidesFrom(int, bool) bool          { return true }
func (r *run) sharedAsides() ([]uint32, []string)     { return nil, nil }
