//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"slices"
	"unsafe"
)

// A channel has a cell for its senders and one for its receivers. Arriving is a step that is
// always possible, and the nth send meets the nth receive whichever comes first, so a plain send
// and a plain receive commute. The real channel is left alone until the model has ended.
type channel struct {
	header
	real       weave.Channel // as it was found
	buffer     []item
	senders    []waiter
	receivers  []waiter
	freed      []int // receives that no send has had to wait for yet
	room       int   // sends that need wait for none
	closed     bool
	closeStep  int
	sent       bool       // a send has arrived
	lastSender *goroutine // if the last to arrive was a plain send
	isTimer    bool
}

type item struct {
	value unsafe.Pointer
	step  int
}

// A wait is one channel operation that had to park. One with several cases has a cell, because
// it is taken from the other channels' queues too. It stays in them, dead, so that whoever
// passes it by is known to have come second.
type wait struct {
	g      *goroutine
	step   int
	cell   uint64
	dead   bool
	result weave.Selected
}

type waiter struct {
	*wait
	index     int
	value     unsafe.Pointer
	unordered bool
}

type selectCase struct {
	channel *channel
	index   int
	sent    unsafe.Pointer
}

// An option is a case that is ready, and for a send the receiver that it would wake.
type option struct{ which, receiver int }

func (c *channel) sendCell() uint64    { return c.cell }
func (c *channel) receiveCell() uint64 { return c.cell + 1 }

// Receivers of a channel that has only ever been waited on or closed commute. If a send comes
// after all, it chooses among them.
func (c *channel) isUnordered() bool { return c.real.Signal && !c.sent }

func (r *run) channelAt(p unsafe.Pointer) *channel {
	c := r.channels[p]
	if c != nil {
		return c
	}
	weave.SetInModel(false)
	c = &channel{header: header{pointer: p, kind: "channel", cell: r.newCell()}, real: weave.ReadChannel(p), closeStep: -1}
	weave.SetInModel(true)
	for _, value := range c.real.Buffered {
		c.buffer = append(c.buffer, item{value, -1})
	}
	c.closed, c.sent, c.room = c.real.Closed, len(c.buffer) > 0, c.real.Capacity-len(c.buffer)
	r.channels[p] = c
	return c
}

func firstLive(queue []waiter) int {
	for i := range queue {
		if !queue[i].dead {
			return i
		}
	}
	return -1
}

func (c *channel) canSend() bool {
	return c.closed || len(c.buffer) < c.real.Capacity || firstLive(c.receivers) >= 0
}

func (c *channel) canReceive() bool {
	return c.closed || len(c.buffer) > 0 || firstLive(c.senders) >= 0
}

func readyOptions(g *goroutine, out []option) []option {
	for which, each := range g.cases {
		c, before := each.channel, len(out)
		if each.sent != nil {
			for i := 0; i < len(c.receivers) && c.receivers[i].unordered; i++ {
				if !c.receivers[i].dead {
					out = append(out, option{which, i})
				}
			}
		}
		if len(out) == before && (each.sent == nil && c.canReceive() || each.sent != nil && c.canSend()) {
			out = append(out, option{which, firstLive(c.receivers)})
		}
	}
	// The first variant moves on from one choice to the next, so that the usual schedule is fair.
	if len(out) > 1 {
		first := int(g.draws % uint64(len(out)))
		slices.Reverse(out[:first])
		slices.Reverse(out[first:])
		slices.Reverse(out)
	}
	return out
}

// passBy appends the cells of the waits that taking the next of a queue involves, or all of it.
func passBy(queue []waiter, all bool, out []access) []access {
	found := false
	for _, w := range queue {
		if found && !all && !w.unordered {
			break
		}
		if w.cell != 0 && w.dead {
			out = append(out, access{address: w.cell})
		} else if w.cell != 0 {
			out = append(out, access{address: w.cell, mode: writes})
		}
		found = found || !w.dead
	}
	return out
}

