//go:build heddle

package scheduler

import (
	"internal/heddle/weave"
	"os"
	"strings"
	"unicode"
)

// A dependency is not rewritten, so nothing names what it uses. Its line of source usually does.

func (t *tracer) lineAt(at place) string {
	lines, known := t.sources[at.file]
	if !known {
		text, _ := os.ReadFile(at.file)
		lines = strings.Split(string(text), "\n")
		t.sources[at.file] = lines
	}
	if at.line < 1 || at.line > len(lines) {
		return ""
	}
	line, _, _ := strings.Cut(lines[at.line-1], "//")
	return line
}

func isInName(r rune) bool { return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Both give nothing unless the mark is on the line just once.
func nameBefore(line, mark string) string {
	before, _, _ := strings.Cut(line, mark)
	if before = strings.TrimSpace(before); strings.Count(line, mark) != 1 {
		return ""
	}
	return before[len(strings.TrimRightFunc(before, isInName)):]
}

func nameAfter(line, mark string) string {
	_, after, _ := strings.Cut(line, mark)
	if after = strings.TrimSpace(after); strings.Count(line, mark) != 1 {
		return ""
	}
	return after[:len(after)-len(strings.TrimLeftFunc(after, isInName))]
}

var methodsOf = map[weave.Op][]string{
	weave.Load: {"Load", "Range"}, weave.Store: {"Store", "LoadOrStore"}, weave.Swap: {"Swap"}, weave.Delete: {"Delete"},
	weave.CompareAndSwap: {"CompareAndSwap"}, weave.Add: {"Add", "Done", "Go"}, weave.And: {"And"}, weave.Or: {"Or"},
	weave.Lock: {"Lock"}, weave.TryLock: {"TryLock"}, weave.Unlock: {"Unlock"}, weave.RLock: {"RLock"},
	weave.TryRLock: {"TryRLock"}, weave.RUnlock: {"RUnlock"}, weave.Wait: {"Wait"}, opArrive: {"Wait"}, weave.Signal: {"Signal"},
	weave.Broadcast: {"Broadcast"}, weave.Get: {"Get"}, weave.Put: {"Put"}, opOnce: {"Do"}, opStop: {"Stop"}, opReset: {"Reset"},
}

func nameIn(line string, op weave.Op) string {
	switch {
	case op == opSend:
		return nameBefore(line, "<-")
	case op == opReceive && strings.Contains(line, "<-"):
		return nameAfter(line, "<-")
	case op == opReceive:
		return nameAfter(line, " range ")
	case op == opClose:
		return nameAfter(line, "close(")
	}
	for _, method := range methodsOf[op] {
		if _, call, isFunction := strings.Cut(line, "atomic."+method); isFunction {
			return nameAfter(call, "(&")
		} else if name := nameBefore(line, "."+method+"("); name != "" {
			return name
		}
	}
	return ""
}

// nameFromSource names the object of g's next operation, unless it has a name.
func (t *tracer) nameFromSource(g *goroutine, at place) {
	o, _ := t.subject(g)
	if o == nil || !strings.HasPrefix(o.name, o.kind+"#") || !strings.HasPrefix(at.file, "/") && !strings.HasPrefix(at.file, "vendor/") {
		return
	}
	if name := nameIn(t.lineAt(at), g.next.op); name != "" && name[0] != '.' {
		o.name = name
	}
}
