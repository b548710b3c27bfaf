//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"slices"
	"strings"
	"unsafe"
)

// What only guards a cache of the standard library is no step, but it does order asides. A lock
// that turns out to be held across a step is not that kind, and the search starts again with
// the function that took it among the script's sites.

// A hold is a quiet lock that a goroutine has.
type hold struct {
	lock       *lock
	unlock     weave.Op
	step       int
	firstAside int
}

// A sharing is who has taken a quiet lock while other goroutines were about.
type sharing struct {
	latest                *goroutine
	hasSeveral, hasWriter bool
}

// The library's caches are global, or in these packages. Any other lock is that of a value which
// the model uses, such as a gob.Encoder, and who takes it first can show.
func (h *header) guardsValue() bool { return h.usage.isOffered() && isOnHeap(h.pointer) }

func (u *usage) isOffered() bool {
	return !u.isHarness && u.path != "unique" && !strings.Contains(u.path, "internal/")
}

// A table, such as mime's, is global too, but callers change it. The environment varies with the files.
func (u *usage) mayKeepTable() bool { return u.isOffered() && u.path != "syscall" }

func (r *run) schedulesTableOf(by *usage) bool {
	return r.script.flags&ruleTables != 0 && by.mayKeepTable() && len(r.current.holds) == 0
}

func (r *run) schedulesAfterAll(h *header) bool {
	return r.schedulesTableOf(h.usage) || slices.Contains(r.script.sites, h.usage.site) || r.script.flags&ruleLocks != 0 && h.guardsValue()
}

func (r *run) noticeSharing(l *lock, isWriter bool) {
	if r.isAlone || r.isSettled(ruleLocks) {
		return
	}
	s := &l.sharing
	*s = sharing{r.current, s.hasSeveral || s.latest != nil && s.latest != r.current, s.hasWriter || isWriter}
	if s.hasSeveral && s.hasWriter && l.guardsValue() {
		r.notes |= ruleLocks
	}
}

func (r *run) synchroniseQuietly(p unsafe.Pointer, by *usage, isRelease bool) {
	// Package testing orders its parallel tests by accident, which would hide their races.
	if !by.isHarness {
		r.synchroniseAside(p, isRelease)
	}
}

func (r *run) lockQuietly(l *lock, op weave.Op) (acquired bool) {
	g := r.current
	switch acquired = l.apply(op); {
	case op == weave.Unlock || op == weave.RUnlock:
		i := slices.IndexFunc(g.holds, func(h hold) bool { return h.lock == l })
		// A goroutine that only read under the lock has told nobody anything.
		if i < 0 || g.holds[i].step != r.steps || !r.dropAsidesFrom(g.holds[i].firstAside, l.usage.isHarness) {
			r.synchroniseQuietly(l.pointer, l.usage, true)
		}
		if i >= 0 {
			g.holds = slices.Delete(g.holds, i, i+1)
		}
	case acquired:
		r.synchroniseQuietly(l.pointer, l.usage, false)
		taken := hold{l, weave.Unlock, r.steps, r.countAsides()}
		if op == weave.RLock || op == weave.TryRLock {
			taken.unlock = weave.RUnlock
		}
		r.noticeSharing(l, taken.unlock == weave.Unlock)
		g.holds = append(g.holds, taken)
	}
	return acquired
}

// noticeHolds is for a goroutine that is about to wait for its turn.
func (r *run) noticeHolds(g *goroutine) {
	if r.script.flags&learning != 0 && r.outcome == passed && !r.dying {
		r.wantedSite = g.holds[0].lock.usage.site
		r.stop(incomplete, "too many of the standard library's locks are held across steps")
	}
}

func (r *run) releaseHolds(g *goroutine) {
	for _, h := range g.holds {
		h.lock.apply(h.unlock)
	}
	g.holds = g.holds[:0]
}
