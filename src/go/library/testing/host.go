//go:build heddle

//heddle:replace

// Package testing is heddle's test host: the API of Go's package testing, reporting in events.
package testing

import (
	"os"
	"slices"
	"unsafe"
)

// These are objects of the CLR, which host_impl.cs makes and reads.
// A T made with new, as tests of assertion helpers do, has no record and no round, and reports nothing.
type (
	record unsafe.Pointer // a test's name, helpers and place in the tree
	stack  unsafe.Pointer
)

// Testing reports whether the program is a test executable.
func Testing() bool

// sendsEvents reports whether there is an event channel, and hasJSONFlag whether --json opened it.
func sendsEvents() bool
func hasJSONFlag() bool

// hasUnreportedGap reports whether something unsupported was reached, with no channel to say so.
func hasUnreportedGap() bool

// newRecord makes the record of a subtest of parent. With no name, it stands in for the calling goroutine's test.
// The runtime calls onUnsupported on a goroutine of the test that it is about to end.
func newRecord(name string, parent record, onUnsupported func()) record

// enter makes the calling goroutine, and those that it starts, the test's.
func enter(r record)
func isEntered(r record) bool
func isInTest() bool

// blameCrashOn gives the calling goroutine, which is about to panic, to the test.
func blameCrashOn(r record)

func markHelper(r record)
func currentStack() stack
func setCleanupOrigin(r record, origin stack)

// callSite is the first line on the stack that is in neither this package nor a helper, if there is one.
func callSite(r record) (file string, line int) { return findCallSite(r, options.fullPath) }
func findCallSite(r record, withFolder bool) (file string, line int)

func sendAction(r record, action string)
func sendVerdict(r record, action string, seconds float64)
func sendOutput(r record, text, file string, line int)
func sendAttr(r record, key, value string)
func sendReason(r record, action, reason string)

// markUnsupported keeps the calling goroutine's test from counting as passed, and lets it go on.
func markUnsupported(reason string)

// abandonGoroutine does the same, and ends the goroutine.
func abandonGoroutine(reason string)

// markUnsupportedIfFailed gives the cause of any later failure of the calling goroutine's test.
func markUnsupportedIfFailed(reason string)

// awaitExit lets the goroutine of a test that has ended get out of the next one's runtime.NumGoroutine.
func awaitExit(r record)

// noteFailure reports the line that fails the test.
func noteFailure(r record)

// stops reports whether FailNow or SkipNow is to end the test, and tells heddle if that leaves some of it unrun.
func stops(r record, method string) bool

// panicText is what an unrecovered panic would print. It is called by the deferred function that recovered value.
func panicText(value any) string
func printAllStacks()
func allocatedBytes() uint64
func allocationsDuring(work func()) (least, most int)

// --json is the host's own, so neither package flag nor a test sees it.
func init() {
	if at := slices.Index(os.Args, "--json"); at > 0 && hasJSONFlag() {
		os.Args = slices.Delete(os.Args, at, at+1)
	}
}
