//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"math"
	"slices"
	"strings"
	"unsafe"
)

// Some things are varied only in a later search, with a rule of the script's turned on. Without
// the rule a schedule notes that it would have mattered.
func (r *run) varies(rule uint32) bool {
	if len(r.current.holds) > 0 || r.dying {
		return false
	}
	r.notes |= rule
	return r.script.flags&rule != 0
}

// isSettled saves the work of finding out whether a rule matters.
func (r *run) isSettled(rule uint32) bool {
	return r.script.flags&unrecorded != 0 || r.script.flags&rule == 0 && r.notes&rule != 0
}

func (r *run) chooseOrder(orders int64) uint64 {
	r.progress(r.step(operation{op: opOrder, amount: orders}))
	return uint64(r.variant)
}

// permute makes a choice of the search out of the order of a range.
func (r *run) permute(indexes []int) {
	if len(indexes) < 2 || !r.varies(ruleMapOrder) {
		return
	}
	orders := int64(1)
	for n := 2; n <= len(indexes); n++ {
		orders = min(orders*int64(n), mostRandomValues)
	}
	choice := r.chooseOrder(orders)
	isSpread := orders == mostRandomValues && choice != 0
	for i := range indexes {
		left := uint64(len(indexes) - i)
		j := i + int(choice%left)
		indexes[i], indexes[j] = indexes[j], indexes[i]
		if isSpread {
			choice = mix(choice)
		} else {
			choice /= left
		}
	}
}

// MapOffset is for a range in code that was not rewritten. Like Go, it varies where the range starts.
func (r *run) MapOffset(entries uint64) uint64 {
	const mostStarts = 8
	if r.isSettled(ruleMapOrder) || !rangesForTestedCode() || !r.varies(ruleMapOrder) {
		return 0
	}
	starts := min(entries, mostStarts)
	if starts < entries {
		r.notes |= noteFewOrders
	}
	return r.chooseOrder(int64(starts)) * entries / starts
}

// The standard library does not depend on the order, unless it only hands the entries on.
func rangesForTestedCode() bool {
	for frame := range callers {
		switch {
		case frame.path == "testing/weave/access":
			return false
		case frame.owner == plumbing, strings.HasPrefix(frame.path, "internal/"),
			slices.Contains([]string{"maps", "slices", "iter", "reflect"}, frame.path):
		default:
			return !frame.isStandard
		}
	}
	return false
}

// All files, and the environment, are one object.
type files struct{ header }

func (f *files) footprint(g *goroutine, out []access) []access {
	return append(out, access{address: f.cell, mode: modeOf(g.next.op, 0, 0).mode})
}

func (f *files) describe(*tracer) string { return "" }

func (r *run) UseFiles(writes, isData bool) {
	op := weave.Read
	if writes {
		op = weave.Write
	}
	// Reads alone commute, so they do not ask for the rule.
	if !r.isAlone && (writes || r.script.flags&ruleFiles != 0) && r.varies(ruleFiles) {
		if r.files == nil {
			r.files = &files{header{kind: "files", name: "files", cell: r.newCell()}}
		}
		r.progress(r.stepOn(r.files, op, 0))
	}
	// As for Go's race detector, what is read follows all that was written.
	if isData {
		r.synchroniseAside(unsafe.Pointer(&r.files), writes)
	}
}

// In a stall, the clock moves on to a short timer of the code under test although goroutines could
// run, as if they had been kept waiting. The test's own timers are put off for as long.
const (
	longestStall = 1e9 // in all, and exclusive
	mostStalls   = 2
)

// mayOvertake is asked as a timer is set.
func (r *run) mayOvertake(duration int64, isSleep bool) bool {
	if duration <= 0 || duration >= longestStall || r.script.flags&eagerTimers != 0 || r.isSettled(ruleStalls) {
		return false
	}
	author := innermostAuthor()
	return author != byTest && !(isSleep && author == byTestType) && r.varies(ruleStalls)
}

func (r *run) nextStall() (when int64, isPossible bool) {
	when = math.MaxInt64
	if r.script.flags&ruleStalls == 0 || r.stalls == mostStalls || r.hasReturned() {
		return when, false
	}
	for _, t := range r.timers {
		if t.overtakes && r.matters(t) {
			when = min(when, t.when)
		}
	}
	return when, when-r.now < longestStall-r.stalled
}

func (g *goroutine) couldNoticeStall() bool {
	switch g.next.op {
	case opSleep, opNow, opTimer, opStop, opReset, opFire, opTick, opJoin, opSettle, opSpin:
		return true
	}
	return g.next.hasCases() && g.hasTimerCase()
}

func (r *run) stall() {
	when, _ := r.nextStall()
	for _, t := range r.timers {
		if !t.overtakes {
			t.when = later(t.when, when-r.now)
		}
	}
	r.stalls, r.stalled = r.stalls+1, r.stalled+when-r.now
}
