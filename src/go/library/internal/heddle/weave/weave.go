//go:build heddle

// Package weave is where the standard library hands its operations to weave's scheduler.
// It lies below sync and sync/atomic, so the scheduler itself is in another package.
package weave

import "unsafe"

// Current runs the model. A process has one at a time, and only goroutines for which InModel
// is true may use it.
var Current Scheduler

// IsOrdinary says that the model is a whole test, which was not written to be run many times.
var IsOrdinary bool

func RefuseIfOrdinary(reason string) {
	if IsOrdinary {
		Current.Refuse(reason)
	}
}

// An Op is an operation on memory or on a synchronising object. Seeds depend on the numbers.
type Op uint8

const (
	Read Op = iota
	Write
	Load
	Store
	Swap
	CompareAndSwap
	Add
	And
	Or
	Delete
	Lock
	TryLock
	Unlock
	RLock
	TryRLock
	RUnlock
	Wait
	Signal
	Broadcast
	Get
	Put
	OpCount
)

// A Duty is what the caller of a hook still has to do once it has its turn.
type Duty uint8

const (
	MustUndo Duty = 1 << iota // pass Undo a function that takes the change back
	MustShow                  // pass Show the value, for the trace
)

// A Case is one way for a channel operation to go. Channels and values are opaque.
type Case struct {
	Channel unsafe.Pointer
	Sent    unsafe.Pointer // a copy of the value, or nil to receive
}

// Selected is the end of a channel operation.
type Selected struct {
	Index  int            // -1 for the default
	Value  unsafe.Pointer // received
	Closed bool
}

// Channel is the state of a real channel.
type Channel struct {
	Capacity int
	Buffered []unsafe.Pointer
	Closed   bool
	Signal   bool // its elements have no size
	Outside  bool // it was not made in a model
	Shared   bool // a real timer feeds it, or a goroutine outside the model waits on it
}

type Mutex interface {
	Lock()
	TryLock() bool
	Unlock()
}

type RWMutex interface {
	Mutex
	RLock()
	TryRLock() bool
	RUnlock()
}

type Locker interface {
	Lock()
	Unlock()
}

type WaitGroup interface {
	Count() int
	Add(delta int)
	Wait()
}

type Once interface {
	Do(f func())
	Done() bool
	SetDone(done bool)
	// Mark is a word for the scheduler's own use while the Once is done.
	Mark() *uint32
}

// A Timer describes a virtual timer, which has either Func or the other two.
type Timer struct {
	Func    func()
	Channel unsafe.Pointer
	Tick    func(now int64) unsafe.Pointer
}

// Scheduler takes the operations of a model's goroutines. Most calls first wait for their turn.
type Scheduler interface {
	Go(f func())
	Yield()
	Count() int             // of goroutines
	Random(n uint64) uint64 // below n; any value if n is 0

	// Select takes the sends first, then the receives, each in the order of the source.
	Select(cases []Case, block bool) Selected
	Close(channel unsafe.Pointer) (wasOpen bool)
	Len(channel unsafe.Pointer) int

	Mutex(p unsafe.Pointer, real Mutex, op Op) (acquired bool)
	WaitGroup(p unsafe.Pointer, real WaitGroup, op Op, delta int)
	Once(p unsafe.Pointer, real Once, f func())
	Cond(p unsafe.Pointer, locker Locker, op Op)
	Pool(p unsafe.Pointer, op Op, item any) any
	SyncMap(p unsafe.Pointer, op Op) Duty
	// Atomic calls changes, unless it is nil, to learn whether the operation would write.
	Atomic(p unsafe.Pointer, size uintptr, op Op, changes func() bool) Duty

	Memory(p unsafe.Pointer, size uintptr, op Op, expression string) Duty
	Map(p unsafe.Pointer, op Op, expression string) Duty
	// Own says that instrumented code is about to use a synchronising object or a channel.
	Own(p unsafe.Pointer, size uintptr, expression string, typed any)
	Undo(restore func())
	// Show takes pointers to the value of the step and to that of its whole object.
	Show(value, object any)
	// Stamp notes a new key of a map, for Order.
	Stamp(table unsafe.Pointer, key any)
	// Order sorts keys in a way that depends on neither hashes nor addresses.
	// Other orders are then a choice of the search.
	Order(table unsafe.Pointer, keys []any) (indexes []int)
	// MapOffset is where a range starts that does not ask for an Order.
	MapOffset(entries uint64) uint64
	// UseFiles is also for the environment. Only data orders its writer before its reader.
	UseFiles(writes, isData bool)
	// Network returns the schedule's network, which the first call makes.
	Network(create func() any) any
	EnterLoop()
	// Iterate begins a turn of a loop that keeps no state of its own, but perhaps a count.
	Iterate(loop int, counts bool)

	Now() int64
	Sleep(duration int64)
	StartTimer(p unsafe.Pointer, timer Timer, duration, period int64)
	// ResetTimer stops the timer, and starts it again if restart is set.
	ResetTimer(p unsafe.Pointer, restart bool, duration, period int64) (wasActive, isVirtual bool)

	WantsLog() bool
	Log(text string)
	Fail()
	Failed() bool
	Skip()
	Cleanup(f func())
	// Context returns the schedule's context, which the first call makes.
	Context(create func() (context any, cancel func())) any
	// Refuse ends the search, because the test does something that weave cannot model.
	Refuse(reason string)
}

// Outside calls f with the hooks off.
func Outside(f func()) {
	defer SetInModel(InModel())
	SetInModel(false)
	f()
}

// Remember has *p put back before the next schedule. Its read is not the model's.
//
//go:norace
func Remember[T any](p *T) {
	old := *p
	Current.Undo(func() { *p = old })
}
