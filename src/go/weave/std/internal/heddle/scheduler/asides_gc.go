//go:build heddle

package scheduler

import (
	"internal/race"
	"math/bits"
	"runtime"
	"slices"
	"unsafe"
)

// An aside is an access that the compiler's instrumentation reports between two steps. It is no
// step, since unless it races it cannot change an outcome; the search only checks it for races.
// Of a schedule's asides it is sent those to bytes that are written and that two goroutines use.
const (
	lineSize   = 64
	mostAsides = 1 << 21
	// Watching slows code down, so it puts the watchdog off, but only for so many accesses in one step.
	mostInOneStep = 1 << 27
	costOfADrain  = 32
)

type asides struct {
	entries   []aside
	stacks    []runtime.WeaveStack // of each entry, in a trace
	stretches []stretch
	edgeStore []uint32
	isCut     bool // the next aside starts a stretch
	lines     []line
	slots     []int32 // a hash table of indexes into lines, plus one
	released  map[unsafe.Pointer]bool
	sent      []uint32
	changes   []atomicWrite

	step, seenInStep int
}

type aside struct {
	pointer unsafe.Pointer // keeps the address from being used again
	pc      uintptr
	bytes   uint64 // of its line, one bit each; none if it synchronises
	line    int32
	stretch int32
	mode    mode
	rule    uint32 // that a write asks for, if the memory is from before the schedule
}

// A stretch is what one goroutine does with no step and no synchronisation in between.
type stretch struct {
	goroutine, steps   int
	firstEdge, endEdge int
}

type line struct {
	address         uintptr
	goroutine, turn int    // that used it last; the turn stands for its stretch
	read, wrote     uint64 // in that turn
	mine, others    uint64 // touched since the goroutine changed, and before
	shared, written uint64
}

func (r *run) resetAsides() {
	a := &r.asides
	clear(a.entries)
	if len(a.slots) > 8*len(a.lines)+256 || a.slots == nil {
		a.slots = make([]int32, 64)
	}
	clear(a.slots)
	a.entries, a.stacks, a.stretches, a.edgeStore, a.lines = a.entries[:0], a.stacks[:0], a.stretches[:0], a.edgeStore[:0], a.lines[:0]
	clear(a.changes)
	a.changes, a.seenInStep = a.changes[:0], 0
	empty(&a.released)
	watch := &runtime.WeaveWatch
	watch.Allocated = 0
	if watch.Stacks = nil; r.script.flags&wantTrace != 0 {
		watch.Stacks = new([len(watch.Accesses)]runtime.WeaveStack)
	}
}

func (r *run) wantsAsides() bool {
	return !r.isAlone && !r.dying && r.isRecording() && r.notes&noteUnwatched == 0
}

func isOnHeap(p unsafe.Pointer) bool { return runtime.WeaveIsOnHeap(p) }

func (a *asides) slotOf(address uintptr) *int32 {
	for at := address * 0x9e3779b1 >> 16; ; at++ {
		if slot := &a.slots[at&uintptr(len(a.slots)-1)]; *slot == 0 || a.lines[*slot-1].address == address {
			return slot
		}
	}
}

func (a *asides) lineAt(address uintptr) int32 {
	if 2*len(a.lines) >= len(a.slots) {
		a.slots = make([]int32, 4*len(a.slots))
		for i := range a.lines {
			*a.slotOf(a.lines[i].address) = int32(i + 1)
		}
	}
	slot := a.slotOf(address)
	if *slot == 0 {
		a.lines = append(a.lines, line{address: address, turn: -1})
		*slot = int32(len(a.lines))
	}
	return *slot - 1
}

func (r *run) currentStretch() int {
	a, g := &r.asides, r.current
	last := len(a.stretches) - 1
	if last >= 0 && !a.isCut && a.stretches[last].goroutine == g.id && a.stretches[last].steps == r.steps {
		return last
	}
	a.stretches = append(a.stretches, stretch{g.id, r.steps, len(a.edgeStore), len(a.edgeStore) + len(g.edges)})
	a.edgeStore, a.isCut = append(a.edgeStore, g.edges...), false
	return last + 1
}

// touch marks the part of a range that lies in its first line, and returns the bytes that are news.
func (a *asides) touch(address, size uintptr, isWrite bool, goroutine, turn int) (index int32, news uint64, taken uintptr) {
	offset := address % lineSize
	index, taken = a.lineAt(address-offset), min(size, lineSize-offset)
	l, bytes := &a.lines[index], ^uint64(0)>>(lineSize-taken)<<offset
	if l.turn != turn {
		if l.goroutine != goroutine {
			l.others, l.mine = l.others|l.mine, 0
		}
		l.goroutine, l.turn, l.read, l.wrote = goroutine, turn, 0, 0
	}
	l.mine, l.shared = l.mine|bytes, l.shared|bytes&l.others
	if news = bytes &^ l.wrote; isWrite {
		l.wrote, l.written = l.wrote|bytes, l.written|bytes
		return index, news, taken
	}
	news, l.read = news&^l.read, l.read|bytes
	return index, news, taken
}

