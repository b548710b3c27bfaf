package shadow

import (
	"fmt"
	"regexp"
	"slices"
)

// An edit rewrites every match of its anchor, within one line so that line numbers hold.
type edit struct {
	files       []string // the anchor must match in at least one of those that exist
	anchor      string
	replacement string
}

// What cannot be done by diverting a function.
var edits = []edit{
	{[]string{"runtime/runtime2.go"}, `(?m)^\s*bubble\s+\*synctestBubble`, `$0; inModel, weaveIsEarly bool; weaveFlag *bool`},
	{[]string{"runtime/proc.go"}, `(?m)^\s*gp\.bubble = nil`, `$0; gp.inModel, gp.weaveIsEarly, gp.weaveFlag = false, false, nil`},
	// An iterator's coroutine acts for whoever resumes it.
	{[]string{"runtime/coro.go"}, `bubble := gp\.bubble`, `inModel := gp.inModel; $0`},
	{[]string{"runtime/coro.go"}, `setGNoWB\(&mp\.curg, gnext\)`, `gnext.inModel = inModel; $0`},
	{[]string{"runtime/chan.go"}, `(?m)^\s*bubble\s+\*synctestBubble`, `$0; inModel bool`},
	{[]string{"runtime/chan.go"}, `c\.dataqsiz = uint\(size\)`, `$0; c.inModel = inWeave()`},

	// The collector yields in the middle of an allocation, which is no step of the model's.
	{[]string{"runtime/mgcmark.go", "runtime/mgc.go", "runtime/proc.go"}, `\tGosched\(\)`, `mcall(gosched_m)`},

	// Maps hash alike in every process.
	{[]string{"runtime/alg.go", "internal/runtime/maps/runtime_alg.go"},
		`(\[i\] = (?:uintptr\()?)bootstrapRand\(\)`, `${1}(uint64(i+1) * 0x9e3779b97f4a7c15)`},
	{[]string{"internal/runtime/maps/map.go"}, `m\.seed = uintptr\(rand\(\)\)`, `m.seed = 0`},

	{[]string{"sync/atomic/type.go"}, `\b` + atomicFunction + `\(&`, `Weave$0`},

	// What is reported to Go's race detector is reported to weave.
	{runtimeReporters, `\braceenabled\b`, `weaveIsOn()`},
	{runtimeReporters, `\brace((?:read|write)(?:range)?pc|(?:Read|Write)ObjectPC)\(`, `weave_$1(`},
	{libraryReporters, `\brace\.Enabled\b`, `race.WeaveIsOn`},
	{libraryReporters, `\brace\.(ReadPC|WritePC|ReadObjectPC|ReadRange|WriteRange)\(`, `race.Weave$1(`},
	{[]string{"internal/runtime/maps/table.go"}, `it\.entryOffset = rand\(\)`, `$0 + weaveOffset(m)`},

	// Every allocation takes the path that has the detector's hook.
	{[]string{"runtime/malloc.go"}, `const sizeSpecializedMallocEnabled = `, `${0}false && `},
	{[]string{"runtime/malloc.go"}, `if raceenabled \{\s+racemalloc\(x,`, `weaveNoteAllocation(x, size); $0`},

	{[]string{"net/fd_posix.go"}, `(?m)^\s*pfd poll\.FD`, `$0; weave *weaveEnd`},
	{[]string{"net/http/httptest/server.go"}, `range (s\.conns)`, `range net.WeaveInOrder($1, func(c net.Conn) net.Conn { return c })`},
	{[]string{"net/http/server.go"}, `range (s\.activeConn)`, `range net.WeaveInOrder($1, func(c *conn) net.Conn { return c.rwc })`},

	// Which ordinary tests are concurrent.
	{[]string{"runtime/proc.go"}, `(pc := sys\.GetCallerPC\(\))(\s+systemstack\(func\(\) \{\s+newg := newproc1\(fn, gp, pc)`,
		`$1; if weaveHolds(fn, pc) { return }$2`},
	{[]string{"runtime/proc.go"}, `newg\.bubble = callergp\.bubble`,
		`$0; newg.weaveFlag, newg.weaveIsEarly = callergp.weaveFlag, !weaveEarly.haveTests`},
	{[]string{"runtime/proc.go"}, `func ready\(gp \*g,.*\{`, `$0 weaveNoticeWaking(gp);`},
	{[]string{"runtime/time.go"}, `func newTimer\(.*c \*hchan\).*\{`, `$0 if c == nil { weaveNoticeTimer(arg) };`},

	// Exploring them.
	{[]string{"testing/testing.go"}, `(?m)^\s*isSynctest\s+bool`, `$0; weave weaveState`},
	{[]string{"testing/testing.go"}, `(?m)^\tfn\(t\)$`, `fn = t.weaveBegin(fn); $0`},
	{[]string{"testing/testing.go"}, `func runTests\(.*\{`, `$0 weaveNoteTests(tests);`},
	{[]string{"testing/testing.go"}, `\tt\.report\(\)`, `t.weaveReport()`},
	{[]string{"testing/testing.go"}, `if !ok \|\| shouldFailFast\(\)`, `$0 || !weaveWants(testName)`},
	{[]string{"testing/testing.go"}, `func \(c \*common\) Fail\(\) \{`, `$0 if c.weaveTakesFailure() { return };`},
	{[]string{"testing/allocs.go"}, `func AllocsPerRun\(.*\(avg float64\) \{`, `$0 defer weaveNoteCount(&avg);`},
	{[]string{"testing/testing.go"}, `s = n\.callSite\(3\) \+ s`, `$0; if weaveTakesLog(s) { return }`},
	{[]string{"testing/testing.go"}, `doPanic := func\(err any\) \{`, `$0 weaveNotePanic(err);`},
	{[]string{"testing/testing.go"}, `\tc\.cancelCtx\(\)`, `c.weaveCancel()`},
	{[]string{"testing/testing.go"}, `anyFailed := `, `${0}weaveMissedReplay() || `},
}

var (
	runtimeReporters = []string{"runtime/slice.go", "runtime/string.go", "runtime/iface.go", "runtime/map.go",
		"runtime/mbarrier.go", "runtime/linkname_shim.go"}
	libraryReporters = []string{"internal/runtime/maps/runtime.go", "internal/runtime/maps/runtime_fast32.go",
		"internal/runtime/maps/runtime_fast64.go", "internal/runtime/maps/runtime_faststr.go", "reflect/map.go",
		"syscall/syscall_unix.go"}
)

// These are for converted code too.
var portableEdits = []edit{
	{[]string{"context/context.go"}, `p\.children\[child\] = struct\{\}\{\}`, `$0; p.weaveAdopt(child)`},
	{[]string{"context/context.go"}, `range c\.children`, `range c.weaveChildren`},
}

// EditForConversion returns the text of a file of the standard library, named as below GOROOT/src.
func EditForConversion(name string, text []byte) ([]byte, error) {
	t := &tree{files: map[string][]byte{name: text}}
	err := t.applyEdits(slices.DeleteFunc(slices.Clone(portableEdits), func(e edit) bool { return e.files[0] != name }))
	return t.files[name], err
}

func (t *tree) applyEdits(edits []edit) error {
	for _, e := range edits {
		anchor, matched := regexp.MustCompile(e.anchor), false
		for _, name := range e.files {
			if text, err := t.read(name); err == nil && anchor.Match(text) {
				t.files[name], matched = anchor.ReplaceAll(text, []byte(e.replacement)), true
			}
		}
		if !matched {
			return fmt.Errorf("nothing in src/%s matches %s", e.files[0], e.anchor)
		}
	}
	return nil
}
