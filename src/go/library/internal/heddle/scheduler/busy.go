//go:build heddle

package scheduler

import "slices"

// Time stands still while a goroutine can run. In a model that would therefore never end, the
// search starts again with a rule under which steps, and readings of the clock, take time.
const (
	leastBusySteps = 1000
	mostBusySteps  = 50_000
	busyStepTime   = 10_000
	mostReadings   = 2_000_000 // of one time, with no step in between
)

// A busyness counts from the last tick.
type busyness struct {
	busySteps      int
	readings       int
	readingsInStep int
	readAt         int
}

func (r *run) stepsTakeTime() bool { return r.script.flags&ruleBusyClock != 0 }

// stopEndless ends a schedule that has reached its limit.
func (r *run) stopEndless(after string) {
	if r.hasBeenBusy && len(r.timers) > 0 || r.readings > leastBusySteps {
		r.notes |= ruleBusyClock
	}
	r.stop(incomplete, "a schedule was still running after "+after)
}

func (g *goroutine) hasTimerCase() bool {
	return slices.ContainsFunc(g.cases, func(each selectCase) bool { return each.channel.isTimer })
}

// noticePolling is for when nothing can run: time alone would release one that spins on a timer.
func (r *run) noticePolling() {
	for _, g := range r.live {
		if g.next.op == opSpin && slices.ContainsFunc(g.cases, r.willTick) {
			r.notes |= ruleBusyClock
		}
	}
}

func (r *run) willTick(each selectCase) bool {
	c := each.channel
	return c.isTimer && (len(c.buffer) > 0 || slices.ContainsFunc(r.timers, func(t *timer) bool { return t.channel == c }))
}

func (r *run) isOverdue() bool {
	if r.busySteps++; r.busySteps%leastBusySteps != 0 {
		return false
	}
	r.hasBeenBusy = true
	return r.stepsTakeTime() && r.canTick() && int64(r.busySteps) >= min((r.nextTick()-r.now)/busyStepTime, mostBusySteps)
}

func (r *run) hurry() { r.hasHurried, r.notes = true, r.notes|noteFairness }

// countReading reports whether the reading has taken time. Each takes longer as they go on, so
// that a long wait fits in a schedule.
func (r *run) countReading() bool {
	if r.readAt != r.steps {
		r.readAt, r.readingsInStep = r.steps, 0
	}
	r.readings++
	if r.readingsInStep++; r.readingsInStep == mostReadings && r.script.flags&unrecorded == 0 {
		r.stopEndless(intText(mostReadings) + " readings of the clock")
		r.park(r.current)
	}
	if !r.stepsTakeTime() || r.readings <= leastBusySteps {
		return false
	}
	r.hurry()
	r.now = max(r.now, min(later(r.now, int64(r.readings/leastBusySteps)*busyStepTime), r.nextTick()))
	return true
}
