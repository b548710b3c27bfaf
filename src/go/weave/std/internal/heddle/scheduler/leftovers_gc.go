//go:build heddle

package scheduler

import (
	"cmp"
	"runtime"
	"slices"
	"unsafe"
)

// What a library writes to memory from before the schedule cannot be taken back, and later schedules would
// start from it. So such a write asks for a search in which each schedule has a new process.

// An atomicWrite has the rule that it asks for if the memory is old.
type atomicWrite struct {
	pointer unsafe.Pointer
	rule    uint32
}

var (
	writerAt = map[uintptr]*usage{}
	// leftovers has the rules that the model's schedules have asked for. What is set up on first use asks only once.
	leftovers uint32
)

// ruleForWriteUnder is for a write that this code's lock guards, or that is its own atomic one.
// The standard library's caches are filled in a process's first schedule, so a table is what a later one writes.
func (r *run) ruleForWriteUnder(by *usage) uint32 {
	switch {
	case by.owner == library:
		return ruleFresh
	case by.owner == quiet && by.mayKeepTable() && r.serial != r.first:
		return ruleTables
	}
	return 0
}

func (r *run) noteAtomicWrite(p unsafe.Pointer, by *usage) {
	a, next := &r.asides, atomicWrite{p, r.ruleForWriteUnder(by)}
	if next.rule&^r.notes != 0 && r.wantsAsides() && (len(a.changes) == 0 || a.changes[len(a.changes)-1] != next) {
		a.changes = append(a.changes, next)
	}
}

// ruleForWrites is for the plain writes that the current goroutine has just made.
func (r *run) ruleForWrites() uint32 {
	if holds := r.current.holds; len(holds) > 0 {
		return r.ruleForWriteUnder(holds[0].lock.usage)
	}
	return ruleFresh
}

func (r *run) noticeLeftovers() {
	if r.serial != r.first {
		r.notes |= leftovers
	}
	a, isSorted := &r.asides, false
	made := runtime.WeaveAllocations[:runtime.WeaveWatch.Allocated]
	isOld := func(p unsafe.Pointer) bool {
		if !isSorted {
			slices.SortFunc(made, func(a, b runtime.WeaveAllocation) int { return cmp.Compare(a.Start, b.Start) })
			isSorted = true
		}
		at, isStart := slices.BinarySearchFunc(made, uintptr(p), func(a runtime.WeaveAllocation, p uintptr) int { return cmp.Compare(a.Start, p) })
		return !isStart && (at == 0 || uintptr(p) >= made[at-1].End)
	}
	for _, c := range a.changes {
		if c.rule&^r.notes != 0 && isOld(c.pointer) {
			r.notes |= c.rule
		}
	}
	for _, e := range a.entries {
		if e.mode&writes != 0 && e.bytes != 0 && e.rule&^r.notes != 0 && isLibrarysWrite(e.pc) && isOld(e.pointer) {
			r.notes |= e.rule
		}
	}
	leftovers = r.notes & (ruleFresh | ruleTables)
}

func isLibrarysWrite(pc uintptr) bool {
	by := writerAt[pc]
	if by == nil {
		frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
		by = usageOf(frame)
		writerAt[pc] = by
	}
	return by.owner != user && by.owner != plumbing && !by.isHarness
}
