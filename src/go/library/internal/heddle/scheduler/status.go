//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"slices"
	"strconv"
	"strings"
)

// A status says what a goroutine can do or waits for, from one step on.
type status struct {
	since   int
	state   string
	text    string
	at      place
	object  *tracedObject
	holders []*goroutine
	choices []string
}

// observe notes what has changed since the last step.
func (t *tracer) observe() {
	weave.Outside(func() {
		for _, o := range t.changed {
			t.update(t.objectOf(o.base()), o.describe(t))
			if timer, isTimer := o.(*timer); isTimer && timer.channel != nil {
				t.update(t.objectOf(&timer.channel.header), timer.channel.describe(t))
			}
		}
		t.changed = t.changed[:0]
		var idle *goroutine
		if t.r.inTurn(false) == nil {
			idle = t.r.whenIdle()
		}
		for _, g := range t.r.live {
			t.observeGoroutine(g, g == idle)
		}
		if clock := t.r.ticker; clock != nil {
			t.observeGoroutine(clock, clock == idle)
		}
	})
}

func (t *tracer) observeGoroutine(g *goroutine, isIdlePick bool) {
	if g.state == running {
		return
	}
	traced, now := t.goroutines[g.id], status{since: len(t.steps), state: "blocked"}
	if isIdlePick || t.r.enabled(g) {
		now.state, now.choices = "runnable", t.choices(g)
	} else {
		now.holders = t.holders(g)
	}
	if last := len(traced.history) - 1; last >= 0 && !traced.isFresh {
		old := &traced.history[last]
		if old.state == now.state && slices.Equal(old.choices, now.choices) && slices.Equal(old.holders, now.holders) {
			return
		}
	}
	var expression string
	now.object, expression = t.subject(g)
	now.text, now.at, traced.isFresh = t.intent(g, expression), traced.at, false
	traced.history = append(traced.history, now)
}

func (t *tracer) intent(g *goroutine, expression string) string {
	switch next := &g.next; {
	case next.op == opJoin:
		return "wait for the other goroutines to return"
	case next.op == opSettle:
		return "wait for the other goroutines to block"
	case next.op == opSpin:
		return "spin until what it reads changes"
	case next.op == opSleep:
		return "sleep " + durationText(next.amount)
	case next.hasCases() && len(g.cases) == 0 && next.block:
		return "wait on a nil channel or an empty select"
	}
	return strings.TrimSpace(opNames[g.next.op] + " " + expression)
}

func (t *tracer) holders(g *goroutine) []*goroutine {
	if l, isLock := g.next.object.(*lock); isLock {
		if l.waiting && l.writer != g {
			return []*goroutine{l.writer}
		}
		return slices.Clone(l.holders())
	}
	return nil
}

func (t *tracer) choices(g *goroutine) (choices []string) {
	variants := t.r.variants(g)
	for i := uint32(0); variants > 1 && i < min(variants, 64); i++ {
		if g.next.op == opRandom {
			choices = append(choices, strconv.FormatUint(g.randomValue(i), 10))
			continue
		}
		if g.next.op == weave.Get {
			return []string{"the last item", "nothing"}
		}
		if g.next.op == opOrder {
			choices = append(choices, "order "+intText(int(i)+1))
			continue
		}
		option := t.r.options[i]
		each := g.cases[option.which]
		text := t.caseText(each)
		if each.sent != nil && option.receiver >= 0 {
			text += " to " + each.channel.receivers[option.receiver].g.String()
		}
		choices = append(choices, text)
	}
	return choices
}

func (t *tracer) exited(g *goroutine) {
	traced := t.goroutines[g.id]
	traced.history = append(traced.history, status{since: len(t.steps), state: "done"})
}

func (t *tracer) finish() {
	t.observe()
	r := t.r
	for _, g := range r.goroutines {
		t.goroutines[g.id].test = g.test
	}
	if r.outcome == passed {
		t.failure = -1
	}
	switch r.outcome {
	case deadlocked:
		r.message = "no goroutine can run" + t.waits()
	case leaked:
		if r.message = "the model has returned, and these goroutines never finish"; r.ticksAfterReturn == mostTicksAfterReturn {
			r.message += " (the clock has advanced " + intText(mostTicksAfterReturn) + " times since)"
		}
		r.message += t.waits()
	case asserted:
		r.message = strings.TrimSuffix(t.failureLog(), "\n")
	case refused:
		r.message += t.waits()
	}
}

// failureLog is what was logged last, which is where the test complained.
func (t *tracer) failureLog() string {
	if len(t.steps) > 0 {
		return t.steps[len(t.steps)-1].log
	}
	return t.prologue
}

func (t *tracer) waits() (text string) {
	for _, g := range t.r.live {
		history := t.goroutines[g.id].history
		if len(history) == 0 || history[len(history)-1].state != "blocked" || t.r.outcome == leaked && t.r.mayLinger(g) {
			continue
		}
		now := history[len(history)-1]
		text += "\n  " + g.String() + ": " + now.text
		if now.at.file != "" {
			text += " at " + now.at.String()
		}
		text += t.obstacle(g, now.holders)
		if t.cycle == nil {
			t.cycle = t.findCycle([]*goroutine{g}, map[*goroutine]bool{})
		}
	}
	return text
}

func (t *tracer) obstacle(g *goroutine, holders []*goroutine) (text string) {
	if g.next.object != nil {
		text = ", " + g.next.object.describe(t)
		if _, isCond := g.next.object.(*cond); isCond {
			return ", which nobody signals"
		}
	}
	for _, holder := range holders {
		if holder.state == done {
			text += " (" + holder.String() + " has returned)"
		}
	}
	for _, each := range g.cases {
		if c := each.channel; g.next.hasCases() && c.real.Outside && !c.isTimer {
			text += ", " + t.channelName(c) + " was made outside the model"
		}
	}
	return text
}

// findCycle looks for a way back to the first of path.
func (t *tracer) findCycle(path []*goroutine, seen map[*goroutine]bool) []*goroutine {
	last := path[len(path)-1]
	if last.state == done || seen[last] {
		return nil
	}
	seen[last] = true
	for _, holder := range t.holders(last) {
		if holder == path[0] {
			return path
		}
		if cycle := t.findCycle(append(path, holder), seen); cycle != nil {
			return cycle
		}
	}
	return nil
}
