//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"unsafe"
)

// An object is the scheduler's record of a channel, a lock or the like, for one schedule.
type object interface {
	base() *header
	footprint(g *goroutine, out []access) []access
	describe(t *tracer) string
}

type header struct {
	pointer unsafe.Pointer
	cell    uint64 // the first of its two
	kind    string
	name    string
	owner   owner
	usage   *usage
}

func (h *header) base() *header { return h }

// Most objects have one cell, which every operation writes.
func (h *header) footprint(_ *goroutine, out []access) []access {
	return append(out, access{address: h.cell, mode: writes})
}

// A hint comes from instrumented code just before an operation on what it covers.
type hint struct {
	pointer    unsafe.Pointer
	address    uintptr
	size       uintptr
	expression string
	typed      any
}

type objects struct {
	nextCell uint64
	hints    [4]hint
	lastHint uint8
	files    *files
	usages   map[unsafe.Pointer]*usage
	locks    map[unsafe.Pointer]*lock
	groups   map[unsafe.Pointer]*group
	conds    map[unsafe.Pointer]*cond
	pools    map[unsafe.Pointer]*pool
	channels map[unsafe.Pointer]*channel
	virtual  map[unsafe.Pointer]*timer
	stamps   map[stampKey]int
}

func empty[K comparable, V any](table *map[K]V) {
	if *table == nil {
		*table = map[K]V{}
	} else if len(*table) > 0 {
		clear(*table)
	}
}

func (o *objects) resetObjects() {
	o.nextCell, o.hints, o.lastHint, o.files = clockCell, [4]hint{}, 0, nil
	empty(&o.usages)
	empty(&o.locks)
	empty(&o.groups)
	empty(&o.conds)
	empty(&o.pools)
	empty(&o.channels)
	empty(&o.virtual)
	empty(&o.stamps)
}

func (o *objects) newCell() uint64 {
	o.nextCell += 2
	return o.nextCell
}

func (r *run) Own(p unsafe.Pointer, size uintptr, expression string, typed any) {
	r.current.isOwn = true
	if size > 0 {
		r.lastHint++
		r.hints[r.lastHint%4] = hint{p, uintptr(p), size, expression, typed}
	} else if r.trace != nil && p != nil {
		r.trace.nameChannel(p, expression, typed)
	} else if r.trace != nil {
		r.trace.nameLocker(expression, typed)
	}
}

var noHint hint

func (o *objects) hintFor(p unsafe.Pointer) *hint {
	address := uintptr(p)
	for age := range uint8(4) {
		if h := &o.hints[(o.lastHint-age)%4]; address-h.address < h.size {
			return h
		}
	}
	return &noHint
}

// usageOf decides by the first use of an object in a schedule.
func (o *objects) usageOf(p unsafe.Pointer) *usage {
	if o.hintFor(p) != &noHint {
		return &byUser
	}
	found := o.usages[p]
	if found == nil {
		found = caller()
		o.usages[p] = found
	}
	return found
}

func (r *run) newHeader(p unsafe.Pointer, kind string) header {
	h := header{pointer: p, kind: kind, usage: r.usageOf(p)}
	if h.owner = h.usage.owner; h.owner == quiet && kind == "mutex" && r.schedulesAfterAll(&h) {
		h.owner = library
	}
	if h.owner != quiet {
		h.cell = r.newCell()
	}
	return h
}

func (r *run) stepOn(on object, op weave.Op, amount int64) *goroutine {
	next := operation{op: op, object: on, amount: amount}
	if r.trace != nil {
		next.expression = r.trace.nameObject(on.base())
	}
	return r.step(next)
}

// stepAt is for memory, which has no object.
func (r *run) stepAt(p unsafe.Pointer, size uintptr, next operation, kind string, owner owner) (duty weave.Duty) {
	if r.isAlone && r.turn >= stepsShownAlone && next.access.mode&plain != 0 {
		return r.skipStep(next.access.mode)
	}
	next.access.address, next.access.size = uint64(uintptr(p)), uint32(size)
	if len(r.alive) == 0 || r.alive[len(r.alive)-1] != p {
		r.keep(p)
	}
	if r.trace != nil {
		duty = weave.MustShow
		r.trace.nameMemory(&next, kind, r.hintFor(p))
	}
	g := r.step(next)
	r.noteStepAccess(r.touched[0])
	if r.touched[0].mode&writes != 0 {
		r.progress(g)
		if owner == user {
			duty |= weave.MustUndo
		}
	} else if owner != user {
		r.reread(g)
	} else {
		r.watch(g)
	}
	return duty
}

