//go:build heddle

package testing

import (
	"internal/heddle/weave"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Under -weave-all every test first runs as usual. One that was concurrent is then explored in
// other processes, where Go's own t.Run, t.Parallel and the rest run inside the model.

// A WeaveQuery asks for one test to be explored.
type WeaveQuery struct {
	Test      string
	Depth     int    // 0 at the top
	Subject   string // the test that a replay was asked of, which is Test or lies below it
	HasFailed bool
	Obstacle  string
	Party     []string // parallel tests to explore together, of which Test is the first
	T         *T
}

type WeaveAnswer struct {
	Blamed, Report      string
	Fails, IsUnexplored bool
}

// Weave is filled in by the scheduler, which imports this package.
var Weave struct {
	All          bool
	ReplayDepth  int    // one more than that of the test that the seed is for, if it is an ordinary one
	ModelsItself bool   // this process runs the model, and no test as usual
	Target       string // its test, unless -run says which

	Explore      func(WeaveQuery) WeaveAnswer
	IsMember     func(test string) bool
	Model        func(t *T, name string, early []func(), body func())
	Enter, Blame func(test string)
	Panic        func(value any)
	MissedReplay func() bool
}

type weaveState struct {
	isConcurrent bool // first, so that the runtime's flag leads to the rest
	isReported   bool
	obstacle     string
	family       *weaveFamily
	children     []*T
	counting     weaveCounting
	party        weaveParty // of the tests below the root
}

// A weaveFamily is a top-level test and all below it.
type weaveFamily struct {
	mutex   sync.Mutex
	members []*T
	waiting []*T // ended, and not reported, since a finding may yet be theirs
}

var weaveEarly []func()

// WeaveNoteModel says that t has called weave.Test or synctest.Test.
func WeaveNoteModel(t *T) { t.weave.obstacle = "it has a model of its own" }

// weaveWants narrows a process to the target, the tests above it and those below.
func weaveWants(name string) bool {
	target := Weave.Target
	return target == "" || weave.InModel() && weaveIsParty || strings.HasPrefix(target+"/", name+"/") || strings.HasPrefix(name, target+"/")
}

// weaveBegin returns the function to run as t.
func (t *T) weaveBegin(fn func(*T)) func(*T) {
	switch {
	case weave.InModel():
		Weave.Enter(t.name)
	case t.parent == nil:
		weaveEarly = append(weaveEarly, runtime.WeaveBeginTests()...)
	case Weave.ModelsItself && t.level == 1:
		return func(t *T) { t.weaveModel(fn) }
	case Weave.All && (t.level == 1 || t.parent.weave.family != nil):
		family := t.parent.weave.family
		if family == nil {
			family = new(weaveFamily)
		}
		family.mutex.Lock()
		t.weave.family, family.members = family, append(family.members, t)
		t.parent.weave.children = append(t.parent.weave.children, t)
		family.mutex.Unlock()
		runtime.WeaveNoticeInto(&t.weave.isConcurrent)
	}
	return fn
}

func (t *T) weaveModel(fn func(*T)) {
	name, matchReally := Weave.Target, t.tstate.match.matchFunc
	if name == "" {
		levels := strings.Split(*match, "/")
		name, *match = t.name, strings.Join(levels[:min(len(levels), Weave.ReplayDepth)], "/")
	} else {
		*match = ""
	}
	// A seed must not depend on the machine, or on how much is printed.
	*parallel, *count, *failFast, *timeout, cpuList = 1<<20, 1, false, 0, []int{runtime.GOMAXPROCS(0)}
	chatty.on, haveExamples = false, true
	defer func() { *match = "^$" }()
	matchOutside := func(pattern, text string) (matches bool, err error) {
		weave.Outside(func() { matches, err = matchReally(pattern, text) })
		return matches, err
	}
	Weave.Model(t, name, weaveEarly, func() { RunTests(matchOutside, weaveTestsOfSchedule(InternalTest{t.name, fn})) })
}

func weaveTakesLog(text string) bool {
	if weave.InModel() {
		weave.Current.Log(text)
	}
	return weave.InModel()
}

// weaveTakesFailure reports whether the test is not to be marked as failed.
func (c *common) weaveTakesFailure() bool {
	if !weave.InModel() {
		return c.weaveDoubtsFailure()
	}
	Weave.Blame(c.name)
	weave.Current.Fail()
	return false
}

func weaveNotePanic(value any) {
	if weave.InModel() {
		Weave.Panic(value)
	}
}

// Cleanups start again whenever their goroutine exits, as a failed schedule's does at each step.
func (c *common) weaveCancel() {
	cancel := c.cancelCtx
	if weave.InModel() {
		c.cancelCtx = nil
	}
	cancel()
}

func weaveMissedReplay() bool { return Weave.MissedReplay != nil && Weave.MissedReplay() }

func (t *T) weaveReport() {
	family := t.weave.family
	if family == nil {
		if !weave.InModel() {
			t.report()
		}
		return
	}
	runtime.WeaveNoticeInto(nil)
	t.weaveSkipIfDoubted()
	family.mutex.Lock()
	defer family.mutex.Unlock()
	t.weave.isConcurrent = t.weave.isConcurrent || len(t.sub) > 1
	family.waiting = append(family.waiting, t)
	if t.level == 1 {
		if family.explore(t); t.isParallel && Weave.ReplayDepth == 0 {
			t.weaveAwaitParty()
		}
	} else if !t.Failed() && (len(family.waiting) > 1 || Weave.ReplayDepth > 0 || t.weave.obstacle != "" || t.weaveIsWithinConcurrent()) {
		return
	}
	for _, each := range family.waiting {
		each.weave.isReported = true
		each.report()
	}
	family.waiting = nil
}

func (t *T) weaveIsWithinConcurrent() bool {
	for c := &t.common; c != nil; c = c.parent {
		if c.weave.isConcurrent || len(c.sub) > 1 {
			return true
		}
	}
	return false
}

// explore takes subtests first, and leaves out a test in which one of them has a finding.
func (f *weaveFamily) explore(t *T) (hasFinding bool) {
	for _, child := range t.weave.children {
		hasFinding = f.explore(child) || hasFinding
	}
	isWanted := t.weave.isConcurrent && !t.skipped || t.weave.counting.isDoubted.Load()
	if Weave.ReplayDepth > 0 {
		isWanted = t.level == Weave.ReplayDepth
	}
	if hasFinding || !isWanted {
		return hasFinding
	}
	subject := t
	for len(subject.weave.children) == 1 && subject.level <= strings.Count(*match, "/") {
		subject = subject.weave.children[0]
	}
	return t.weaveAsk(WeaveQuery{t.name, t.level - 1, subject.name, t.Failed(), t.weave.obstacle, nil, t}, f.members)
}

// weaveAsk gives the answer to whichever of the suspects it blames, or else to t.
func (t *T) weaveAsk(query WeaveQuery, suspects []*T) (hasFinding bool) {
	answer := Weave.Explore(query)
	if answer.IsUnexplored {
		t.weave.obstacle = answer.Report
	}
	if i := slices.IndexFunc(suspects, func(each *T) bool { return each.name == answer.Blamed }); i >= 0 {
		t = suspects[i]
	}
	t.weaveAmend(answer.Report, answer.Fails)
	return answer.Fails
}

// weaveAmend adds to a test that has ended, or if it has been reported, to the nearest above it.
func (c *common) weaveAmend(report string, fails bool) {
	for c.weave.isReported {
		c = c.parent
	}
	c.mu.Lock()
	wasDone := c.done
	c.done = false
	c.mu.Unlock()
	c.o.Write([]byte(report))
	c.mu.Lock()
	c.done = wasDone
	c.mu.Unlock()
	for ; fails && c != nil; c = c.parent {
		c.mu.Lock()
		c.failed = true
		c.mu.Unlock()
		numFailed.Add(1)
	}
}
