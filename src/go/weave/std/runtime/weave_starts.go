//go:build heddle

package runtime

import (
	"internal/stringslite"
	"unsafe"
)

// Outside a model, the runtime notices which tests are concurrent. In a process that is to model
// an ordinary test, it holds back the goroutines that start before the tests, for the model to run.

type weaveHeld struct {
	body func()
	next *weaveHeld
}

var weaveEarly struct {
	lock        mutex
	haveTests   bool // begun
	hasReleased bool
	held        *weaveHeld // the newest
}

// WeaveNoticeInto has *flag set when this goroutine, or one that it starts, does something concurrent.
func WeaveNoticeInto(flag *bool) { getg().weaveFlag = flag }

// WeaveNoticed returns that flag, or nil.
func WeaveNoticed() *bool { return getg().weaveFlag }

func weaveNotice(gp *g) {
	if gp != nil && gp.weaveFlag != nil {
		*gp.weaveFlag = true
	}
}

// The first use of crypto/rand sets a timer, only to warn if it is slow.
func weaveNoticeTimer(argument any) {
	if gp := getg(); gp.weaveFlag != nil {
		f, isFunc := argument.(func())
		if !isFunc || f == nil || !weaveIsWithin(funcname(findfunc((*(**funcval)(unsafe.Pointer(&f))).fn)), "crypto/") {
			weaveNotice(gp)
		}
	}
}

// A test that wakes a goroutine from before the tests, or is woken by one, is concurrent too.
//
//go:yeswritebarrierrec
func weaveNoticeWaking(woken *g) {
	waker := getg().m.curg
	if woken.weaveIsEarly && woken.goid != 1 {
		weaveNotice(waker)
	}
	if waker != nil && waker.weaveIsEarly && waker.goid != 1 {
		weaveNotice(woken)
	}
}

func weaveIsWithin(function string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if stringslite.HasPrefix(function, prefix) {
			return true
		}
	}
	return false
}

func weaveWantsHeld() bool {
	return gogetenv("HEDDLE_WEAVE_TEST") != "" || gogetenv("WEAVE_REPLAY") != "" && gogetenv("HEDDLE_WEAVE_SOCKET") == ""
}

// weaveHolds is told of each go statement outside a model, and reports whether it has taken it.
func weaveHolds(fn *funcval, pc uintptr) bool {
	gp := getg()
	if !mainStarted || gp != gp.m.curg || fn == nil || weaveEarly.haveTests && gp.weaveFlag == nil {
		return false
	}
	creator := funcname(findfunc(pc))
	if weaveIsWithin(creator, "runtime.", "testing.", "os/signal.", "internal/heddle/") {
		return false
	}
	weaveNotice(gp)
	if gp.goid != 1 || weaveEarly.haveTests || weaveIsWithin(creator, "os/", "net.", "net/") || !weaveWantsHeld() {
		return false
	}
	entry := &weaveHeld{body: *(*func())(unsafe.Pointer(&fn))}
	lock(&weaveEarly.lock)
	isHeld := !weaveEarly.hasReleased
	if isHeld {
		entry.next, weaveEarly.held = weaveEarly.held, entry
	}
	unlock(&weaveEarly.lock)
	if isHeld && entry.next == nil {
		go weaveAwaitTests(gp)
	}
	return isHeld
}

// If the main goroutine waits before the tests begin, it may be for one that is held.
func weaveAwaitTests(main *g) {
	for range 5000 {
		why := main.waitreason
		isWaiting := why.isChanWait() || why.isSyncWait() || why == waitReasonSleep || why == waitReasonIOWait
		if weaveEarly.haveTests || isWaiting && readgstatus(main) == _Gwaiting {
			break
		}
		timeSleep(1e6)
	}
	WeaveRelease()
}

func weaveTakeHeld() (bodies []func()) {
	lock(&weaveEarly.lock)
	held := weaveEarly.held
	weaveEarly.held, weaveEarly.hasReleased = nil, true
	unlock(&weaveEarly.lock)
	for ; held != nil; held = held.next {
		bodies = append([]func(){held.body}, bodies...)
	}
	return bodies
}

// WeaveRelease starts the goroutines that are held, and holds no more.
func WeaveRelease() {
	for _, body := range weaveTakeHeld() {
		go body()
	}
}

// WeaveBeginTests hands over the goroutines that are held.
func WeaveBeginTests() []func() {
	held := weaveTakeHeld()
	weaveEarly.haveTests = true
	return held
}
