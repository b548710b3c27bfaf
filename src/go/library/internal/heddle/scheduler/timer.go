//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"math"
	"slices"
	"unsafe"
)

// Midnight UTC on 1 January 2000, as in testing/synctest.
const epoch = 946684800_000_000_000

// A goroutine that still needs the clock this often after the model has returned never ends.
const mostTicksAfterReturn = 1000

// An ordinary test that takes longer than go test allows by default has hung.
const longestOrdinaryTest = 600e9

// The clock is a goroutine with no code, whose step moves time on to the next timer.
type clock struct {
	now              int64
	ticker           *goroutine
	timers           []*timer // the active ones
	ticksAfterReturn int
	hasBeenBusy      bool // for many steps between two ticks
	hasHurried       bool // it has moved because goroutines were busy for so long
	isStalling       bool // the tick that is being taken is a stall
	stalls           int
	stalled          int64
	busyness
}

// A timer wakes a sleeper, feeds a channel or starts a function.
type timer struct {
	header
	weave.Timer
	sleeper   *goroutine
	channel   *channel
	when      int64
	period    int64
	active    bool
	setStep   int
	due       int // counts the times that it was set or stopped, if its function has yet to start
	settings  int
	key       uint32
	fired     uint32
	overtakes bool
	lineage   lineage
}

func (t *timer) footprint(g *goroutine, out []access) []access {
	if c := t.channel; c != nil {
		out = passBy(c.receivers, false, out)
		return append(out, access{address: c.sendCell(), mode: writes}, access{address: c.receiveCell(), mode: writes})
	}
	return t.header.footprint(g, out)
}

func (r *run) timersOvertake() bool { return r.script.flags&(eagerTimers|ruleStalls) != 0 }

func (r *run) Now() int64 {
	if weave.InModel() && (r.countReading() || r.timersOvertake()) {
		r.progress(r.step(operation{op: opNow}))
	}
	return r.now
}

func (r *run) Sleep(duration int64) {
	if duration <= 0 {
		r.Yield()
		return
	}
	g := r.step(operation{op: opSleep, amount: duration})
	r.progress(g)
	r.set(&timer{sleeper: g}, duration, 0)
	r.park(g)
}

func (r *run) StartTimer(p unsafe.Pointer, real weave.Timer, duration, period int64) {
	t := &timer{header: header{pointer: p, kind: "timer", cell: r.newCell()}, Timer: real, key: r.current.childKey()}
	if real.Func == nil {
		t.channel = r.channelAt(real.Channel)
		t.channel.isTimer = true
	}
	r.virtual[p] = t
	r.progress(r.stepOn(t, opTimer, duration))
	r.set(t, duration, period)
}

func (r *run) ResetTimer(p unsafe.Pointer, restart bool, duration, period int64) (wasActive, isVirtual bool) {
	t := r.virtual[p]
	if t == nil {
		return false, false
	}
	op := opStop
	if restart {
		op = opReset
	}
	r.progress(r.stepOn(t, op, duration))
	wasActive = t.active || t.due != 0
	if t.active {
		r.timers = slices.DeleteFunc(r.timers, func(other *timer) bool { return other == t })
	}
	t.active, t.due = false, 0
	// A tick that nobody has received yet is taken back.
	if c := t.channel; c != nil && len(c.buffer) > 0 {
		c.buffer, wasActive = nil, true
	}
	if restart {
		r.set(t, duration, period)
	} else if r.trace != nil {
		r.trace.setValue(r.steps-1, boolText(wasActive))
	}
	return wasActive, true
}

func later(now, duration int64) int64 { return now + min(duration, math.MaxInt64-now) }

