//go:build heddle

package scheduler

// The flags of a record, as in src/weave/execution.h.
const (
	deviates   = 1 << (24 + iota)
	barrier    // nothing else could run, so it follows every earlier step
	joins      // a barrier that also synchronises
	neverTaken // a blocked operation, which could have come before whatever blocks it
	triesAll   // every goroutine has to be tried in its place
	couldTick  // the clock could have taken this step
	isAside
)

// What the search should know about a run, as in src/weave/execution.h.
const (
	noteFairness = 1 << iota
	noteCarriedOver
	noteUnwatched // there were too many asides
	_             // eagerTimers
	noteFewOrders // only some orders of a map can be tried
	noteCounted   // goroutines were counted, and their ending is no step
	// and any rule that would have mattered
)

const never = ^uint32(0)

// A recorder writes down each step for the search, and keeps the sleep set.
type recorder struct {
	records     []uint32
	latest      int // where the record of the current step starts, or -1
	redundantAt uint32
	wakeSteps   []uint32 // for each of the script's sleepers
	notes       uint32
	touched     []access // by the current step
	other       []access
	heartbeat   uint64
}

func (r *run) resetRecords() {
	r.records, r.latest, r.redundantAt, r.notes = r.records[:0], -1, never, 0
	r.wakeSteps = r.wakeSteps[:0]
	for range r.script.sleepers {
		r.wakeSteps = append(r.wakeSteps, never)
	}
}

func (r *run) isRecording() bool { return r.redundantAt == never && r.script.flags&unrecorded == 0 }

func (r *run) record(g *goroutine, isDeviation, isIdle bool) {
	r.heartbeat++
	variants := r.variants(g)
	flags := uint32(0)
	if isDeviation {
		flags |= deviates
	}
	if r.timersOvertake() && r.ticker != nil && r.enabled(r.ticker) {
		flags |= couldTick
	}
	if isIdle && (flags&couldTick == 0 || r.script.flags&eagerTimers == 0) {
		flags |= barrier
		r.recordBlocked()
	}
	if g.next.op == opJoin || g.next.op == opSettle {
		flags |= joins
	}
	r.touched = r.footprint(g, r.touched[:0])
	r.latest = r.write(g, flags, variants, r.touched)
	g.edges = g.edges[:0]
	if r.sleepers > 0 {
		r.wakeSleepers(g)
	}
	if len(r.watchers) > 0 {
		r.notifyWatchers(g)
	}
	if r.trace != nil {
		r.trace.stepped(g)
	}
}

func (r *run) write(g *goroutine, flags, variants uint32, accesses []access) (at int) {
	if !r.isRecording() {
		return -1
	}
	at = len(r.records)
	r.records = append(r.records, uint32(g.id)|flags, g.next.check(variants), r.variant, variants,
		uint32(len(accesses)), uint32(len(g.edges)))
	for _, a := range accesses {
		r.records = append(r.records, uint32(a.address), uint32(a.address>>32), a.size, uint32(a.mode))
	}
	r.records = append(r.records, g.edges...)
	return at
}

func (r *run) recordBlocked() {
	for _, g := range r.live {
		if g.state == pending && g.next.object != nil && !r.enabled(g) {
			r.other = r.footprint(g, r.other[:0])
			r.write(g, neverTaken, 1, r.other)
		}
	}
}

func (r *run) putToSleep() {
	for _, id := range r.script.sleepers {
		if id < len(r.goroutines) {
			r.goroutines[id].asleep = true
			r.sleepers++
		}
	}
}

func (r *run) wakeSleepers(mover *goroutine) {
	for i, id := range r.script.sleepers {
		if id >= len(r.goroutines) || !r.goroutines[id].asleep {
			continue
		}
		g := r.goroutines[id]
		if g.state == pending {
			r.other = r.footprint(g, r.other[:0])
			if commute(mover, g, r.touched, r.other) {
				continue
			}
		}
		g.asleep, r.wakeSteps[i] = false, uint32(r.steps)
		r.sleepers--
	}
}

// markRedundant notes that other schedules cover the rest of this one. It still runs to its end,
// which leaves the process in better order than killing its goroutines would.
func (r *run) markRedundant() {
	r.recordBlocked()
	r.redundantAt, r.sleepers = uint32(r.steps), 0
	for _, g := range r.goroutines {
		g.asleep = false
	}
}
