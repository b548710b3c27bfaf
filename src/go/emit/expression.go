package emit

import (
	"fmt"
	"go/types"
	"strings"
)

// C#'s levels of precedence.
type precedence int

const (
	lambdaLevel precedence = iota
	orLevel
	andLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	equalityLevel
	relationLevel
	shiftLevel
	sumLevel
	productLevel
	unaryLevel
	primaryLevel
)

// An expression is the C# for a value of a Go type. If Go can assign to it, so can C#, unless it has a store.
type expression struct {
	text  string
	level precedence
	t     types.Type

	loose      string      // if C# gives text another type, which converts implicitly: the same with exactly t's
	widened    *expression // the same value as an int, for a small integer whose cast changes nothing
	constant   bool        // in C#, whose compiler then rejects overflow
	fresh      bool        // a literal, which overlaps no variable
	repeatable bool        // free to evaluate again
	numbers    []string    // for a constant made of one kind of number: them
	lead       string      // the line break and comments before it, in a list

	callable string                    // for a function: what calls it with no cast
	inLocal  bool                      // it is all or part of a C# local
	address  func() *expression        // a pointer to it
	settable bool                      // C# can update it in place, though it has a store
	store    func(value string) string // the statement that assigns it
	pointer  *expression               // for what a pointer points at: that, which has the fields
	root     *expression               // for a field: the outermost struct that holds it by value
	path     string                    // and the fields that lead from there
	asWords  bool                      // an unsafe.Pointer that stands for a typed one, or what that points at
}

func at(level precedence, t types.Type, format string, arguments ...any) *expression {
	return &expression{text: fmt.Sprintf(format, arguments...), level: level, t: t}
}

func primary(t types.Type, format string, arguments ...any) *expression {
	return at(primaryLevel, t, format, arguments...)
}

func called(t types.Type, function string, arguments ...string) *expression {
	return &expression{text: call(function, arguments...), level: primaryLevel, t: t}
}

func named(t types.Type, name string) *expression {
	return &expression{text: name, level: primaryLevel, t: t, repeatable: true}
}

// within is the text as an operand that needs at least this precedence.
func (e *expression) within(level precedence) string {
	if e.level >= level {
		return e.text
	}
	return "(" + e.text + ")"
}

// exactly is the value for a place where nothing else tells C# its type.
func (e *expression) exactly() *expression {
	if e.loose == "" {
		return e
	}
	exact := &expression{text: e.loose, level: primaryLevel, t: e.t, constant: e.constant, repeatable: e.repeatable}
	if e.loose[0] == '(' || e.loose[0] == '-' {
		exact.level = unaryLevel
	}
	return exact
}

func (e *expression) exact() string { return e.exactly().text }

// operand is the text before a dot.
func (e *expression) operand() string { return e.exactly().within(primaryLevel) }

// wide is the value for an operator, which widens small integers anyway.
func (e *expression) wide() *expression {
	if e.widened != nil {
		return e.widened
	}
	return e
}

// variable is the value as C# will not fold it.
func (e *expression) variable() *expression {
	if e.constant {
		return called(e.t, "Go.Variable", e.exact())
	}
	return e
}

// as gives the same C# another Go type.
func (e *expression) as(t types.Type) *expression {
	same := *e
	same.t = t
	return &same
}

// prefixed applies a unary operator or a cast.
func prefixed(t types.Type, prefix string, e *expression) *expression {
	if e.text[0] == '-' {
		return at(unaryLevel, t, "%s(%s)", prefix, e.text)
	}
	return at(unaryLevel, t, "%s%s", prefix, e.within(unaryLevel))
}

// joined separates expressions with commas, and breaks lines where the Go does.
func joined(items []*expression) string {
	var text strings.Builder
	broken := false
	for i, item := range items {
		if i > 0 {
			text.WriteByte(',')
		}
		if i > 0 && item.lead == "" {
			text.WriteByte(' ')
		}
		part := item.text
		if i < len(items)-1 && item.level > lambdaLevel && item.level <= relationLevel && strings.Contains(part, " < ") {
			part = "(" + part + ")" // bare, it could start a list of type arguments
		}
		if broken = broken || item.lead != ""; broken {
			part = indented(item.lead + part)
		}
		text.WriteString(part)
	}
	return text.String()
}

func tupleOf(items []*expression) string {
	if len(items) == 1 {
		return items[0].text
	}
	return "(" + joined(items) + ")"
}