func (r *run) set(t *timer, duration, period int64) {
	t.when, t.period, t.setStep = later(r.now, max(duration, 0)), period, r.steps-1
	t.settings++
	t.overtakes, t.lineage = r.mayOvertake(duration, t.sleeper != nil), r.current.lineage.child()
	r.isAlone = r.isAlone && t.Func == nil
	if duration <= 0 {
		r.expire(t, false)
		return
	}
	t.active, r.timers = true, append(r.timers, t)
	if r.ticker == nil {
		r.ticker = r.newGoroutine(1)
		r.ticker.state, r.ticker.next = pending, operation{op: opTick}
		r.ticker.follow(r.steps-1, false)
		if r.trace != nil {
			r.trace.born(r.ticker, nil)
		}
	}
}

// matters is false for a channel that nobody is waiting on, unless timers may overtake or steps take time.
func (r *run) matters(t *timer) bool {
	c := t.channel
	return c == nil || firstLive(c.receivers) >= 0 || (t.overtakes || r.script.flags&(eagerTimers|ruleBusyClock) != 0) && len(c.buffer) == 0
}

func (r *run) canTick() bool {
	switch {
	case !r.hasReturned():
		if r.kind == Ordinary {
			return r.nextTick() <= epoch+longestOrdinaryTest
		}
	// After a stall, what a bubble waited for may be late.
	case r.kind == Bubble && r.stalls == 0, r.ticksAfterReturn == mostTicksAfterReturn, r.onlyIdlersRemain():
		return false
	}
	return slices.ContainsFunc(r.timers, r.matters)
}

func (r *run) nextTick() int64 {
	next := int64(math.MaxInt64)
	for _, t := range r.timers {
		if r.matters(t) {
			next = min(next, t.when)
		}
	}
	return next
}

func (r *run) tick() {
	if r.hasReturned() {
		r.ticksAfterReturn++
	}
	if r.isStalling {
		r.stall()
	}
	r.now, r.busyness = max(r.now, r.nextTick()), busyness{}
	var expired []*timer
	rivals := 0
	r.timers = slices.DeleteFunc(r.timers, func(t *timer) bool {
		if t.when > r.now {
			return false
		}
		if expired = append(expired, t); r.matters(t) {
			rivals++
		}
		t.active = t.period > 0
		return !t.active
	})
	for _, t := range expired {
		r.expire(t, rivals == 1 && !r.timersOvertake())
	}
	if r.trace != nil {
		r.trace.ticked(expired)
	}
}

// expire leaves the rest to a new goroutine, so that what is due at one instant can go in any order.
func (r *run) expire(t *timer, isAlone bool) {
	switch c := t.channel; {
	case t.sleeper != nil:
		t.sleeper.follow(r.steps-1, false)
		r.wake(t.sleeper)
	case c == nil:
		setting := t.settings
		t.due = setting
		r.startFiring(t, func() {
			if r.stepOn(t, opFire, 0); t.due == setting {
				t.due = 0
				r.call(t.Func)
			}
		})
	default:
		// As in Go, whoever looks at the channel from now on finds the tick.
		if len(c.buffer) == 0 {
			weave.Outside(func() { c.buffer = append(c.buffer, item{t.Tick(t.when), t.setStep}) })
		}
		if t.period > 0 {
			t.when = later(r.now-(r.now-t.when)%t.period, t.period)
		}
		if isAlone {
			r.deliverTick(c)
		} else if firstLive(c.receivers) >= 0 {
			r.startFiring(t, func() {
				r.stepOn(t, opFire, 0)
				r.deliverTick(c)
			})
		}
	}
}

func (r *run) startFiring(t *timer, body func()) {
	t.fired++
	g := r.start(func() { r.hide(); body() }, nil)
	g.lineage = t.lineage
	g.key = uint32(mix(uint64(t.key)<<32 | uint64(t.fired)))
	g.priority = mix(r.script.seed+uint64(g.key)) | 1<<63
	g.follow(r.steps-1, false)
	g.follow(t.setStep, true)
	if r.trace != nil {
		r.trace.bornOfTimer(g, t)
	}
}

func (r *run) deliverTick(c *channel) {
	if next := firstLive(c.receivers); next >= 0 && len(c.buffer) > 0 {
		r.finishReceive(c, c.receivers[next], c.take())
		c.receivers = dropDead(c.receivers, next)
	}
}
