//go:build heddle

// Package scheduler runs a model's goroutines one at a time, in the order that heddle's search
// asks for, and reports what each step touched. The same code runs in Go and, converted, in C#.
//
// A goroutine announces its next operation and waits. Once all have, one is picked, and takes
// a step: it does the operation and runs on to its next. doc/weave-internals.md has the model.
package scheduler

import (
	"internal/heddle/weave"
	"runtime"
	"slices"
	"unsafe"
)

// An outcome has the numbers of src/weave/outcome.h.
type outcome uint32

const (
	passed outcome = iota
	skipped
	asserted
	panicked
	deadlocked
	leaked
	incomplete
	diverged
	refused
)

type state uint8

const (
	running state = iota // or about to, until its next operation
	pending              // it has announced an operation, which may not be possible yet
	parked               // it has begun an operation, which another goroutine has to finish
	done
)

type goroutine struct {
	id        int
	key       uint32 // the same in every schedule, which id is not
	children  uint32
	draws     uint64
	drawRange uint64
	state     state
	body      func()
	thread    *thread
	next      operation
	edges     []uint32 // the steps that its next one has to follow
	cases     []selectCase
	spin      spin
	priority  uint64
	asleep    bool // an earlier schedule covers its taking the next step
	holds     []hold
	isOwn     bool   // its next operation is in instrumented code
	site      uint32 // of its go statement, in an ordinary test
	runsTest  bool
	lineage
}

// A lineage is what a goroutine passes on to those that it starts, and to its timers.
type lineage struct {
	test             string
	isBackground     bool
	startsBackground bool
	isEarly          bool // it was started before the tests
}

func (l lineage) child() lineage {
	l.isBackground = l.isBackground || l.startsBackground
	return l
}

// A schedule with more goroutines than this at once, or longer records, is incomplete.
const (
	mostGoroutines         = 50_000
	mostOrdinaryGoroutines = 5_000
	mostRecordWords        = 64 << 20
)

type ending struct {
	outcome      outcome
	message      string
	blamed       string // the test at fault
	sites        []uint32
	wantedSite   uint32
	isTestsPanic bool
	isExcused    bool
	isAsking     bool // a goroutine is resumed only to give its answer
	answer       author
	dying        bool
}

// A run is one schedule. Its memory is used again by the next.
type run struct {
	kind   Kind
	script *script
	serial uint32 // counts the runs of this process
	first  uint32 // the serial of this model's first run

	goroutines []*goroutine
	live       []*goroutine // by id, without the clock
	woken      []*goroutine // they run to their next operation before the next step
	wokenAt    int          // how many of them have
	early      []func()     // goroutines from before the tests, which each schedule starts
	current    *goroutine
	driver     *thread
	idle       []*thread
	ending

	picker
	recorder
	objects
	clock
	asides   asides
	watchers []*goroutine
	undo     []func()
	alive    []unsafe.Pointer // so that no address means two things in one schedule

	log        []byte
	cleanups   []func()
	context    any
	network    any
	cancel     func()
	hasFailed  bool
	hasSkipped bool
	isCleaning bool
	trace      *tracer
}

// execute runs one schedule of body. The caller is r.driver.
func (r *run) execute(body func(), script *script) {
	r.takeBack()
	r.reset(script)
	r.start(func() {
		r.hide()
		defer r.cleanUp()
		r.protect(body)
	}, nil)
	for _, early := range r.early {
		g := r.start(early, r.goroutines[0])
		g.isEarly, g.site, r.isAlone = true, 0, false
	}
	r.transfer(r.driver, r.advance())
	r.pauseIfAsked(r.steps + 1)
	if r.hasFailed && r.outcome == passed {
		r.outcome = asserted
	}
	r.excuse()
	r.noticeLeftovers()
	r.recordBlocked()
	if r.sites = r.survivors(); r.kind == Ordinary && r.outcome == passed && r.script.flags&wantLog != 0 {
		r.message = r.describeBackground()
	}
	if r.trace != nil {
		r.trace.finish()
	}
	r.killSurvivors()
}

