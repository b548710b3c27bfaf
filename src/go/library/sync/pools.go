//go:build heddle

//heddle:remove Pool.pinSlow indexLocal poolRaceHash runtime_LoadAcquintptr runtime_StoreReluintptr allPoolsMu oldPools dequeueNil

package sync

import "unsafe"

// Go gives a Pool one cache for each processor. Here it has one in all, and pinning takes a lock.

func (p *Pool) pin() (*poolLocal, int) {
	if p == nil {
		panic("nil Pool")
	}
	runtime_procPin()
	if p.local == nil {
		p.local = unsafe.Pointer(new(poolLocal))
		if p.victim == nil {
			allPools = append(allPools, weakly(unsafe.Pointer(p)))
		}
	}
	return (*poolLocal)(p.local), 0
}

// allPools has those with a cache. Full collections are rarer than Go's, so it must not keep a dead pool's values alive.
var allPools []func() unsafe.Pointer

func poolCleanup() {
	var kept []func() unsafe.Pointer
	for _, find := range allPools {
		if p := (*Pool)(find()); p != nil {
			if p.victim, p.local = p.local, nil; p.victim != nil {
				kept = append(kept, find)
			}
		}
	}
	allPools = kept
}

func (p *Pool) getSlow(int) (x any) {
	if aged := (*poolLocal)(p.victim); aged != nil {
		if x, aged.private = aged.private, nil; x == nil {
			x, _ = aged.shared.popTail()
		}
	}
	return x
}

func runtime_procPin() int {
	lock()
	return 0
}

//go:linkname lock runtime.lock
func lock()

//go:linkname runtime_procUnpin runtime.unlock
func runtime_procUnpin()

//go:linkname runtime_registerPoolCleanup runtime.onCollection
func runtime_registerPoolCleanup(cleanup func())

//go:linkname weakly runtime.weakly
func weakly(target any) func() unsafe.Pointer

// Only the race detector asks for these.
func runtime_randn(uint32) uint32     { panic("sync: no race detector") }
func poolRaceAddr(any) unsafe.Pointer { panic("sync: no race detector") }

// Go's ring writes the words of an interface one at a time. This one holds the same lock.

type eface struct{ value any }

func (d *poolDequeue) pushHead(val any) bool {
	lock()
	head, tail := d.unpack(d.headTail.Load())
	fits := int(head-tail) < len(d.vals)
	if fits {
		d.vals[int(head)%len(d.vals)].value = val
		d.headTail.Store(d.pack(head+1, tail))
	}
	runtime_procUnpin()
	return fits
}

func (d *poolDequeue) popHead() (any, bool) { return d.pop(1, 0) }
func (d *poolDequeue) popTail() (any, bool) { return d.pop(0, 1) }

func (d *poolDequeue) pop(fromHead, fromTail uint32) (val any, ok bool) {
	lock()
	if head, tail := d.unpack(d.headTail.Load()); head != tail {
		slot := &d.vals[int((head-1)*fromHead+tail*fromTail)%len(d.vals)]
		val, ok, slot.value = slot.value, true, nil
		d.headTail.Store(d.pack(head-fromHead, tail+fromTail))
	}
	runtime_procUnpin()
	return val, ok
}
