//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"unsafe"
)

// A group is a WaitGroup. Its cell is a counter, so that Adds and Dones commute.
type group struct {
	header
	real     weave.WaitGroup
	initial  int
	count    int
	waiters  int
	released int // waiters that the count has let go, but that have not yet returned

	hasEmptied bool
	reuser     *goroutine // that last raised the count from zero again
	bystanders int        // how many goroutines there were by then
	arrivals   bool       // are steps, which its second cell orders with the Adds and Dones
}

func (wg *group) footprint(g *goroutine, out []access) []access {
	switch {
	case g.next.op == weave.Wait:
		return append(out, access{address: wg.cell, mode: counts | blocks})
	case g.next.op == opArrive:
		return append(out, access{address: wg.cell + 1, mode: writes})
	case wg.arrivals:
		out = append(out, access{address: wg.cell + 1})
	}
	add := access{address: wg.cell, size: uint32(g.next.amount), mode: counts}
	if wg.count+int(g.next.amount) < 0 {
		add.mode |= held
	}
	return append(out, add)
}

func (wg *group) commute(a, b *goroutine) bool {
	more, less := &a.next, &b.next
	if more.amount < less.amount {
		more, less = less, more
	}
	if less.amount > 0 || more.op == weave.Wait {
		return true
	}
	if more.amount < 0 {
		return wg.count+int(more.amount+less.amount) >= 0
	}
	lowest := wg.count + int(less.amount)
	return less.op != weave.Wait && (lowest > 0 || lowest == 0 && wg.waiters == 0)
}

func (r *run) WaitGroup(p unsafe.Pointer, real weave.WaitGroup, op weave.Op, delta int) {
	wg := r.groupAt(p, real)
	switch {
	case op == weave.Wait:
		r.arrive(wg)
		wg.waiters++
		r.stepOn(wg, op, 0)
		wg.waiters, wg.released = wg.waiters-1, max(0, wg.released-1)
	case delta != 0:
		r.progress(r.stepOn(wg, op, int64(delta)))
		r.add(wg, delta)
	}
}

// A reuse panics only if a waiter arrived before the count fell to zero. That is no step of its own, until a
// schedule has a reuse that another goroutine could have been waiting through.
func (r *run) arrive(wg *group) {
	if wg.reuser != nil && wg.reuser != r.current && r.current.id < wg.bystanders {
		r.varies(ruleArrivals)
	}
	if wg.arrivals {
		r.stepOn(wg, opArrive, 0)
	}
}

func (r *run) noteReuse(wg *group) {
	if wg.reuser, wg.bystanders = r.current, len(r.goroutines); wg.waiters > 0 {
		r.varies(ruleArrivals)
	}
}

func (r *run) groupAt(p unsafe.Pointer, real weave.WaitGroup) *group {
	weave.SetInModel(false)
	defer weave.SetInModel(true)
	count := real.Count()
	wg := r.groups[p]
	if wg == nil {
		wg = &group{header: header{pointer: p, kind: "waitgroup", cell: r.newCell()}, real: real, initial: count}
		r.groups[p], wg.arrivals = wg, r.script.flags&ruleArrivals != 0
		r.Undo(func() { real.Add(wg.initial - real.Count()) })
	}
	wg.count = count // it may have been copied or overwritten
	return wg
}

func (r *run) add(wg *group, delta int) {
	if wg.count+delta < 0 {
		panic("sync: negative WaitGroup counter")
	}
	if wg.released > 0 {
		r.abort(panicked, "panic: sync: WaitGroup is reused before previous Wait has returned")
	}
	if wg.count == 0 && wg.hasEmptied {
		r.noteReuse(wg)
	}
	if wg.count += delta; wg.count == 0 {
		wg.released, wg.hasEmptied = wg.waiters, true
	}
	weave.SetInModel(false)
	wg.real.Add(wg.count - wg.real.Count())
	weave.SetInModel(true)
}

type cond struct {
	header
	tickets []*ticket
}

type ticket struct {
	holder   *goroutine
	waiting  bool
	signaled int // the step, plus one
}

func (r *run) Cond(p unsafe.Pointer, locker weave.Locker, op weave.Op) {
	c := r.conds[p]
	if c == nil {
		c = &cond{header: header{pointer: p, kind: "cond", cell: r.newCell()}}
		r.conds[p] = c
	}
	g := r.stepOn(c, op, 0)
	r.progress(g)
	if op == weave.Wait {
		r.waitOn(g, c, locker)
		return
	}
	for len(c.tickets) > 0 {
		first := c.tickets[0]
		c.tickets, first.signaled = c.tickets[1:], r.steps
		if first.waiting {
			r.wake(first.holder)
		}
		if op == weave.Signal {
			break
		}
	}
}

// The ticket is taken before the lock is given up, so no signal falls between the two.
func (r *run) waitOn(g *goroutine, c *cond, locker weave.Locker) {
	mine, wait := &ticket{holder: g}, g.next
	c.tickets = append(c.tickets, mine)
	r.call(locker.Unlock)
	if mine.signaled == 0 {
		mine.waiting, g.next = true, wait
		r.park(g)
	}
	g.follow(mine.signaled-1, true)
	r.call(locker.Lock)
}

// A pool gives back the last item put, or as a variation forgets it. The standard library's keep nothing, so that they need no
// steps, and nor do a dependency's until they are varied.
type pool struct {
	header
	items []pooled
}

type pooled struct {
	item any
	step int
}

func (r *run) Pool(p unsafe.Pointer, op weave.Op, item any) any {
	kept := r.pools[p]
	if kept == nil {
		if r.hintFor(p) == &noHint && (r.isAlone || r.isSettled(rulePools) || r.usageOf(p).isStandard || !r.varies(rulePools)) {
			return nil
		}
		kept = &pool{header: r.newHeader(p, "pool")}
		r.pools[p] = kept
	}
	g := r.stepOn(kept, op, 0)
	r.progress(g)
	last := len(kept.items) - 1
	if op == weave.Put {
		kept.items = append(kept.items, pooled{item, r.steps - 1})
	} else if last >= 0 && r.varies(rulePools) && r.variant == 1 {
		kept.items = kept.items[:last]
	} else if last >= 0 {
		g.follow(kept.items[last].step, true)
		item, kept.items = kept.items[last].item, kept.items[:last]
	}
	return item
}