func selectFootprint(g *goroutine, out []access) []access {
	observes := g.next.op == opSelect
	for _, each := range g.cases {
		c := each.channel
		sends, receives := access{address: c.sendCell()}, access{address: c.receiveCell()}
		if each.sent == nil {
			if !c.isUnordered() && (g.next.block || c.canReceive()) {
				receives.mode = writes
			}
			if out = append(passBy(c.senders, false, out), receives); observes {
				out = append(out, sends)
			}
			continue
		}
		if c.isUnordered() {
			sends.mode, receives.mode = writes, writes
		} else if g.next.block || c.canSend() {
			sends.mode = writes
		}
		if out = append(passBy(c.receivers, false, out), sends); observes || c.isUnordered() {
			out = append(out, receives)
		}
	}
	return out
}

func (c *channel) footprint(g *goroutine, out []access) []access {
	sends, receives := access{address: c.sendCell()}, access{address: c.receiveCell()}
	if g.next.op == opLen {
		return append(out, sends, receives)
	}
	sends.mode, receives.mode = writes, writes
	out = append(passBy(c.receivers, true, passBy(c.senders, true, out)), sends)
	// A receive decides whether a waiting sender panics, unless the closer knows there is none.
	if c.sent && c.lastSender != g {
		out = append(out, receives)
	}
	return out
}

func (r *run) Select(cases []weave.Case, block bool) weave.Selected {
	g := r.current
	g.cases = g.cases[:0]
	for i, each := range cases {
		if each.Channel != nil {
			g.cases = append(g.cases, selectCase{r.channelAt(each.Channel), i, each.Sent})
		}
	}
	next := operation{op: opSelect, block: block}
	if block && len(g.cases) == 1 {
		if next.op = opSend; g.cases[0].sent == nil {
			next.op = opReceive
		}
	}
	r.step(next)
	for _, each := range g.cases {
		if c := each.channel; each.sent != nil && (block || c.canSend() || c.isUnordered()) {
			if c.sent, c.lastSender = true, nil; next.op == opSend {
				c.lastSender = g
			}
		}
	}
	switch {
	case len(r.options) > 0:
		return r.communicate(g, r.options[r.variant])
	case block:
		return r.enqueue(g)
	}
	r.watch(g)
	if r.trace != nil {
		r.trace.setValue(r.steps-1, "default")
	}
	return weave.Selected{Index: -1}
}

func (r *run) communicate(g *goroutine, chosen option) weave.Selected {
	each := g.cases[chosen.which]
	c, mine := each.channel, wait{g: g, step: r.steps - 1}
	me := waiter{wait: &mine, index: each.index, value: each.sent}
	if len(r.options) > 1 {
		g.draws++
	}
	if len(r.options) > 1 || !c.closed || len(c.buffer) > 0 {
		r.progress(g)
	} else {
		r.watch(g)
	}
	switch {
	case each.sent == nil:
		r.receive(c, me)
	case c.closed:
		r.finishClosed(c, me)
	case chosen.receiver >= 0:
		receiver := c.receivers[chosen.receiver]
		receiver.dead = true
		r.finishReceive(c, receiver, item{each.sent, mine.step})
		r.finishSend(c, me)
	default:
		c.buffer = append(c.buffer, item{each.sent, mine.step})
		r.finishSend(c, me)
	}
	if each.sent != nil {
		c.receivers = dropDead(c.receivers, chosen.receiver)
	}
	return mine.result
}

// dropDead removes the dead up to the one that was woken, or all of them if none was.
func dropDead(queue []waiter, woken int) []waiter {
	if woken < 0 {
		return queue[:0]
	}
	kept := slices.DeleteFunc(queue[:woken+1], func(w waiter) bool { return w.dead })
	if len(kept) == 0 {
		return queue[woken+1:]
	}
	return append(kept, queue[woken+1:]...)
}

func (r *run) receive(c *channel, me waiter) {
	next := firstLive(c.senders)
	if next < 0 && len(c.buffer) == 0 {
		r.finishClosed(c, me)
		return
	}
	var sender waiter
	if next >= 0 {
		sender = c.senders[next]
		sender.dead = true
		c.buffer = append(c.buffer, item{sender.value, sender.step})
	}
	c.senders = dropDead(c.senders, next)
	r.finishReceive(c, me, c.take())
	if next >= 0 {
		r.finishSend(c, sender)
	}
}