func (r *run) reset(script *script) {
	r.serial++
	r.script, r.ending, r.wokenAt, r.network = script, ending{}, 0, nil
	r.goroutines, r.live, r.woken, r.watchers = r.goroutines[:0], r.live[:0], r.woken[:0], r.watchers[:0]
	r.log, r.cleanups, r.context, r.cancel = r.log[:0], nil, nil, nil
	r.hasFailed, r.hasSkipped, r.isCleaning = false, false, false
	r.picker = picker{isAlone: true, random: script.seed, options: r.options, candidates: r.candidates}
	r.clock = clock{now: epoch, timers: r.timers[:0]}
	r.resetRecords()
	r.resetObjects()
	r.resetAsides()
	r.trace = nil
	if script.flags&wantTrace != 0 {
		r.trace = newTracer(r)
	}
}

// takeBack restores what the last schedule changed.
func (r *run) takeBack() {
	r.releaseLocks()
	for _, restore := range slices.Backward(r.undo) {
		restore()
	}
	clear(r.undo)
	clear(r.alive)
	r.undo, r.alive = r.undo[:0], r.alive[:0]
}

func (r *run) newGoroutine(key uint32) *goroutine {
	id := len(r.goroutines)
	r.goroutines = slices.Grow(r.goroutines, 1)[:id+1]
	if r.goroutines[id] == nil {
		r.goroutines[id] = new(goroutine)
	}
	g := r.goroutines[id]
	*g = goroutine{id: id, key: key, edges: g.edges[:0], cases: g.cases[:0], holds: g.holds[:0], spin: spin{watched: g.spin.watched[:0]}}
	g.priority = mix(r.script.seed+uint64(key)) | 1<<63
	return g
}

func (g *goroutine) childKey() uint32 {
	g.children++
	return uint32(mix(uint64(g.key)<<32 | uint64(g.children)))
}

func (r *run) start(body func(), parent *goroutine) *goroutine {
	key := uint32(0)
	if parent != nil {
		key = parent.childKey()
	}
	g := r.newGoroutine(key)
	if g.body = body; parent != nil {
		g.lineage = parent.lineage.child()
	}
	if parent != nil && r.kind == Ordinary {
		g.site = siteOfBody(body)
	}
	if most := r.mostGoroutines(); len(r.live) == most {
		r.stop(incomplete, "a schedule has more than "+intText(most)+" goroutines at once")
	}
	r.live, r.woken = append(r.live, g), append(r.woken, g)
	if r.trace != nil {
		r.trace.born(g, parent)
	}
	return g
}

func (r *run) mostGoroutines() int {
	switch {
	case r.script.flags&unrecorded != 0:
		return -1
	case r.kind == Ordinary:
		return mostOrdinaryGoroutines
	}
	return mostGoroutines
}

func (r *run) Go(f func()) {
	if f == nil {
		r.stop(panicked, "fatal error: go of nil func value")
	}
	g := r.step(operation{op: opGo})
	r.progress(g)
	r.isAlone = false
	r.start(f, g).follow(r.steps-1, true)
}

func (r *run) Count() int {
	if len(r.goroutines) > 1 {
		r.notes |= noteCounted
	}
	return len(r.live)
}

// follow orders g's next step after another. Only some such orders make accesses safe.
func (g *goroutine) follow(step int, synchronises bool) {
	edge := uint32(step) << 1
	if synchronises {
		edge |= 1
	}
	if step >= 0 {
		g.edges = append(g.edges, edge)
	}
}

// step returns the calling goroutine once it is its turn to do next.
func (r *run) step(next operation) *goroutine {
	g := r.current
	if g.spin.owesTurn {
		g.spin.owesTurn = false
		r.endTurn(g, false)
	}
	if len(g.holds) > 0 {
		r.noticeHolds(g)
	}
	g.next = next
	r.suspend(g, pending)
	if g.isOwn && !r.isAlone {
		r.ownSteps++
	}
	g.isOwn = false
	r.pauseIfAsked(r.steps)
	return g
}

// pauseIfAsked is called just before a step, counted from 1, and with one more at the end.
func (r *run) pauseIfAsked(step int) {
	if step == pauseAt && r.trace != nil {
		pause()
	}
}

func (r *run) park(g *goroutine) { r.suspend(g, parked) }

