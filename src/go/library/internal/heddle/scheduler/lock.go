//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"slices"
	"time"
	"unsafe"
)

// A lock is a Mutex, an RWMutex or a Once. The real one is locked along with it, so that copies
// and goroutines outside the model see the truth. Its first cell is for the writer, and its
// second for the count of readers.
type lock struct {
	header
	real    weave.Mutex
	once    weave.Once
	taken   bool       // by a writer, which may still be waiting for the readers to leave
	writer  *goroutine // nil if it was locked before the schedule began
	waiting bool
	readers []*goroutine
	left    []int // the steps in which readers left, since the last writer
	began   bool  // locked
	sharing sharing
}

func (l *lock) footprint(g *goroutine, out []access) []access {
	main := access{address: l.cell}
	if l.taken {
		main.mode = held
	}
	switch op := g.next.op; {
	case op == opOnce && l.once.Done() || op == weave.RLock:
		main.mode |= blocks | acquires
	case op == opOnce || op == weave.Lock:
		main.mode |= blocks | acquires | writes
	case op == opOnceDone || op == weave.Unlock:
		main.mode |= releases | writes
	case op == weave.RUnlock:
		out = append(out, access{address: l.cell + 1})
		if slices.Contains(l.readers, g) {
			return out
		}
		main.mode |= writes // it may overtake the RLock that it undoes
	case l.taken:
	case op == weave.TryRLock:
		main.mode |= acquires
	default:
		main.mode |= writes
		if out = append(out, access{address: l.cell + 1, mode: writes}); len(l.readers) == 0 {
			main.mode |= acquires
		}
	}
	return append(out, main)
}

func (r *run) Mutex(p unsafe.Pointer, real weave.Mutex, op weave.Op) (acquired bool) {
	l := r.locks[p]
	if l == nil {
		_ = *(*byte)(p)
		l = r.newLock(p, real)
	}
	if l.owner == quiet {
		return r.lockQuietly(l, op)
	}
	if l.taken && !l.waiting && op == weave.Lock {
		l.noticeOverwrite()
	}
	g := r.stepOn(l, op, 0)
	// A library changes what it guards unseen, so only yielding suggests that it is waiting.
	if l.owner == library && op == weave.Lock && !g.spin.hasYielded {
		r.progress(g)
	}
	switch op {
	case weave.Lock:
		r.acquire(g, l)
	case weave.Unlock:
		if !l.taken || l.waiting {
			r.abort(panicked, "fatal error: sync: unlock of unlocked "+l.kind)
		}
		l.release()
		g.spin.locks--
	case weave.RLock:
		l.addReader(g)
	case weave.RUnlock:
		r.removeReader(g, l)
	default:
		return r.tryLock(g, l, op)
	}
	return true
}

func (r *run) newLock(p unsafe.Pointer, real weave.Mutex) *lock {
	l := &lock{header: r.newHeader(p, "mutex"), real: real}
	if _, isShared := real.(weave.RWMutex); isShared {
		l.kind = "rwmutex"
	}
	r.locks[p] = l
	if l.owner == quiet {
		return l
	}
	weave.SetInModel(false)
	// A library's lock, such as the log's, may be held for a moment by a parallel test.
	for tries := 0; ; tries++ {
		if real.TryLock() {
			real.Unlock()
			break
		}
		if l.owner == user || tries == 1000 {
			l.taken, l.began = true, true
			break
		}
		time.Sleep(time.Millisecond)
	}
	weave.SetInModel(true)
	return l
}

func applyReal(real weave.Mutex, op weave.Op) bool {
	switch op {
	case weave.Lock:
		real.Lock()
	case weave.TryLock:
		return real.TryLock()
	case weave.Unlock:
		real.Unlock()
	case weave.RLock:
		real.(weave.RWMutex).RLock()
	case weave.TryRLock:
		return real.(weave.RWMutex).TryRLock()
	case weave.RUnlock:
		real.(weave.RWMutex).RUnlock()
	}
	return true
}

func (l *lock) apply(op weave.Op) bool {
	wasInModel := weave.InModel()
	weave.SetInModel(false)
	result := applyReal(l.real, op)
	weave.SetInModel(wasInModel)
	return result
}

// noticeOverwrite frees a lock that was assigned its zero value.
func (l *lock) noticeOverwrite() {
	if l.apply(weave.TryLock) {
		l.release()
	}
}

