//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"slices"
)

// How a schedule ends, and what counts against it.

// Background goroutines that never block are left after this many steps.
const mostStepsAfterReturn = 10_000

func (r *run) hasReturned() bool { return r.goroutines[0].state == done }

func (r *run) isBackground(g *goroutine) bool { return g.isBackground || r.kind == Ordinary }

// mayLinger reports whether g, which is blocked, is only idle. A site is among the script's once
// some schedule has shown that its goroutines can all finish.
func (r *run) mayLinger(g *goroutine) bool {
	switch g.next.op {
	case weave.Lock, weave.RLock, opOnce, opSend:
		return false
	}
	return r.isBackground(g) && !slices.Contains(r.script.sites, g.site)
}

func (r *run) onlyIdlersRemain() bool {
	return r.hasReturned() && len(r.live) > 0 && !slices.ContainsFunc(r.live, func(g *goroutine) bool { return !r.mayLinger(g) })
}

func (r *run) hasOnlyBackgroundBeside(g *goroutine) bool {
	return !slices.ContainsFunc(r.live, func(other *goroutine) bool { return other != g && !r.isBackground(other) })
}

func (r *run) hasOutstayed() bool {
	if !r.hasReturned() {
		return false
	}
	r.stepsAfterReturn++
	return r.stepsAfterReturn%mostStepsAfterReturn == 0 && r.hasOnlyBackgroundBeside(nil)
}

func (r *run) conclude() {
	r.noticePolling()
	switch {
	case r.hasSkipped && !r.hasFailed && (len(r.live) == 0 || r.kind == Model || r.onlyIdlersRemain()):
		r.stop(skipped, "")
	case len(r.live) == 0 || r.onlyIdlersRemain():
	case r.waitsForOutside():
		r.stop(refused, "the model waits for a goroutine or a timer outside it")
	case r.hasReturned():
		r.blame(r.live[slices.IndexFunc(r.live, func(g *goroutine) bool { return !r.mayLinger(g) })].test)
		r.stop(leaked, "")
	default:
		r.blame(slices.MaxFunc(r.live, func(a, b *goroutine) int { return len(a.test) - len(b.test) }).test)
		r.stop(deadlocked, "")
	}
}

func (r *run) blame(test string) {
	if r.blamed == "" && r.outcome == passed && !r.dying {
		r.blamed = test
	}
}

func (r *run) panicWith(value any) {
	if r.outcome == passed && !r.dying {
		r.blame(r.current.test)
		r.isTestsPanic = innermostAuthor() == byTest
		r.stop(panicked, describePanic(value))
	}
}

// excuse takes back a failure that only shows that the test did not expect time to pass as it did.
func (r *run) excuse() {
	complains := r.outcome == asserted || r.outcome == panicked && r.isTestsPanic
	waits := r.outcome == deadlocked || r.outcome == leaked
	switch {
	case complains && r.hasHurried:
		r.outcome, r.message = incomplete, "goroutines that never block outlast the test's own timer"
	case complains && (r.stalls > 0 || r.kind == Ordinary && r.ticksAfterReturn > 0),
		waits && r.stalls > 0 && !r.waitsInTestedCode():
		r.outcome, r.message, r.isExcused = passed, "", true
	}
}

// waitsInTestedCode asks each blocked goroutine where it is. One that only idles there, as a worker
// does, is not at fault.
func (r *run) waitsInTestedCode() bool {
	for _, g := range r.live {
		idles := g.next.op == opSelect || g.next.op == opReceive || g.next.op == opSleep
		if g.thread == nil || idles && r.outcome == deadlocked && !g.isTest() || r.outcome == leaked && r.mayLinger(g) {
			continue
		}
		r.isAsking = true
		r.transfer(r.driver, g)
		if r.isAsking = false; r.answer != byTest {
			return true
		}
	}
	return false
}

func (g *goroutine) isTest() bool { return g.id == 0 || g.runsTest }

// survivors lists the sites that started goroutines, each plus one if some of them is left.
func (r *run) survivors() (sites []uint32) {
	if r.kind != Ordinary || r.outcome != passed || r.isExcused || r.stalls > 0 {
		return nil
	}
	isLeft := map[uint32]bool{}
	for _, g := range r.live {
		isLeft[g.site] = true
	}
	isListed := map[uint32]bool{0: true}
	for _, g := range r.goroutines {
		if !isListed[g.site] {
			if isListed[g.site], sites = true, append(sites, g.site); isLeft[g.site] {
				sites[len(sites)-1]++
			}
		}
	}
	return sites
}

// Background is weave.Background.
func Background(start func()) {
	if weave.InModel() {
		g := theRun.current
		defer func(was bool) { g.startsBackground = was }(g.startsBackground)
		g.startsBackground = true
	}
	start()
}
