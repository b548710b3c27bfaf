//go:build heddle

package scheduler

import "strconv"

// A goroutine that never waits has to make way after this many steps.
const longestTurn = 2000

// A picker decides who takes each step. The usual choice is part of the seed format: the last
// goroutine again, or else the next by id, with its first variant.
type picker struct {
	steps            int
	ownSteps         int // that instrumented code took on synchronising objects, with other goroutines about
	stepsAfterReturn int
	last             *goroutine
	turn             int // steps that last has taken in a row
	isAlone          bool
	skipped          int
	yielded          bool
	variant          uint32
	deviated         int // how many of the script's deviations, change points or segments are behind
	changed          int
	segment          int
	followed         uint32
	sleepers         int
	random           uint64
	options          []option
	candidates       []*goroutine
}

func (r *run) pick() *goroutine {
	if r.trace != nil {
		r.trace.observe()
	}
	if r.steps == r.script.freeFrom {
		r.putToSleep()
	}
	usual, isIdle := r.inTurn(false), false
	if usual == nil {
		if usual, isIdle = r.whenIdle(), true; usual == nil {
			r.conclude()
			return nil
		}
	}
	if !r.mayGoOn() {
		return nil
	}
	if !isIdle && r.isOverdue() {
		usual, isIdle = r.ticker, true
		r.hurry()
	}
	g, variant := r.choose(usual)
	if g == nil {
		return nil
	}
	r.variant, r.isStalling = variant, g == r.ticker && g != usual && r.script.flags&eagerTimers == 0
	r.record(g, g != usual || variant != 0, isIdle && g == usual)
	if g != r.last {
		r.last, r.turn = g, 0
	}
	r.turn++
	r.steps++
	r.yielded = g.next.op == opYield || g.next.op == opSpin || r.turn%longestTurn == 0
	return g
}

func (r *run) mayGoOn() bool {
	switch {
	case r.steps >= r.script.stepLimit:
		r.stopEndless(intText(r.steps) + " steps")
	case len(r.records) > mostRecordWords:
		r.stop(incomplete, "a schedule's steps and waits are too many to record")
	case r.hasOutstayed():
		r.notes |= noteFairness
		r.isExcused = true
	default:
		return true
	}
	return false
}

func (r *run) inTurn(awake bool) *goroutine {
	last, from := r.last, 0
	if last != nil {
		if !r.yielded && last != r.ticker && r.enabled(last) && !(awake && last.asleep) {
			return last
		}
		from = r.placeOf(last.id + 1)
	}
	for i := range r.live {
		if i += from; i >= len(r.live) {
			i -= len(r.live)
		}
		if g := r.live[i]; r.enabled(g) && !(awake && g.asleep) {
			return g
		}
	}
	return nil
}

// whenIdle finds the step that waits until nothing else can run.
func (r *run) whenIdle() *goroutine {
	var settler, spinner *goroutine
	for _, g := range r.live {
		switch {
		case g.state != pending:
		case g.next.op == opJoin && (len(r.live) == 1 || r.kind != Ordinary && r.hasOnlyBackgroundBeside(g)):
			return g
		case g.next.op == opSettle:
			settler = g
		case g.next.op == opSpin && (spinner == nil || g.spin.resumed < spinner.spin.resumed):
			spinner = g
		}
	}
	switch {
	case spinner != nil && spinner.spin.resumed == 0:
		return spinner
	case settler != nil:
		return settler
	case len(r.live) > 0 && r.canTick():
		return r.ticker
	}
	return spinner
}

func (r *run) choose(usual *goroutine) (*goroutine, uint32) {
	if script := r.script; r.deviated < len(script.deviations) && script.deviations[r.deviated].step == r.steps {
		r.deviated++
		return r.deviate(script.deviations[r.deviated-1], usual)
	}
	if r.steps < r.script.freeFrom {
		return usual, 0
	}
	// No stall that an earlier schedule took stands for a tick that is due.
	if usual == r.ticker && r.script.flags&eagerTimers == 0 {
		return usual, 0
	}
	switch r.script.strategy {
	case randomly:
		return r.withAnyVariant(r.atRandom(usual))
	case byPriority:
		return r.withAnyVariant(r.byPriority(usual, r.steps))
	case byPriorityInOwnSteps:
		return r.withAnyVariant(r.byPriority(usual, r.ownSteps))
	case guided:
		return r.followGuide(usual)
	}
	if !usual.asleep {
		return usual, 0
	}
	if g := r.inTurn(true); g != nil {
		return g, 0
	}
	if r.ticker != nil && r.enabled(r.ticker) && !r.ticker.asleep {
		return r.ticker, 0
	}
	r.markRedundant()
	return usual, 0
}

func (r *run) deviate(to deviation, usual *goroutine) (*goroutine, uint32) {
	if to.goroutine < len(r.goroutines) {
		if g := r.goroutines[to.goroutine]; (g == usual || r.enabled(g)) && to.variant < r.variants(g) {
			return g, to.variant
		}
	}
	if r.script.flags&probing != 0 && r.steps == r.script.freeFrom {
		r.markRedundant()
		return usual, 0
	}
	r.stop(diverged, "g"+strconv.Itoa(to.goroutine)+" cannot take that step")
	return nil, 0
}

func (r *run) draw(n int) int {
	r.random++
	return int(mix(r.random) % uint64(n))
}

func (r *run) withAnyVariant(g *goroutine) (*goroutine, uint32) {
	return g, uint32(r.draw(int(r.variants(g))))
}

func (r *run) listCandidates(usual *goroutine) []*goroutine {
	r.candidates = append(r.candidates[:0], usual)
	for _, g := range r.live {
		if g != usual && r.enabled(g) {
			r.candidates = append(r.candidates, g)
		}
	}
	if r.ticker != nil && r.ticker != usual && r.enabled(r.ticker) {
		r.candidates = append(r.candidates, r.ticker)
	}
	return r.candidates
}

func (r *run) atRandom(usual *goroutine) *goroutine {
	if usual == r.last && r.draw(r.script.meanTurn) != 0 {
		return usual
	}
	candidates := r.listCandidates(usual)
	return candidates[r.draw(len(candidates))]
}

// byPriority is PCT: the highest runs, and drops below all others at each change point.
func (r *run) byPriority(usual *goroutine, steps int) *goroutine {
	isChangePoint := false
	for r.changed < len(r.script.changePoints) && r.script.changePoints[r.changed] <= steps {
		r.changed, isChangePoint = r.changed+1, true
	}
	if r.last != nil && (isChangePoint || r.yielded || r.last == r.ticker) {
		r.last.priority = uint64(1<<40 - r.steps)
	}
	best := usual
	for _, g := range r.listCandidates(usual) {
		if g.priority > best.priority {
			best = g
		}
	}
	return best
}

// followGuide takes as much of each segment as it can.
func (r *run) followGuide(usual *goroutine) (*goroutine, uint32) {
	for ; r.segment < len(r.script.guide); r.segment, r.followed = r.segment+1, 0 {
		segment := r.script.guide[r.segment]
		if r.followed == segment.steps {
			continue
		}
		candidates := append(r.candidates[:0], usual)
		if usual.key != segment.key {
			candidates = r.listCandidates(usual)
		}
		for _, g := range candidates {
			if g.key != segment.key {
				continue
			}
			if r.followed++; r.followed == 1 && segment.variant < r.variants(g) {
				return g, segment.variant
			}
			return g, 0
		}
	}
	return usual, 0
}