func (l *lock) release() {
	l.apply(weave.TryLock) // in case it was overwritten
	l.apply(weave.Unlock)
	l.taken, l.writer = false, nil
}

// acquire keeps new readers out at once, and then waits for the old ones.
func (r *run) acquire(g *goroutine, l *lock) {
	l.taken, l.writer = true, g
	if l.waiting = len(l.readers) > 0; l.waiting {
		r.park(g)
	} else {
		l.admitWriter()
	}
	g.spin.locks++
}

func (l *lock) admitWriter() {
	for _, step := range l.left {
		l.writer.follow(step, true)
	}
	l.left, l.waiting = l.left[:0], false
	l.apply(weave.Lock)
}

func (l *lock) addReader(g *goroutine) {
	l.readers = append(l.readers, g)
	l.apply(weave.RLock)
	g.spin.locks++
}

func (r *run) removeReader(g *goroutine, l *lock) {
	if len(l.readers) == 0 {
		if l.began && l.apply(weave.TryRLock) {
			r.Refuse("unlocks an RWMutex that was read-locked outside the model")
		}
		r.abort(panicked, "fatal error: sync: RUnlock of unlocked RWMutex")
	}
	i := max(0, slices.Index(l.readers, g))
	l.readers, l.left = slices.Delete(l.readers, i, i+1), append(l.left, r.steps-1)
	l.apply(weave.RUnlock)
	g.spin.locks--
	if l.waiting && len(l.readers) == 0 {
		l.admitWriter()
		r.wake(l.writer)
	}
}

func (r *run) tryLock(g *goroutine, l *lock, op weave.Op) bool {
	acquired := !l.taken && (op == weave.TryRLock || len(l.readers) == 0)
	if r.trace != nil {
		r.trace.setValue(r.steps-1, boolText(acquired))
	}
	switch {
	case !acquired && l.taken:
		r.reread(g)
	case !acquired:
		r.progress(g) // readers leave without writing, so there is nothing to watch
	case op == weave.TryLock:
		r.progress(g)
		r.acquire(g, l)
	default:
		r.progress(g)
		l.addReader(g)
	}
	return acquired
}

// releaseLocks leaves each real lock as the schedule found it.
func (r *run) releaseLocks() {
	for _, l := range r.locks {
		if l.real == nil {
			continue
		}
		for range l.readers {
			l.apply(weave.RUnlock)
		}
		if isLocked := l.taken && !l.waiting; isLocked && !l.began {
			l.release()
		} else if !isLocked && l.began {
			l.apply(weave.TryLock)
		}
	}
	empty(&r.locks)
}

func (r *run) Once(p unsafe.Pointer, real weave.Once, f func()) {
	l := r.locks[p]
	if l == nil {
		l = r.newOnce(p, real)
	}
	if l.owner == quiet {
		runs := !l.once.Done()
		weave.Outside(func() { real.Do(f) })
		r.synchroniseQuietly(p, l.usage, runs)
		return
	}
	g := r.stepOn(l, opOnce, 0)
	if l.once.Done() {
		return
	}
	r.progress(g)
	l.taken, l.writer = true, g
	defer r.finishOnce(l)
	r.call(f)
}

func (r *run) newOnce(p unsafe.Pointer, real weave.Once) *lock {
	l := &lock{header: r.newHeader(p, "once"), once: outsideOnce{real}}
	r.locks[p] = l
	// That of sync.OnceFunc and its kin cannot be reset, since they forget their function.
	if l.owner == user && r.hintFor(p) == &noHint {
		l.owner = library
	}
	if l.owner == library && l.once.Done() && *real.Mark() >= r.first {
		r.notes |= noteCarriedOver
	}
	return l
}

func (r *run) finishOnce(l *lock) {
	r.stepOn(l, opOnceDone, 0)
	l.taken, l.writer = false, nil
	l.once.SetDone(true)
	if l.owner == user {
		r.Undo(func() { l.once.SetDone(false) })
	} else {
		*l.once.Mark() = r.serial
	}
}

// An outsideOnce keeps the real one's atomics from being steps.
type outsideOnce struct{ weave.Once }

func (o outsideOnce) Done() (done bool) {
	weave.Outside(func() { done = o.Once.Done() })
	return done
}

func (o outsideOnce) SetDone(done bool) { weave.Outside(func() { o.Once.SetDone(done) }) }
