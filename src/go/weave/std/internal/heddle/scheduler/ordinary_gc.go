//go:build heddle

package scheduler

import (
	"cmp"
	"internal/heddle/weave"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"
)

// This is the scheduler's half of testing/weave_ordinary.go.
func init() {
	if search == nil {
		runtime.WeaveRelease()
		return
	}
	hooks := &testing.Weave
	hooks.All, hooks.Target = takeVariable("HEDDLE_WEAVE_ALL") != "", takeVariable("HEDDLE_WEAVE_TEST")
	hooks.ReplayDepth, _ = strconv.Atoi(takeVariable("HEDDLE_WEAVE_DEPTH"))
	if search.isAttached {
		hooks.ReplayDepth = search.awaitGreeting()
		hooks.MissedReplay = missedReplay
	}
	if hooks.ModelsItself = hooks.Target != "" || search.isAttached && hooks.ReplayDepth > 0; !hooks.ModelsItself {
		runtime.WeaveRelease()
	}
	hooks.Explore, hooks.Model = exploreElsewhere, modelOrdinary
	hooks.Enter = func(test string) { theRun.current.test, theRun.current.runsTest = test, true }
	hooks.IsMember = func(test string) bool {
		return len(theRun.script.sites) > 0 && slices.Contains(theRun.script.sites, siteOfMember(test))
	}
	hooks.Blame = func(test string) { theRun.blame(test) }
	hooks.Panic = func(value any) { weave.Outside(func() { theRun.panicWith(value) }) }
	noteModel = testing.WeaveNoteModel
}

// What a model does is no reason to explore the test around it.
func ignoreStarts() { runtime.WeaveNoticeInto(nil) }

func exploreElsewhere(query testing.WeaveQuery) testing.WeaveAnswer {
	oneTest.Lock()
	defer oneTest.Unlock()
	greeting := hello{test: query.Test, subject: query.Subject, obstacle: query.Obstacle, ordinal: uint32(query.Depth), flags: helloHasRun, party: query.Party}
	if query.HasFailed {
		greeting.flags |= helloHasFailed
	}
	if deadline, hasOne := query.T.Deadline(); hasOne {
		greeting.secondsLeft = uint32(max(1, time.Until(deadline).Seconds()))
	}
	search.greet(greeting)
	verdict, report, blamed := search.word(), search.text(), search.text()
	return testing.WeaveAnswer{Blamed: blamed, Report: report, Fails: verdict == verdictFail, IsUnexplored: verdict == verdictUnexplored}
}

func modelOrdinary(t *testing.T, name string, early []func(), body func()) {
	weave.IsOrdinary, theRun.early = true, early
	ordinals[t] = uint32(max(0, testing.Weave.ReplayDepth-1))
	test(t, name, body, Ordinary)
}

type bodySite struct {
	site uint32
	name string
}

var siteOfEntry = map[uintptr]bodySite{}

func lookUpBody(body func()) bodySite {
	entry := **(**uintptr)(unsafe.Pointer(&body))
	found, known := siteOfEntry[entry]
	if !known {
		frame := runtime.Frame{Function: runtime.FuncForPC(entry).Name()}
		frame.File, frame.Line = runtime.FuncForPC(entry).FileLine(entry)
		name, _, _ := strings.Cut(functionName(frame), ".gowrap")
		if found.name = name + " (" + placeOfFrame(frame).String() + ")"; !isStandardCode(frame) {
			found.site = siteOf(frame.Function)
		}
		siteOfEntry[entry] = found
	}
	return found
}

// siteOfBody stands for a go statement, and is 0 for one of the standard library's.
func siteOfBody(body func()) uint32 { return lookUpBody(body).site }

func (r *run) describeBackground() string {
	var names []string
	for _, g := range r.live {
		if name := lookUpBody(g.body).name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, cmp.Compare)
	return strings.Join(names, ", ")
}
