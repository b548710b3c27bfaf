//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// A Kind is the function that a model was given to.
type Kind uint8

const (
	Model    Kind = iota // weave.Test
	Bubble               // synctest.Test, in which time stops when the body returns
	Ordinary             // none: the model is a whole test
)

var (
	search  = connect()
	theRun  = new(run)
	oneTest sync.Mutex // guards all of this package
	// ordinals counts the models that each test has started.
	ordinals = map[*testing.T]uint32{}
	// isStuck means that a goroutine of an earlier model still has the scheduler.
	isStuck     bool
	hasReported bool
	noteModel   = func(*testing.T) {}
	// pauseAt is the step, from 1, at which a replay stops in a debugger.
	pauseAt, _ = strconv.Atoi(os.Getenv("WEAVE_STOP"))
)

// Searching reports whether heddle's search started this process.
func Searching() bool { return search != nil }

// Test runs body under the schedules that the search asks for, and ends t as the search says.
func Test(t *testing.T, body func(), kind Kind) {
	if weave.InModel() {
		weave.RefuseIfOrdinary("has a model of its own")
		panic("synctest.Run called from within a synctest bubble")
	}
	noteModel(t)
	test(t, t.Name(), body, kind)
}

func test(t *testing.T, name string, body func(), kind Kind) {
	oneTest.Lock()
	verdict, report := explore(t, name, body, kind)
	hasReported = hasReported || report != ""
	oneTest.Unlock()
	if report != "" {
		t.Output().Write([]byte(report))
	}
	switch {
	case verdict == verdictFail:
		t.FailNow()
	// In Go, a skip inside a bubble ends only the bubble.
	case verdict == verdictSkip && kind == Model, verdict == verdictLeave:
		t.SkipNow()
	}
}

func explore(t *testing.T, name string, body func(), kind Kind) (verdict uint32, report string) {
	if search == nil {
		return runOnce(body, kind)
	}
	greeting := hello{test: name, subject: name, ordinal: ordinals[t]}
	if kind != Ordinary {
		greeting.obstacle = obstacle()
	}
	if ordinals[t]++; isStuck {
		greeting.flags = helloIsStuck
	}
	if search.greet(greeting) == frameScripts {
		drive(kind, func(r *run) { serveScripts(r, body) })
	}
	return search.word(), search.text()
}

// obstacle says why exploring would prove nothing, if it would.
func obstacle() string {
	if testing.CoverMode() != "" {
		return "coverage replaces weave's instrumentation, so -cover cannot be used with -weave"
	}
	for _, frame := range stack() {
		if isInstrumented(frame.File) {
			return ""
		}
	}
	return "the test's code was not instrumented, so weave cannot see its memory: build it with -weave"
}

func serveScripts(r *run, body func()) {
	var next script
	for more := true; more; more = search.exchange() == frameScripts {
		search.begin(frameResults)
		isBusy = true
		for range search.number() {
			search.readScript(&next)
			r.execute(body, &next)
			if isStuck {
				select {} // the watchdog has answered for it
			}
			search.putResult(r)
		}
		isBusy = false
	}
}

// runOnce is synctest.Test where there is no search, and no runtime to provide it.
func runOnce(body func(), kind Kind) (verdict uint32, report string) {
	drive(kind, func(r *run) { r.execute(body, &script{flags: wantLog | unrecorded, stepLimit: math.MaxInt}) })
	report = string(theRun.log)
	switch theRun.outcome {
	case passed:
		return verdictPass, report
	case skipped:
		return verdictSkip, report
	case deadlocked:
		report += "panic: deadlock: all goroutines in bubble are blocked\n"
	case leaked:
		report += "panic: deadlock: main bubble goroutine has exited but blocked goroutines remain\n"
	case panicked, refused:
		report += theRun.message + "\n"
	}
	return verdictFail, report
}

var isBusy bool

// drive calls work on a goroutine of its own, so that this one can notice if it is stuck.
func drive(kind Kind, work func(*run)) {
	r, finished := theRun, make(chan struct{})
	weave.Current = r.hooks()
	go func() {
		ignoreStarts()
		r.kind, r.first, r.driver = kind, r.serial+1, new(thread)
		work(r)
		r.leave()
		close(finished)
	}()
	const checks = 20
	watchdog := time.NewTicker(patience() / checks)
	defer watchdog.Stop()
	for heartbeat, still := uint64(0), 0; still < checks; still++ {
		select {
		case <-finished:
			return
		case <-watchdog.C:
		}
		// Someone who single-steps in a debugger takes no step of the model's for long.
		if !isBusy || pauseAt > 0 || heartbeat != r.heartbeat+uint64(r.serial) {
			heartbeat, still = r.heartbeat+uint64(r.serial), 0
		}
	}
	isStuck = true
	search.begin(frameStuck)
	search.putText("the model has taken no step for " + patience().String() +
		": it waits for real I/O or for a goroutine outside it, or loops without touching anything shared\n" + stuckStack())
	search.exchange()
}

func patience() time.Duration {
	if given, err := time.ParseDuration(os.Getenv("WEAVE_WATCHDOG")); err == nil {
		return max(given, time.Millisecond)
	}
	return 10 * time.Second
}

// leave keeps the effects of the last schedule if it passed, as if it had been the only one.
func (r *run) leave() {
	if r.outcome == passed || r.outcome == skipped {
		r.commitChannels()
		r.undo = nil
		empty(&r.locks)
	}
	r.takeBack()
	r.resetObjects()
	r.retireThreads()
}

func (r *run) Refuse(reason string) {
	// One from before the tests, such as a server's, does not keep the others from being explored.
	for r.current.isEarly {
		r.Select(nil, true)
	}
	where := ""
	weave.Outside(func() {
		if at, _ := placeIn(stack()); at.file != "" {
			where = " at " + at.String()
		}
	})
	r.abort(refused, "g"+strconv.Itoa(r.current.id)+" "+reason+where+", which weave cannot schedule")
}

// Join is weave.Wait.
func Join() {
	if !weave.InModel() {
		panic("weave.Wait called outside weave.Test")
	}
	r := theRun
	defer r.reveal(r.hide())
	r.progress(r.step(operation{op: opJoin}))
	r.isAlone = len(r.live) == 1 && !slices.ContainsFunc(r.timers, func(t *timer) bool { return t.Func != nil })
}

// Settle is synctest.Wait.
func Settle() {
	if !weave.InModel() {
		panic("goroutine is not in a bubble")
	}
	r := theRun
	defer r.reveal(r.hide())
	if slices.ContainsFunc(r.live, func(g *goroutine) bool { return g.state == pending && g.next.op == opSettle }) {
		panic("wait already in progress")
	}
	r.progress(r.step(operation{op: opSettle}))
}
