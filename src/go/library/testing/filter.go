//go:build heddle

package testing

import (
	"fmt"
	"os"
	"strings"
)

type matchFunc = func(expression, text string) (bool, error)

// A pattern is a list of alternatives, each with one regular expression for each level of a name.
type pattern [][]string

// parsePattern cuts at each bar and slash that is outside brackets and parentheses.
func parsePattern(text string) pattern {
	if text == "" {
		return nil
	}
	p := pattern{nil}
	brackets, parentheses, start := 0, 0, 0
	endLevel := func(at int) {
		p[len(p)-1] = append(p[len(p)-1], printable(text[start:at]))
		start = at + 1
	}
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '[':
			brackets++
		case c == ']':
			brackets = max(brackets-1, 0)
		case brackets > 0:
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case parentheses != 0:
		case c == '/':
			endLevel(at)
		case c == '|':
			endLevel(at)
			p = append(p, nil)
		}
	}
	endLevel(len(text))
	return p
}

// find tries the alternatives in order. The first to agree with name is whole unless it has levels left over.
func (p pattern) find(match matchFunc, name string) (found, whole bool) {
	levels := strings.Split(name, "/")
alternatives:
	for _, expressions := range p {
		for i := range min(len(expressions), len(levels)) {
			if ok, _ := match(expressions[i], levels[i]); !ok {
				continue alternatives
			}
		}
		return true, len(expressions) <= len(levels)
	}
	return false, false
}

// A filter is -test.run or -test.bench, with -test.skip.
type filter struct {
	match      matchFunc
	want, skip pattern
}

func newFilter(match matchFunc, flagName, want string) filter {
	return filter{match, checkedPattern(match, flagName, want), checkedPattern(match, "test.skip", options.skip)}
}

func checkedPattern(match matchFunc, flagName, text string) pattern {
	p := parsePattern(text)
	for _, expressions := range p {
		for _, expression := range expressions {
			requireValid(match, flagName, expression)
		}
	}
	return p
}

func requireValid(match matchFunc, flagName, expression string) {
	if _, err := match(expression, "x"); err != nil {
		fmt.Fprintf(os.Stderr, "testing: invalid regexp for -%s (%q): %v\n", flagName, expression, err)
		os.Exit(1)
	}
}

// selects reports whether name runs, and whether that is for its own sake and not only for its subtests'.
func (f filter) selects(name string) (runs, whole bool) {
	if _, skipped := f.skip.find(f.match, name); skipped {
		return false, false
	}
	if f.want == nil {
		return true, true
	}
	return f.want.find(f.match, name)
}
