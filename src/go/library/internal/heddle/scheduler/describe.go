//go:build heddle

package scheduler

import (
	"cmp"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Values are shown without calling their methods and without addresses, so that showing them
// changes nothing and gives the same text in every process.
const (
	mostElements = 8
	longestText  = 120
)

func boolText(b bool) string { return strconv.FormatBool(b) }

func intText(n int) string { return strconv.Itoa(n) }

func durationText(nanoseconds int64) string { return time.Duration(nanoseconds).String() }

func (g *goroutine) String() string { return "g" + intText(g.id) }

func describeTarget(pointer any) string {
	if pointer == nil {
		return ""
	}
	return shorten(describe(reflect.ValueOf(pointer).Elem(), 3))
}

func shorten(text string) string {
	if len(text) <= longestText {
		return text
	}
	return strings.ToValidUTF8(text[:longestText], "") + "..."
}

func describe(v reflect.Value, depth int) string {
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return "nil"
	case kind == reflect.Int64 && v.Type() == reflect.TypeFor[time.Duration]():
		return durationText(v.Int())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
	case kind == reflect.Bool:
		return boolText(v.Bool())
	case kind == reflect.String:
		return strconv.Quote(shorten(v.String()))
	case kind == reflect.Struct:
		return describeStruct(v, depth)
	case kind != reflect.Array && v.IsNil():
		return "nil"
	case kind == reflect.Interface:
		return describe(v.Elem(), depth)
	case kind == reflect.Pointer && depth > 0:
		return "&" + describe(v.Elem(), depth-1)
	case kind == reflect.Array, kind == reflect.Slice:
		return describeList("[", "]", v.Len(), depth, func(i int) string { return describe(v.Index(i), depth-1) })
	case kind == reflect.Map:
		return describeMap(v, depth)
	case kind == reflect.UnsafePointer:
		return "pointer"
	}
	return v.Kind().String()
}

func describeList(open, end string, length, depth int, element func(int) string) string {
	var parts []string
	for i := 0; i < length; i++ {
		if i == mostElements || depth <= 0 {
			parts = append(parts, "...")
			break
		}
		parts = append(parts, element(i))
	}
	return open + strings.Join(parts, " ") + end
}

func describeStruct(v reflect.Value, depth int) string {
	switch path := v.Type().PkgPath(); {
	case path == "sync/atomic" && v.Type().Name() == "Bool":
		return boolText(!v.Field(v.NumField() - 1).IsZero())
	case path == "sync/atomic" && v.NumField() > 0:
		return describe(v.Field(v.NumField()-1), depth)
	case path == "time" && v.Type().Name() == "Time" && v.CanInterface():
		return v.Interface().(time.Time).UTC().Format(time.RFC3339Nano)
	// What these hold differs from run to run, or between Go and C#.
	case slices.Contains([]string{"sync", "testing", "time", "context", "os", "reflect"}, path):
		return v.Type().String()
	}
	return describeList("{", "}", v.NumField(), depth, func(i int) string { return describe(v.Field(i), depth-1) })
}

func describeMap(v reflect.Value, depth int) string {
	if v.Len() > 1000 || depth <= 0 {
		return "map of " + intText(v.Len())
	}
	var entries []string
	for each := v.MapRange(); each.Next(); {
		entries = append(entries, describe(each.Key(), depth-1)+":"+describe(each.Value(), depth-1))
	}
	slices.Sort(entries)
	return describeList("map[", "]", len(entries), depth, func(i int) string { return entries[i] })
}

func describePanic(value any) (text string) {
	defer func() {
		if recover() != nil {
			text = "panic: " + describeTarget(&value)
		}
	}()
	switch value := value.(type) {
	case error:
		text = value.Error()
	case interface{ String() string }:
		text = value.String()
	case string:
		text = value
	default:
		text = describeTarget(&value)
	}
	text = "panic: " + text
	if theRun.WantsLog() {
		for _, frame := range stack() {
			if ownerOfFrame(frame) != plumbing {
				text += "\n  in " + functionName(frame) + " (" + placeOfFrame(frame).String() + ")"
			}
		}
	}
	return text
}

func stack() (frames []runtime.Frame) {
	var callers [64]uintptr
	list := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = list.Next()
		frames = append(frames, frame)
	}
	return frames
}

type place struct {
	file string
	line int
}

func (p place) String() string { return p.file + ":" + intText(p.line) }

// A sandbox may run the test in a copy of its folder.
var (
	workingDir, _ = os.Getwd()
	packageDir    = cmp.Or(os.Getenv("HEDDLE_WEAVE_PACKAGE"), workingDir)
)

// A file of the standard library is named by its package, since its folder is heddle's cache.
func placeOfFrame(frame runtime.Frame) place {
	if isStandardCode(frame) {
		return place{packageOf(frame.Function) + frame.File[max(0, strings.LastIndexByte(frame.File, '/')):], frame.Line}
	}
	return place{strings.TrimPrefix(frame.File, packageDir+"/"), frame.Line}
}

func functionName(frame runtime.Frame) string {
	name, _, _ := strings.Cut(frame.Function, "[")
	return frame.Function[strings.LastIndexByte(name, '/')+1:]
}

// placeIn finds the innermost line outside the standard library, and the function there that it called.
func placeIn(frames []runtime.Frame) (at place, within string) {
	for _, frame := range frames {
		switch owner := ownerOfFrame(frame); {
		case owner == plumbing:
		case !isStandardCode(frame):
			return placeOfFrame(frame), within
		default:
			if path := packageOf(frame.Function); strings.Contains(frame.Function, ".weave") || path == "time" || strings.HasPrefix(path, "math/rand") {
				continue
			}
			within = functionName(frame)
		}
	}
	return place{}, within
}

func listOf(goroutines []*goroutine) string {
	var names []string
	for _, g := range goroutines {
		names = append(names, g.String())
	}
	return strings.Join(names, ", ")
}

func (l *lock) holders() []*goroutine {
	if l.taken && !l.waiting && l.writer != nil {
		return []*goroutine{l.writer}
	}
	return l.readers
}

func (l *lock) describe(*tracer) string {
	switch {
	case l.once != nil && l.once.Done():
		return "done"
	case l.waiting:
		return "read by " + listOf(l.readers) + "; " + l.writer.String() + " waits to write"
	case l.taken && l.writer == nil:
		return "locked before the schedule began, or copied while locked"
	case l.taken:
		return "held by " + l.writer.String()
	case len(l.readers) > 0:
		return "read by " + listOf(l.readers)
	}
	return "free"
}

func (wg *group) describe(*tracer) string { return "count " + intText(wg.count) }

func (c *cond) describe(*tracer) string {
	var waiting []*goroutine
	for _, each := range c.tickets {
		waiting = append(waiting, each.holder)
	}
	return "waiting: [" + listOf(waiting) + "]"
}

func (p *pool) describe(*tracer) string { return intText(len(p.items)) + " kept" }

func (c *channel) describe(t *tracer) string {
	text := describeList("[", "]", len(c.buffer), 1, func(i int) string { return t.element(c, c.buffer[i].value) })
	if c.closed {
		text += " closed"
	}
	return text
}

func (t *timer) describe(*tracer) string {
	if t.active {
		return "due at " + durationText(t.when-epoch)
	}
	return "not running"
}
