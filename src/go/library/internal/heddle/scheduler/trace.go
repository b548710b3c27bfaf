//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A tracer watches a replay, and keeps what a person needs to follow it. It never affects the run.
type tracer struct {
	r          *run
	steps      []tracedStep
	goroutines []*tracedGoroutine
	objects    []*tracedObject
	byCell     map[uint64]*tracedObject
	byRange    map[access]*tracedObject
	names      map[unsafe.Pointer]naming
	changed    []object
	sources    map[string][]string
	prologue   string
	failure    int
	cycle      []*goroutine
}

type tracedStep struct {
	g             int
	op            weave.Op
	expression    string
	value, within string
	at            place
	log           string
	clock         int64
	object        *tracedObject
	choice        uint32
	saw           int
	writes        bool
}

type tracedGoroutine struct {
	name     string
	test     string
	created  place
	parent   int
	at       place // of the operation that it has announced
	within   string
	memory   *tracedObject
	isFresh  bool // its operation is newer than its last status
	lastStep int
	history  []status
}

type tracedObject struct {
	id         int
	name, kind string
	span       access
	target     any // points to the value, for memory
	lastWrite  int
	history    []change
}

type change struct {
	since int
	text  string
}

type naming struct {
	name    string
	element reflect.Type
}

func newTracer(r *run) *tracer {
	return &tracer{r: r, failure: -1, byCell: map[uint64]*tracedObject{}, byRange: map[access]*tracedObject{},
		names: map[unsafe.Pointer]naming{}, sources: map[string][]string{}}
}

func (t *tracer) born(g, parent *goroutine) {
	traced := &tracedGoroutine{parent: -1, lastStep: len(t.steps) - 1}
	switch {
	case g.id == 0:
		traced.name = "model root"
	case g == t.r.ticker:
		traced.name = "clock"
	case parent != nil:
		traced.parent, traced.created = parent.id, t.goroutines[parent.id].at
		if len(t.steps) > 0 {
			t.setValue(len(t.steps)-1, g.String())
		}
	}
	t.goroutines = append(t.goroutines, traced)
}

func (t *tracer) bornOfTimer(g *goroutine, source *timer) {
	traced, setting := t.goroutines[g.id], t.steps[source.setStep]
	traced.name, traced.created, traced.at, traced.parent = "timer", setting.at, setting.at, setting.g
}

func (t *tracer) suspended(g *goroutine) {
	weave.Outside(func() {
		traced, frames := t.goroutines[g.id], stack()
		traced.isFresh = true
		// With no caller to show, as in go mu.Unlock(), the go statement stands for it.
		if traced.at, traced.within = placeIn(frames); traced.at.file == "" {
			traced.at = traced.created
		}
		if traced.name == "" {
			traced.name = entryOf(frames)
		}
		if traced.within == "" {
			t.nameFromSource(g, traced.at)
		}
	})
}

// entryOf names a goroutine after the outermost function of the user's, or else of a library.
func entryOf(frames []runtime.Frame) (name string) {
	for _, frame := range slices.Backward(frames) {
		if owner := ownerOfFrame(frame); owner == user {
			_, name, _ = strings.Cut(functionName(frame), ".")
			return name
		} else if owner != plumbing && name == "" {
			name = functionName(frame)
		}
	}
	return name
}

func (t *tracer) newObject(kind string) *tracedObject {
	o := &tracedObject{id: len(t.objects), kind: kind, name: kind + "#" + intText(len(t.objects)), lastWrite: -1}
	t.objects = append(t.objects, o)
	return o
}

func (t *tracer) objectOf(h *header) *tracedObject {
	o := t.byCell[h.cell]
	if o == nil {
		o = t.newObject(h.kind)
		t.byCell[h.cell] = o
	}
	if h.name == "" && h.kind == "channel" {
		h.name = t.names[h.pointer].name
	}
	if h.name != "" {
		o.name = h.name
	}
	return o
}

func (t *tracer) nameObject(h *header) (expression string) {
	expression = t.r.hintFor(h.pointer).expression
	if expression == "" {
		expression = t.names[h.pointer].name
	}
	if h.name == "" {
		h.name = expression
	}
	return expression
}

func (t *tracer) nameChannel(p unsafe.Pointer, expression string, typed any) {
	t.names[p] = naming{expression, reflect.TypeOf(typed).Elem()}
}

func (t *tracer) nameLocker(expression string, locker any) {
	if v := reflect.ValueOf(locker); v.Kind() == reflect.Pointer {
		t.names[v.UnsafePointer()] = naming{name: expression}
	}
}

func (t *tracer) channelName(c *channel) string {
	if name := t.names[c.pointer].name; name != "" {
		t.objectOf(&c.header)
		return name
	}
	return t.objectOf(&c.header).name
}

func (t *tracer) nameMemory(next *operation, kind string, hint *hint) {
	span := access{address: next.access.address, size: next.access.size}
	if next.expression == "" {
		next.expression = hint.expression
	}
	o := t.byRange[span]
	if o == nil {
		o = t.newObject(kind)
		o.span, t.byRange[span] = span, o
	}
	if next.expression != "" && strings.HasPrefix(o.name, kind+"#") {
		if o.name = next.expression; kind == "map" && strings.HasSuffix(o.name, "]") {
			o.name = o.name[:max(1, strings.LastIndexByte(o.name, '['))]
		}
	}
	if kind == "atomic" && hint.typed != nil {
		o.target = hint.typed
	}
	t.goroutines[t.r.current.id].memory = o
}

