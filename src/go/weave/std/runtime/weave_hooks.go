//go:build heddle

package runtime

import "unsafe"

// Every change to this file rebuilds the whole standard library, so it only passes things on.

type WeaveCase struct{ Channel, Sent unsafe.Pointer }

type WeaveHooks struct {
	Go     func(f func())
	Yield  func()
	Count  func() int
	Sleep  func(duration int64)
	Select func(cases []WeaveCase, block bool) (index int, value unsafe.Pointer, closed bool)
	Close  func(channel unsafe.Pointer) bool
	Len    func(channel unsafe.Pointer) int
	Refuse func(reason string)

	MapOffset func(entries uint64) uint64
}

var Weave WeaveHooks

//go:nosplit
func inWeave() bool { return getg().inModel }

func WeaveInModel() bool { return getg().inModel }

func WeaveSetInModel(inModel bool) { getg().inModel = inModel }

//heddle:divert newproc
func weaveNewproc(fn *funcval) { Weave.Go(*(*func())(unsafe.Pointer(&fn))) }

//heddle:divert Gosched
func weaveGosched() { Weave.Yield() }

//heddle:divert NumGoroutine
func weaveNumGoroutine() int { return Weave.Count() }

//heddle:divert timeSleep
func weaveSleep(ns int64) { Weave.Sleep(ns) }

// A model's goroutines share one thread, as coroutines.
//
//heddle:divert LockOSThread UnlockOSThread
//go:nosplit
func weaveKeepThread() {}

// Maps take their seeds and their starting places from here.
//
//heddle:divert rand
//go:nosplit
func weaveRand() uint64 { return 1 << 63 }

//heddle:divert poll_runtime_pollWait
func weavePollWait(*pollDesc, int) int {
	Weave.Refuse("waits for real I/O")
	return pollErrNotPollable
}

// The runtime starts its own goroutines from whichever goroutine first needs them.

//heddle:divert gcStart
func weaveGCStart(trigger gcTrigger) {
	getg().inModel = false
	gcStart(trigger)
	getg().inModel = true
}

//heddle:divert createfing
func weaveCreateFinalizer() {
	getg().inModel = false
	createfing()
	getg().inModel = true
}

//heddle:divert createGs
func (q *cleanupQueue) weaveCreateGs() {
	getg().inModel = false
	q.createGs()
	getg().inModel = true
}

//heddle:divert sigenable
func weaveSigenable(sig uint32) {
	getg().inModel = false
	sigenable(sig)
	getg().inModel = true
}

//heddle:divert sigdisable
func weaveSigdisable(sig uint32) {
	getg().inModel = false
	sigdisable(sig)
	getg().inModel = true
}

// The value may be on a stack, which can move while its goroutine waits.
func weaveSendCase(c *hchan, value unsafe.Pointer) WeaveCase {
	if c == nil {
		return WeaveCase{Sent: unsafe.Pointer(&zerobase)}
	}
	box := mallocgc(c.elemtype.Size_, c.elemtype, true)
	typedmemmove(c.elemtype, box, value)
	return WeaveCase{unsafe.Pointer(c), box}
}

func weaveDeliver(c *hchan, to, value unsafe.Pointer, closed bool) {
	if to != nil && closed {
		typedmemclr(c.elemtype, to)
	} else if to != nil {
		typedmemmove(c.elemtype, to, value)
	}
}

func weaveOne(only WeaveCase, block bool) (int, unsafe.Pointer, bool) {
	cases := [1]WeaveCase{only}
	return Weave.Select((*[1]WeaveCase)(noescape(unsafe.Pointer(&cases)))[:], block)
}

//heddle:divert chansend
func weaveSend(c *hchan, value unsafe.Pointer, block bool, _ uintptr) bool {
	index, _, closed := weaveOne(weaveSendCase(c, value), block)
	if closed {
		panic(plainError("send on closed channel"))
	}
	return index == 0
}

//heddle:divert chanrecv
func weaveReceive(c *hchan, to unsafe.Pointer, block bool) (selected, received bool) {
	index, value, closed := weaveOne(WeaveCase{Channel: unsafe.Pointer(c)}, block)
	if index < 0 {
		return false, false
	}
	weaveDeliver(c, to, value, closed)
	return true, !closed
}

//heddle:divert selectgo
func weaveSelect(first *scase, _ *uint16, _ *uintptr, sends, receives int, block bool) (int, bool) {
	compiled := unsafe.Slice(first, sends+receives)
	// The compiler lists the receives backwards.
	place := func(i int) int {
		if i < sends {
			return i
		}
		return sends + len(compiled) - 1 - i
	}
	cases := make([]WeaveCase, len(compiled))
	for i, each := range compiled {
		if i < sends {
			cases[i] = weaveSendCase(each.c, each.elem)
		} else {
			cases[place(i)].Channel = unsafe.Pointer(each.c)
		}
	}
	index, value, closed := Weave.Select(cases, block)
	if index >= sends {
		index = place(index)
		weaveDeliver(compiled[index].c, compiled[index].elem, value, closed)
		return index, !closed
	}
	if closed {
		panic(plainError("send on closed channel"))
	}
	return index, false
}

//heddle:divert block
func weaveBlock() { Weave.Select(nil, true) }

//heddle:divert closechan
func weaveClose(c *hchan) {
	if c == nil {
		panic(plainError("close of nil channel"))
	}
	if !Weave.Close(unsafe.Pointer(c)) {
		panic(plainError("close of closed channel"))
	}
}

//heddle:divert chanlen
func weaveLen(c *hchan) int {
	if c == nil || c.timer != nil {
		return 0
	}
	return Weave.Len(unsafe.Pointer(c))
}

type WeaveChannel struct {
	Capacity                        int
	Buffered                        []unsafe.Pointer
	Closed, Signal, Outside, Shared bool
}

func WeaveReadChannel(channel unsafe.Pointer) WeaveChannel {
	c := (*hchan)(channel)
	state := WeaveChannel{
		Capacity: int(c.dataqsiz),
		Closed:   c.closed != 0,
		Signal:   c.elemsize == 0,
		Outside:  !c.inModel,
		Shared:   c.timer != nil || c.recvq.first != nil || c.sendq.first != nil,
	}
	for i := range c.qcount {
		state.Buffered = append(state.Buffered, weaveSendCase(c, chanbuf(c, (c.recvx+i)%c.dataqsiz)).Sent)
	}
	return state
}

func WeaveWriteChannel(channel unsafe.Pointer, buffered []unsafe.Pointer, closed bool) {
	c := (*hchan)(channel)
	for c.qcount > uint(len(buffered)) || c.qcount > 0 && c.closed == 0 {
		chanrecv(c, nil, false)
	}
	if c.closed != 0 {
		return
	}
	for _, value := range buffered {
		chansend(c, value, false, 0)
	}
	if closed {
		closechan(c)
	}
}

// A WeaveSlot holds one suspended coroutine. Switching to it leaves the caller there instead.
type WeaveSlot = coro

// WeaveNewCoroutine suspends a call of f, which must end in WeaveExit.
func WeaveNewCoroutine(f func(*WeaveSlot)) *WeaveSlot { return newcoro(f) }

func WeaveSwitch(slot *WeaveSlot) { coroswitch(slot) }

func WeaveExit(slot *WeaveSlot) { coroexit(slot) }
