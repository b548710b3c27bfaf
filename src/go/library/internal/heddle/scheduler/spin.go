//go:build heddle

package scheduler

import "slices"

// A loop that provably keeps no state, and has changed nothing in a turn, would do the same again:
// its goroutine waits until something that it read is written. That leaves out no behaviour.
//
// Any other goroutine that seems to be spinning gets a number of turns, and then waits until
// something that it read is written or nothing else can run. That assumes a fair scheduler.
const (
	fairTurns     = 16
	turnsWhenIdle = 1024
	mostWatched   = 64
)

type spin struct {
	watching   bool
	watched    []access // read since it last changed anything
	staleBy    int      // the first step that wrote one of those, plus one
	staleAt    int      // where that step's record is
	loop       int
	strays     int // yields and rereads since the loop's last turn
	locks      int // taken less released, since the turn began
	turns      int
	resumed    int
	waiting    bool
	owesTurn   bool
	hasYielded bool
}

// progress notes that g has changed something.
func (r *run) progress(g *goroutine) {
	if g.spin.watching {
		r.unwatch(g)
	}
}

func (r *run) unwatch(g *goroutine) {
	if g.spin.watching {
		i := slices.Index(r.watchers, g)
		r.watchers = slices.Delete(r.watchers, i, i+1)
	}
	g.spin = spin{watched: g.spin.watched[:0]}
}

func (r *run) startWatching(g *goroutine) {
	if !g.spin.watching {
		r.watchers = append(r.watchers, g)
	}
	g.spin = spin{watching: true, watched: g.spin.watched[:0]}
}

// watch adds what the current step read, and reports whether none of it is new.
func (r *run) watch(g *goroutine) (isRepeat bool) {
	if !g.spin.watching {
		return false
	}
	isRepeat = true
	for _, read := range r.touched {
		if read.address != clockCell && !slices.Contains(g.spin.watched, read) {
			g.spin.watched, isRepeat = append(g.spin.watched, read), false
		}
	}
	if len(g.spin.watched) > mostWatched {
		r.unwatch(g)
	}
	return isRepeat
}

// reread is watch for code whose loops cannot be seen. The wait comes before its next step.
func (r *run) reread(g *goroutine) {
	if !g.spin.watching {
		r.startWatching(g)
	}
	if r.watch(g) && !g.spin.isInLoop() {
		g.spin.owesTurn = true
	}
}

func (r *run) notifyWatchers(mover *goroutine) {
	for _, written := range r.touched {
		if written.mode&writes == 0 {
			continue
		}
		for _, g := range r.watchers {
			if g == mover || g.spin.staleBy != 0 || !slices.ContainsFunc(g.spin.watched, written.overlaps) {
				continue
			}
			g.spin.staleBy, g.spin.staleAt = r.steps+1, r.latest
			if g.spin.waiting {
				r.wake(g)
			}
		}
	}
}

func (r *run) Yield() {
	g := r.step(operation{op: opYield})
	if !g.spin.watching {
		r.startWatching(g)
	} else if !g.spin.isInLoop() {
		r.endTurn(g, false)
	}
	g.spin.hasYielded = true
}

// isInLoop leaves the counting to Iterate, for as long as that keeps being called.
func (s *spin) isInLoop() bool {
	if s.strays++; s.strays > fairTurns {
		s.loop = 0
	}
	return s.loop != 0
}

func (r *run) EnterLoop() { r.current.spin.loop = 0 }

func (r *run) Iterate(loop int, counts bool) {
	g := r.current
	if g.spin.loop == loop && g.spin.locks == 0 && (!counts || len(g.spin.watched) > 0) {
		r.endTurn(g, !counts && !(r.stepsTakeTime() && g.hasTimerCase()))
	} else if g.spin.loop != 0 || !g.spin.watching || !counts {
		r.startWatching(g)
	}
	g.spin.loop, g.spin.locks, g.spin.strays = loop, 0, 0
}

func (r *run) endTurn(g *goroutine, isProven bool) {
	s := &g.spin
	s.turns++
	limit := fairTurns
	if s.resumed > 0 {
		limit = turnsWhenIdle
	}
	mustWait := isProven || s.turns >= limit
	if mustWait && s.staleBy == 0 {
		r.waitForChange(g, isProven)
	}
	if s.staleBy == 0 {
		return
	}
	if mustWait {
		g.follow(s.staleBy-1, false)
		// A write to one of the other places could have woken it instead.
		if len(s.watched) > 1 && s.staleAt >= 0 {
			r.records[s.staleAt] |= triesAll
		}
	}
	r.startWatching(g)
}

func (r *run) waitForChange(g *goroutine, isProven bool) {
	s := &g.spin
	s.waiting, g.next = true, operation{op: opSpin}
	if isProven {
		r.park(g)
	} else {
		r.notes |= noteFairness
		r.suspend(g, pending)
		s.turns, s.resumed = 0, s.resumed+1
	}
	s.waiting = false
}
