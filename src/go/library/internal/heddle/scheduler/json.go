//go:build heddle

package scheduler

import (
	"strconv"
	"strings"
)

var outcomeNames = [...]string{"pass", "skip", "assertion", "panic", "deadlock", "leak", "incomplete", "diverged", "error"}

// An encoder writes the JSON that src/weave/trace.c reads. It leaves out what is empty.
// encoding/json would tie every weave test, and its own tests, to that package.
type encoder struct {
	out   []byte
	files []string
	ids   map[string]int
}

func (e *encoder) key(name string) {
	if last := e.out[len(e.out)-1]; last != '{' && last != '[' {
		e.out = append(e.out, ',')
	}
	if name != "" {
		e.out = append(append(append(e.out, '"'), name...), '"', ':')
	}
}

// A NUL would end the text in C, so it is spelled out.
func (e *encoder) text(name, text string) {
	if text == "" && name != "" {
		return
	}
	e.key(name)
	e.out = append(e.out, '"')
	for _, b := range []byte(strings.ToValidUTF8(text, "\uFFFD")) {
		switch {
		case b == 0:
			e.out = append(e.out, `\\x00`...)
		case b < ' ':
			e.out = append(e.out, '\\', 'u', '0', '0', '0'+b>>4, "0123456789abcdef"[b&15])
		case b == '"' || b == '\\':
			e.out = append(e.out, '\\', b)
		default:
			e.out = append(e.out, b)
		}
	}
	e.out = append(e.out, '"')
}

func (e *encoder) index(name string, index int) {
	if index >= 0 {
		e.key(name)
		e.out = strconv.AppendInt(e.out, int64(index), 10)
	}
}

func (e *encoder) object(o *tracedObject) {
	if o != nil {
		e.index("object", o.id)
	}
}

func (e *encoder) place(at place) {
	if at.file == "" {
		return
	}
	if _, known := e.ids[at.file]; !known {
		e.ids[at.file], e.files = len(e.files), append(e.files, at.file)
	}
	e.index("file", e.ids[at.file])
	e.index("line", at.line)
}

func array[T any](e *encoder, name string, items []T, write func(T)) {
	if len(items) == 0 {
		return
	}
	e.key(name)
	e.out = append(e.out, '[')
	for _, each := range items {
		write(each)
	}
	e.out = append(e.out, ']')
}

func records[T any](e *encoder, name string, items []T, write func(T)) {
	array(e, name, items, func(each T) {
		e.key("")
		e.out = append(e.out, '{')
		write(each)
		e.out = append(e.out, '}')
	})
}

func (e *encoder) goroutines(name string, list []*goroutine) {
	array(e, name, list, func(g *goroutine) { e.index("", g.id) })
}

func (e *encoder) texts(name string, list []string) {
	array(e, name, list, func(text string) { e.text("", text) })
}

func (e *encoder) step(step tracedStep) {
	e.index("g", step.g)
	e.text("op", opNames[step.op])
	e.text("expr", step.expression)
	e.text("value", step.value)
	e.place(step.at)
	e.text("within", step.within)
	e.text("log", step.log)
	e.object(step.object)
	e.index("saw", step.saw)
	if step.clock != 0 {
		e.text("clock", strconv.FormatInt(step.clock, 10))
	}
	if step.choice != 0 {
		e.index("choice", int(step.choice))
	}
	if step.writes {
		e.key("writes")
		e.out = append(e.out, "true"...)
	}
}

func (e *encoder) goroutine(g *tracedGoroutine) {
	if g.name == "" {
		g.name = "goroutine"
	}
	e.text("name", g.name)
	e.text("test", g.test)
	e.place(g.created)
	e.index("parent", g.parent)
	records(e, "history", g.history, func(s status) {
		e.index("since", s.since)
		e.text("state", s.state)
		e.text("text", s.text)
		e.place(s.at)
		e.object(s.object)
		e.goroutines("holders", s.holders)
		e.texts("choices", s.choices)
	})
}

func (t *tracer) json(asides []string) string {
	e := &encoder{out: []byte{'{'}, ids: map[string]int{}}
	e.text("outcome", outcomeNames[t.r.outcome])
	e.text("message", t.r.message)
	e.text("test", t.r.blamed)
	e.texts("asides", asides)
	e.text("prologue", t.prologue)
	e.index("failure", t.failure)
	e.goroutines("cycle", t.cycle)
	records(e, "steps", t.steps, e.step)
	records(e, "goroutines", t.goroutines, e.goroutine)
	records(e, "objects", t.objects, func(o *tracedObject) {
		e.text("name", o.name)
		e.text("kind", o.kind)
		records(e, "history", o.history, func(c change) {
			e.index("since", c.since)
			e.text("text", c.text)
		})
	})
	e.texts("files", e.files)
	return string(append(e.out, '}'))
}