func (c *channel) take() item {
	first := c.buffer[0]
	c.buffer = c.buffer[1:]
	return first
}

func (r *run) enqueue(g *goroutine) weave.Selected {
	r.progress(g)
	mine := &wait{g: g, step: r.steps - 1}
	if len(g.cases) > 1 {
		mine.cell = r.newCell()
	}
	for _, each := range g.cases {
		c, me := each.channel, waiter{wait: mine, index: each.index, value: each.sent}
		if each.sent == nil {
			me.unordered = c.isUnordered()
			c.receivers = join(c.receivers, me)
		} else {
			c.senders = join(c.senders, me)
		}
	}
	r.park(g)
	return mine.result
}

// join keeps a loop from filling a queue with its own dead. Whoever would have passed one by
// now conflicts with the newer select.
func join(queue []waiter, me waiter) []waiter {
	if me.cell != 0 {
		queue = slices.DeleteFunc(queue, func(w waiter) bool { return w.dead && w.g == me.g })
	}
	return append(queue, me)
}

func (r *run) finish(c *channel, w waiter, result weave.Selected, from int) {
	w.dead, w.result = true, result
	w.g.follow(from, true)
	if w.g.state == parked {
		w.g.follow(r.steps-1, false)
		r.wake(w.g)
	}
	if r.trace != nil {
		weave.Outside(func() { r.trace.communicated(c, w, from) })
	}
}

func (r *run) finishReceive(c *channel, w waiter, received item) {
	c.freed = append(c.freed, w.step)
	r.finish(c, w, weave.Selected{Index: w.index, Value: received.value}, received.step)
}

// A send follows the receive that made room for it, whether or not it had to wait.
func (r *run) finishSend(c *channel, w waiter) {
	from := -1
	if c.room > 0 {
		c.room--
	} else {
		from, c.freed = c.freed[0], c.freed[1:]
	}
	r.finish(c, w, weave.Selected{Index: w.index}, from)
}

func (r *run) finishClosed(c *channel, w waiter) {
	r.finish(c, w, weave.Selected{Index: w.index, Closed: true}, c.closeStep)
}

func (r *run) Close(p unsafe.Pointer) (wasOpen bool) {
	c := r.channelAt(p)
	r.progress(r.stepOn(c, opClose, 0))
	if c.closed {
		return false
	}
	c.closed, c.closeStep = true, r.steps-1
	for _, queue := range [][]waiter{c.receivers, c.senders} {
		for _, w := range queue {
			if !w.dead {
				r.finishClosed(c, w)
			}
		}
	}
	c.receivers, c.senders = nil, nil
	return true
}

func (r *run) Len(p unsafe.Pointer) int {
	c := r.channelAt(p)
	r.watch(r.stepOn(c, opLen, 0))
	if r.trace != nil {
		r.trace.setValue(r.steps-1, intText(len(c.buffer)))
	}
	return len(c.buffer)
}

// commitChannels lets the rest of the test see what the last schedule did.
func (r *run) commitChannels() {
	for p, c := range r.channels {
		if c.isTimer || !c.sent && c.closed == c.real.Closed {
			continue
		}
		var values []unsafe.Pointer
		for _, each := range c.buffer {
			values = append(values, each.value)
		}
		weave.WriteChannel(p, values, c.closed)
	}
}

// waitsForOutside reports whether what looks like a deadlock may only be the model's blindness.
func (r *run) waitsForOutside() (found bool) {
	isExposed := false
	weave.Outside(func() {
		for _, g := range r.live {
			switch on := g.next.object.(type) {
			case *lock:
				isExposed = isExposed || on.began && on.writer == nil
			case *group:
				isExposed = isExposed || on.initial > 0
			}
			for _, each := range g.cases {
				if c := each.channel; g.next.hasCases() && c.real.Outside && !c.isTimer {
					now := weave.ReadChannel(c.pointer)
					found = found || now.Shared || now.Closed != c.real.Closed || len(now.Buffered) != len(c.real.Buffered)
					isExposed = true
				}
			}
		}
		found = found || isExposed && hasOutsiders()
	})
	return found
}