func (r *run) suspend(g *goroutine, state state) {
	if !r.dying {
		g.state = state
		if r.trace != nil {
			r.trace.suspended(g)
		}
		r.transfer(g.thread, r.advance())
		for r.isAsking {
			r.answer = innermostAuthor()
			r.transfer(g.thread, nil)
		}
		weave.SetInModel(true)
	}
	if r.dying {
		runtime.Goexit()
	}
}

func (r *run) wake(g *goroutine) {
	g.state = running
	r.woken = append(r.woken, g)
}

// advance returns the goroutine to run next, or nil at the end.
func (r *run) advance() *goroutine {
	for r.outcome == passed && !r.dying {
		if len(r.woken) > 0 {
			g := r.woken[r.wokenAt]
			if r.wokenAt++; r.wokenAt == len(r.woken) {
				r.woken, r.wokenAt = r.woken[:0], 0
			}
			return g
		}
		g := r.pick()
		if g == nil {
			break
		}
		if g != r.ticker {
			g.state = running
			return g
		}
		r.pauseIfAsked(r.steps)
		r.tick()
	}
	return nil
}

// transfer leaves the hooks off.
func (r *run) transfer(from *thread, to *goroutine) {
	weave.SetInModel(false)
	if target := r.threadOf(to); target != from {
		from.switchTo(target)
	}
}

func (r *run) threadOf(g *goroutine) *thread {
	r.current = g
	if g == nil {
		return r.driver
	}
	if g.thread == nil {
		if last := len(r.idle) - 1; last >= 0 {
			g.thread, r.idle = r.idle[last], r.idle[:last]
		} else {
			g.thread = newThread(r.serve)
		}
	}
	return g.thread
}

// serve runs one goroutine after another, until it is resumed with none to run, or one calls Goexit.
func (r *run) serve(t *thread) {
	defer func() {
		if g := r.current; g != nil {
			r.exit(g)
		}
		t.exitTo(r.threadOf(r.advance()))
	}()
	for r.current != nil {
		g := r.current
		weave.SetInModel(true)
		r.protect(g.body)
		r.exit(g)
		r.idle = append(r.idle, t)
		r.transfer(t, r.advance())
	}
}

func (r *run) protect(body func()) {
	// Before Go 1.21, recover gives nil for panic(nil) as for Goexit, but only the panic comes back here.
	if !r.attempt(body) {
		weave.Outside(func() { r.stop(panicked, "panic: nil") })
	}
}

func (r *run) attempt(body func()) (returned bool) {
	defer func() {
		if returned {
			return
		}
		if value := recover(); value != nil {
			weave.Outside(func() { r.panicWith(value) })
		}
	}()
	r.call(body)
	return true
}

func (r *run) exit(g *goroutine) {
	weave.SetInModel(false)
	g.state, g.body = done, nil
	r.unwatch(g)
	if r.dying {
		r.releaseHolds(g)
	}
	place := r.placeOf(g.id)
	r.live = slices.Delete(r.live, place, place+1)
	if r.trace != nil && !r.dying {
		r.trace.exited(g)
	}
}

// placeOf is where the first live goroutine with at least this id stands.
func (r *run) placeOf(id int) int {
	low, high := 0, len(r.live)
	for low < high {
		if middle := (low + high) / 2; r.live[middle].id < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// stop ends the run at the current goroutine's next operation. The first reason holds.
func (r *run) stop(outcome outcome, message string) {
	if r.outcome == passed && !r.dying {
		r.outcome, r.message = outcome, message
		if r.trace != nil {
			r.trace.stoppedBy(r.current)
		}
	}
}

// abort ends the run at once.
func (r *run) abort(outcome outcome, message string) {
	r.stop(outcome, message)
	r.park(r.current)
}

// killSurvivors unwinds them. Their deferred calls run, each only as far as its first operation,
// so real resources are given back and nothing more can go wrong.
func (r *run) killSurvivors() {
	r.dying = true
	for len(r.live) > 0 {
		if g := r.live[len(r.live)-1]; g.thread == nil {
			r.exit(g)
		} else {
			r.transfer(r.driver, g)
		}
	}
}

func (r *run) retireThreads() {
	r.current = nil
	for _, t := range r.idle {
		r.driver.switchTo(t)
	}
	r.idle = nil
}

// mix is a bijection that spreads every bit of x over the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>32 ^ 0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}