// drain may run on the system stack.
func (r *run) drain() {
	a, watch := &r.asides, &runtime.WeaveWatch
	count := watch.Count
	watch.Count = 0
	r.heartbeat++
	if a.step != r.steps {
		a.step, a.seenInStep = r.steps, 0
	}
	if a.seenInStep += count + costOfADrain; len(a.entries) > mostAsides || a.seenInStep > mostInOneStep {
		r.notes, race.WeaveIsOn = r.notes|noteUnwatched, false
		return
	}
	turn, rule := r.currentStretch(), r.ruleForWrites()
	for i := range count {
		seen, mode := &watch.Accesses[i], plain
		if seen.Writes {
			mode |= writes
		}
		for done := uintptr(0); done < seen.Size; {
			index, news, taken := a.touch(uintptr(seen.Pointer)+done, seen.Size-done, seen.Writes, r.current.id, turn)
			if done += taken; news != 0 {
				a.add(aside{seen.Pointer, seen.PC, news, index, int32(turn), mode, rule}, i)
			}
		}
	}
}

func (a *asides) add(entry aside, stack int) {
	a.entries = append(a.entries, entry)
	if stacks := runtime.WeaveWatch.Stacks; stacks != nil {
		a.stacks = append(a.stacks, stacks[stack])
	}
}

// noteStepAccess keeps the access that follows a step from being an aside as well.
func (r *run) noteStepAccess(step access) {
	if !r.wantsAsides() {
		return
	}
	turn := r.currentStretch()
	for done := uintptr(0); done < uintptr(step.size); {
		_, _, taken := r.asides.touch(uintptr(step.address)+done, uintptr(step.size)-done, step.mode&writes != 0, r.current.id, turn)
		done += taken
	}
	// What is done after an atomic operation is not part of it.
	r.asides.isCut = step.mode&atomic != 0
}

// synchroniseAside is for what orders accesses without being a step.
func (r *run) synchroniseAside(p unsafe.Pointer, isRelease bool) {
	a, mode := &r.asides, acquires
	if !r.wantsAsides() || !isRelease && !a.released[p] {
		return
	}
	if isRelease {
		a.released[p], mode = true, acquires|releases
	}
	a.isCut = true
	a.add(aside{pointer: p, stretch: int32(r.currentStretch()), mode: mode}, 0)
	a.isCut = true
}

func (r *run) countAsides() int { return len(r.asides.entries) }

// dropAsidesFrom forgets the latest accesses if they are all reads, or evenWrites is set.
func (r *run) dropAsidesFrom(first int, evenWrites bool) (dropped bool) {
	latest := r.asides.entries[first:]
	if !evenWrites && slices.ContainsFunc(latest, func(e aside) bool { return e.mode&writes != 0 }) {
		return false
	}
	for i := range latest {
		latest[i].bytes = 0
	}
	r.asides.isCut = true
	return true
}

// sharedAsides returns a record for each stretch, with the number of steps before it as its check.
// In a trace it describes each access too.
func (r *run) sharedAsides() (records []uint32, texts []string) {
	a := &r.asides
	records, hasAccess := a.sent[:0], false
	for i := 0; i < len(a.entries); {
		turn, start := a.entries[i].stretch, len(records)
		s := a.stretches[turn]
		records = append(records, uint32(s.goroutine)|isAside, uint32(s.steps), 0, 0, 0, uint32(s.endEdge-s.firstEdge))
		for ; i < len(a.entries) && a.entries[i].stretch == turn; i++ {
			for each := range a.accessesOf(&a.entries[i]) {
				records = append(records, uint32(each.address), uint32(each.address>>32), each.size, uint32(each.mode))
				records[start+4]++
				if hasAccess = hasAccess || each.mode&plain != 0; r.trace != nil {
					texts = append(texts, describeAside(&a.entries[i], &a.stacks[i]))
				}
			}
		}
		if records = append(records, a.edgeStore[s.firstEdge:s.endEdge]...); records[start+4] == 0 {
			records = records[:start]
		}
	}
	if a.sent = records; !hasAccess {
		return nil, nil
	}
	return records, texts
}

func (a *asides) accessesOf(e *aside) func(yield func(access) bool) {
	return func(yield func(access) bool) {
		if e.mode&plain == 0 {
			yield(access{uint64(uintptr(e.pointer)), 1, e.mode})
			return
		}
		l := &a.lines[e.line]
		for bytes := e.bytes & l.shared & l.written; bytes != 0; {
			first := bits.TrailingZeros64(bytes)
			size := bits.TrailingZeros64(^(bytes >> first))
			yield(access{uint64(l.address) + uint64(first), uint32(size), e.mode})
			bytes &^= ^uint64(0) >> (lineSize - size) << first
		}
	}
}

// describeAside gives the operation, its own place, and the line of the user's that led to it.
func describeAside(e *aside, callers *runtime.WeaveStack) string {
	text := "read "
	if e.mode&writes != 0 {
		text = "write"
	}
	stack := []uintptr{e.pc}
	if at := slices.Index(callers[:], e.pc); at >= 0 {
		stack = callers[at:]
	}
	hasPlace := false
	for list, more := runtime.CallersFrames(stack), true; more; {
		var frame runtime.Frame
		frame, more = list.Next()
		owner := ownerOfFrame(frame)
		switch {
		case owner == user && hasPlace:
			return text + ", called at " + placeOfFrame(frame).String()
		case owner == user:
			return text + " " + placeOfFrame(frame).String()
		case owner != plumbing && !hasPlace:
			text, hasPlace = text+" "+placeOfFrame(frame).String()+" in "+functionName(frame), true
		}
	}
	return text
}