// subject is the object of g's operation, and how the source calls it.
func (t *tracer) subject(g *goroutine) (o *tracedObject, expression string) {
	switch next := &g.next; {
	case next.access.size != 0:
		o = t.goroutines[g.id].memory
	case next.object != nil:
		o = t.objectOf(next.object.base())
	case next.hasCases():
		var cases []string
		for _, each := range g.cases {
			cases = append(cases, t.caseText(each))
		}
		if next.op == opSelect {
			return nil, strings.Join(cases, ", ")
		}
		return t.objectOf(&g.cases[0].channel.header), t.channelName(g.cases[0].channel)
	}
	if expression = g.next.expression; expression == "" && o != nil {
		expression = o.name
	}
	return o, expression
}

func (t *tracer) caseText(each selectCase) string {
	if each.sent == nil {
		return "<-" + t.channelName(each.channel)
	}
	return t.channelName(each.channel) + "<-"
}

func (t *tracer) stepped(g *goroutine) {
	traced := t.goroutines[g.id]
	step := tracedStep{g: g.id, op: g.next.op, at: traced.at, within: traced.within, clock: t.r.now - epoch, choice: t.r.variant, saw: -1}
	traced.lastStep = len(t.steps)
	step.object, step.expression = t.subject(g)
	for _, touched := range t.r.touched {
		step.writes = step.writes || touched.mode&writes != 0 && touched.address != clockCell || touched.mode&(counts|blocks) == counts
	}
	switch g.next.op {
	case opSleep, opTimer, opReset:
		step.value = durationText(g.next.amount)
	case opOrder:
		step.value = intText(int(t.r.variant)+1) + " of " + intText(int(g.next.amount))
	case opRandom:
		step.value = strconv.FormatUint(g.randomValue(t.r.variant), 10)
	}
	if _, isGroup := g.next.object.(*group); isGroup && g.next.op == weave.Add {
		step.value = intText(int(g.next.amount))
	}
	if g.next.object != nil {
		t.changed = append(t.changed, g.next.object)
	}
	if o := step.object; g.next.access.size != 0 {
		if op := g.next.op; op != weave.Write && op != weave.Store {
			step.saw = o.lastWrite
		}
		if step.writes {
			t.forOverlapping(o, func(other *tracedObject) { other.lastWrite = len(t.steps) })
		}
	}
	t.steps = append(t.steps, step)
}

// Comparing every pair is too slow for a run with very many objects.
func (t *tracer) forOverlapping(o *tracedObject, visit func(*tracedObject)) {
	if len(t.objects) > 1000 {
		visit(o)
		return
	}
	for _, other := range t.objects {
		if other.span.overlaps(o.span) {
			visit(other)
		}
	}
}

func (t *tracer) show(value, whole any) {
	step := &t.steps[len(t.steps)-1]
	if o := step.object; o.kind == "atomic" && o.target != nil {
		value = o.target
	} else {
		o.target = whole
	}
	step.value = describeTarget(value)
	t.forOverlapping(step.object, func(o *tracedObject) {
		if o.target != nil && (step.writes || len(o.history) == 0) {
			t.update(o, describeTarget(o.target))
		}
	})
}

func (t *tracer) update(o *tracedObject, text string) {
	if last := len(o.history) - 1; last < 0 || o.history[last].text != text {
		o.history = append(o.history, change{len(t.steps), text})
	}
}

func (t *tracer) setValue(step int, value string) { t.steps[step].value = value }

// The type is known only of a channel that instrumented code has used.
func (t *tracer) element(c *channel, value unsafe.Pointer) string {
	if element := t.names[c.pointer].element; element != nil {
		return describeTarget(reflect.NewAt(element, value).Interface())
	}
	return "_"
}

func (t *tracer) communicated(c *channel, w waiter, from int) {
	step := &t.steps[w.step]
	switch {
	case w.result.Closed:
		step.value, step.saw = "closed", from
	case w.value == nil:
		step.value, step.saw = t.element(c, w.result.Value), from
	default:
		step.value = t.element(c, w.value)
	}
	if step.op == opSelect {
		step.object = t.objectOf(&c.header)
		step.value = t.caseText(selectCase{channel: c, sent: w.value}) + " " + step.value
	}
	t.changed = append(t.changed, c)
}

func (t *tracer) ticked(expired []*timer) {
	t.setValue(len(t.steps)-1, durationText(t.r.now-epoch))
	for _, each := range expired {
		if each.sleeper == nil {
			t.changed = append(t.changed, each)
		}
	}
}

func (t *tracer) logged(text string) {
	if len(t.steps) == 0 {
		t.prologue += text
	} else {
		t.steps[len(t.steps)-1].log += text
	}
}

func (t *tracer) stoppedBy(g *goroutine) {
	t.failure = len(t.steps)
	if outcome := t.r.outcome; (outcome == asserted || outcome == panicked) && g != nil {
		t.failure = max(0, t.goroutines[g.id].lastStep)
	}
}