// A goroutine that is ordered after all that went before, and has started nothing since, can
// conflict with nobody. Its first accesses are steps all the same, for the trace.
const (
	stepsShownAlone = 1000
	skipsPerStep    = 20 // how many may be left out for each step of the limit
)

func (r *run) skipStep(mode mode) weave.Duty {
	r.heartbeat++
	if r.skipped++; r.skipped/skipsPerStep > r.script.stepLimit {
		r.stopEndless(intText(r.script.stepLimit) + " steps")
		r.park(r.current)
	}
	if mode&writes == 0 {
		return 0
	}
	r.progress(r.current)
	return weave.MustUndo
}

func (r *run) keep(p unsafe.Pointer) {
	if r.script.flags&unrecorded == 0 {
		r.alive = append(r.alive, p)
	}
}

func modeOf(op weave.Op, reading, writing mode) access {
	if op == weave.Read || op == weave.Load {
		return access{mode: reading}
	}
	return access{mode: writing | writes}
}

func (r *run) Memory(p unsafe.Pointer, size uintptr, op weave.Op, expression string) weave.Duty {
	return r.stepAt(p, size, operation{op: op, access: modeOf(op, plain, plain), expression: expression}, "variable", user)
}

func (r *run) Map(p unsafe.Pointer, op weave.Op, expression string) weave.Duty {
	return r.stepAt(p, 1, operation{op: op, access: modeOf(op, plain, plain), expression: expression}, "map", user)
}

func (r *run) Atomic(p unsafe.Pointer, size uintptr, op weave.Op, changes func() bool) weave.Duty {
	by := r.usageOf(p)
	if op != weave.Load && (by.owner != quiet || changes == nil || changes()) {
		r.noteAtomicWrite(p, by)
	}
	if by.owner == quiet && !r.schedulesTableOf(by) {
		r.synchroniseQuietly(p, by, op != weave.Load)
		return 0
	}
	writing := atomic | acquires | releases
	if op == weave.Store {
		writing = atomic | releases
	}
	return r.stepAt(p, size, operation{op: op, access: modeOf(op, atomic|acquires, writing), changes: changes}, "atomic", by.owner)
}

func (r *run) SyncMap(p unsafe.Pointer, op weave.Op) weave.Duty {
	by := r.usageOf(p)
	if op != weave.Load {
		r.noteAtomicWrite(p, by)
	}
	if by.owner == quiet && !r.schedulesTableOf(by) {
		r.synchroniseQuietly(p, by, op != weave.Load)
		return 0
	}
	return r.stepAt(p, 1, operation{op: op, access: modeOf(op, atomic|acquires, atomic|acquires|releases)}, "map", by.owner)
}

func (r *run) Undo(restore func()) {
	if r.script.flags&unrecorded == 0 {
		r.undo = append(r.undo, restore)
	}
}

func (r *run) Show(value, object any) {
	weave.Outside(func() { r.trace.show(value, object) })
}

// Above this, the search tries as many values, spread over the range.
const mostRandomValues = 1 << 30

func (r *run) Random(n uint64) uint64 {
	if n == 1 {
		return 0
	}
	values := n
	if n == 0 || n > mostRandomValues {
		values = mostRandomValues
	}
	g := r.current
	g.draws++
	g.drawRange = n
	r.progress(r.step(operation{op: opRandom, amount: int64(values)}))
	return g.randomValue(r.variant)
}

// The first variant differs from draw to draw, for code that loops until it gets a new value.
func (g *goroutine) randomValue(variant uint32) uint64 {
	salt := mix(uint64(g.key)<<32 + g.draws)
	switch n := g.drawRange; {
	case n == 0:
		return mix(salt + uint64(variant))
	case n > mostRandomValues:
		return mix(salt+uint64(variant)) % n
	default:
		return (salt%n + uint64(variant)) % n
	}
}
