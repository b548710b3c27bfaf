//go:build heddle

//heddle:drop stubs.go
//heddle:remove ReadGCStats WriteHeapDump SetCrashOutput runtime_setCrashFD

package debug

import (
	"math"
	"runtime"
	"sync/atomic"
	_ "unsafe"
)

// These tune Go's runtime. The CLR is not tuned by them, so each is only kept for the next call to return.
var (
	maxStack     atomic.Int64
	maxThreads   atomic.Int64
	memoryLimit  atomic.Int64
	panicOnFault atomic.Bool
)

func init() {
	maxStack.Store(1_000_000_000)
	maxThreads.Store(10_000)
	memoryLimit.Store(math.MaxInt64)
}

func setMaxStack(bytes int) int     { return int(maxStack.Swap(int64(bytes))) }
func setMaxThreads(threads int) int { return int(maxThreads.Swap(int64(threads))) }
func setPanicOnFault(on bool) bool  { return panicOnFault.Swap(on) }

func setMemoryLimit(limit int64) int64 {
	if limit < 0 {
		return memoryLimit.Load()
	}
	return memoryLimit.Swap(limit)
}

//go:linkname setGCPercent runtime.setGCPercent
func setGCPercent(percent int32) int32

func freeOSMemory() { runtime.GC() }

// SetTraceback has nothing to choose: a crash prints the one stack that the CLR shows.
func SetTraceback(level string) {}

// An assembly carries no build information, which ReadBuildInfo reports.
func modinfo() string { return "" }
