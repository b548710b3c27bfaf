//go:build heddle

package scheduler

import "internal/heddle/weave"

// The operations that only the scheduler names. Seeds depend on the numbers.
const (
	opGo = weave.OpCount + iota
	opYield
	opSpin
	opRandom
	opJoin
	opSettle
	opSend
	opReceive
	opSelect
	opClose
	opLen
	opOnce
	opOnceDone
	opSleep
	opNow
	opTimer
	opStop
	opReset
	opFire
	opTick
	opOrder
	opArrive
	opCount
)

var opNames = [opCount]string{
	weave.Read: "read", weave.Write: "write", weave.Load: "load", weave.Store: "store", weave.Swap: "swap",
	weave.CompareAndSwap: "cas", weave.Add: "add", weave.And: "and", weave.Or: "or", weave.Delete: "delete",
	weave.Lock: "lock", weave.TryLock: "trylock", weave.Unlock: "unlock", weave.RLock: "rlock",
	weave.TryRLock: "tryrlock", weave.RUnlock: "runlock", weave.Wait: "wait", weave.Signal: "signal",
	weave.Broadcast: "broadcast", weave.Get: "get", weave.Put: "put",
	opGo: "go", opYield: "yield", opSpin: "spin", opRandom: "random", opJoin: "join", opSettle: "settle",
	opSend: "send", opReceive: "receive", opSelect: "select", opClose: "close", opLen: "len",
	opOnce: "once", opOnceDone: "oncedone", opSleep: "sleep", opNow: "now", opTimer: "timer",
	opStop: "stop", opReset: "reset", opFire: "fire", opTick: "tick", opOrder: "order", opArrive: "arrive",
}

type operation struct {
	op         weave.Op
	block      bool   // a channel operation has no default
	access     access // all of its footprint, unless it has an object or cases
	object     object
	expression string
	changes    func() bool
	amount     int64 // a WaitGroup's delta, a duration, or the number of random values
}

// An access is a range of memory, or a cell: a made-up address for part of an object's state.
// Two steps commute unless they have overlapping accesses, and one of those writes.
type access struct {
	address uint64
	size    uint32
	mode    mode
}

// A mode has the bits of src/weave/execution.h.
type mode uint32

const (
	writes   mode = 1 << iota
	plain         // ordinary memory, which can race
	atomic        // can race with plain memory only
	acquires      // synchronises with the cell's last release
	releases
	blocks // it is only possible while the lock is free, or the counter is zero
	held   // the lock was not free before it, or the counter too low
	counts // the cell is a counter, and size is added to it
)

const (
	firstCell = 1 << 63
	clockCell = firstCell
)

func (a access) overlaps(b access) bool {
	if a.address >= firstCell || b.address >= firstCell {
		return a.address == b.address
	}
	return a.address < b.address+uint64(b.size) && b.address < a.address+uint64(a.size)
}

func (op *operation) hasCases() bool { return op.op >= opSend && op.op <= opSelect }

// enabled reports whether g can take a step while others can too.
func (r *run) enabled(g *goroutine) bool {
	if g.state != pending {
		return false
	}
	switch g.next.op {
	case weave.Lock, weave.RLock, opOnce:
		return !g.next.object.(*lock).taken
	case weave.Wait:
		group, isGroup := g.next.object.(*group)
		return !isGroup || group.count == 0
	case opJoin, opSettle, opSpin:
		return false
	case opTick:
		_, canStall := r.nextStall()
		return canStall || r.script.flags&eagerTimers != 0 && r.canTick()
	}
	return true
}

// footprint appends what g's next step would touch if it were taken now, whichever way it goes.
func (r *run) footprint(g *goroutine, out []access) []access {
	switch next := &g.next; {
	case next.access.size != 0:
		out = append(out, next.access)
		if next.changes != nil && !next.changes() {
			out[len(out)-1].mode &^= writes | releases
		}
	case next.hasCases():
		out = selectFootprint(g, out)
	case next.object != nil:
		out = next.object.footprint(g, out)
	}
	if r.script.flags&eagerTimers != 0 || r.script.flags&ruleStalls != 0 && g.couldNoticeStall() {
		clock := access{address: clockCell}
		if g == r.ticker {
			clock.mode = writes
		}
		out = append(out, clock)
	}
	return out
}

// variants counts the ways in which g's next step can go.
func (r *run) variants(g *goroutine) uint32 {
	if g.next.op == opRandom || g.next.op == opOrder {
		return uint32(g.next.amount)
	}
	if p, isPool := g.next.object.(*pool); isPool && g.next.op == weave.Get && len(p.items) > 0 && r.script.flags&rulePools != 0 {
		return 2
	}
	if g.next.hasCases() {
		r.options = readyOptions(g, r.options[:0])
		return uint32(max(1, len(r.options)))
	}
	return 1
}

// commute reports whether the next steps of a and b, with these footprints, can be swapped.
func commute(a, b *goroutine, ofA, ofB []access) bool {
	for _, x := range ofA {
		for _, y := range ofB {
			if !x.overlaps(y) {
				continue
			}
			if (x.mode|y.mode)&writes != 0 || x.mode&counts != 0 && !a.next.object.(*group).commute(a, b) {
				return false
			}
		}
	}
	return true
}

// check sums a step up, so that a replay can tell when the test has changed.
func (op *operation) check(variants uint32) uint32 {
	sum := uint32(op.op)<<24 ^ variants
	if op.object != nil {
		sum ^= uint32(op.object.base().cell) << 8
	} else if op.access.mode&plain != 0 {
		for i := 0; i < len(op.expression); i++ {
			sum = sum*31 + uint32(op.expression[i])
		}
	}
	return sum
}
