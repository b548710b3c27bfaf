//go:build heddle

package runtime

var maxProcs = NumCPU()

// GOMAXPROCS only keeps the number: the kernel schedules goroutines.
func GOMAXPROCS(n int) int {
	lock()
	previous := maxProcs
	if n > 0 {
		maxProcs = n
	}
	unlock()
	return previous
}

func SetDefaultGOMAXPROCS() { GOMAXPROCS(NumCPU()) }

// A goroutine never changes thread. One that ends while locked takes its thread with it.
func LockOSThread()
func UnlockOSThread()

func NumCgoCall() int64 { return 0 }

func Goexit()
func Gosched()
func NumCPU() int
func NumGoroutine() int

// lock and unlock guard short sections that never block. They nest.
func lock()
func unlock()

func semacquire(count *uint32, first bool, reason string)
func semrelease(count *uint32)

// No profile can be read, so these rates are only kept.
var (
	MemProfileRate       = 512 * 1024
	mutexProfileFraction int
)

func SetBlockProfileRate(rate int) {}

func SetMutexProfileFraction(rate int) int {
	previous := mutexProfileFraction
	if rate >= 0 {
		mutexProfileFraction = rate
	}
	return previous
}
