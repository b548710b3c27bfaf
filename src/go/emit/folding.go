package emit

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A value that is used once waits, as text, for its user, so that the C# has expressions and few temporaries.
//
// Go fixes only the order of calls and receives. Its compiler makes a statement's calls first and reads
// variables afterwards, and programs such as "return v, decode(&v)" rely on that, so reads wait past calls here too.

// A timing says what an expression's value or outcome depends on.
type timing int

const (
	anytime     timing = iota
	readsLocal         // only an assignment in this function changes it
	readsMemory        // a call can change it
	hasEffect

	mayPanic = readsMemory
)

type expression struct {
	text       string // empty for an address that is only read and written through
	primary    bool   // needs no parentheses as an operand
	repeatable bool   // free to evaluate again, or not at all
	timing     timing
	prompt     bool // Go's compiler evaluates it in its turn among the calls
	turn       int  // its place among those: that of the last call in it
	line       int  // of the Go source; 0 if unknown

	place   string // for an address: the variable that it points at
	owner   string // for an address: a repeatable pointer into the same object
	box     string // for the address of a whole box: that box
	inLocal bool   // for an address: it is in a C# local

	numbers  []string // for a constant made of one kind of number: them
	elements []string // for a slice literal
	closure  string   // for a function value: a method that can be called with no delegate
}

func primary(format string, arguments ...any) *expression {
	return &expression{text: fmt.Sprintf(format, arguments...), primary: true}
}

func compound(format string, arguments ...any) *expression {
	return &expression{text: fmt.Sprintf(format, arguments...)}
}

func named(name string) *expression {
	return &expression{text: name, primary: true, repeatable: true}
}

func (e *expression) at(t timing) *expression {
	e.timing = max(e.timing, t)
	return e
}

func (e *expression) promptly() *expression {
	e.prompt = true
	return e
}

// operand is the text as the operand of an operator.
func (e *expression) operand() string {
	if e.primary {
		return e.text
	}
	return "(" + e.text + ")"
}

// use is the expression for a value that has been computed.
func (f *function) use(value ssa.Value) *expression {
	e := f.values[value]
	if e == nil {
		e = f.standingValue(value)
		f.values[value] = e
	}
	return e
}

func (f *function) text(value ssa.Value) string    { return f.use(value).text }
func (f *function) operand(value ssa.Value) string { return f.use(value).operand() }

func (f *function) texts(values []ssa.Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = f.text(value)
	}
	return texts
}

// take readies operands to be used in this order on a line, and gives what they bring to their user:
// their latest timing, promptness and line. A statement leaves nothing waiting.
func (f *function) take(operands []ssa.Value, line int, statement bool) (brought expression) {
	if !f.callsCanStay(operands, line, statement) {
		f.settle(func(e *expression) bool { return e.timing == hasEffect })
	}
	for _, operand := range operands {
		if e := f.values[operand]; e != nil && f.stopWaiting(operand) {
			brought.timing = max(brought.timing, e.timing)
			brought.prompt = brought.prompt || e.prompt
			if e.timing == hasEffect || e.prompt {
				brought.turn = max(brought.turn, e.turn)
			}
			if brought.line == 0 || e.timing == hasEffect {
				brought.line = e.line
			}
		}
	}
	if line != 0 {
		brought.line = line
	}
	if statement {
		f.settle(func(e *expression) bool { return e.timing == hasEffect })
		f.settle(func(*expression) bool { return true })
	}
	return brought
}

// callsCanStay reports whether the waiting calls among operands can be made inside their user:
// they are the last to be waiting, in order, on its line (which stacks report), and no read would overtake them.
func (f *function) callsCanStay(operands []ssa.Value, line int, statement bool) bool {
	var calls []ssa.Value
	read := false
	for _, operand := range operands {
		if e := f.values[operand]; e != nil && e.timing == hasEffect {
			if read || line != 0 && e.line != line || len(calls) > 0 && e.line != f.values[calls[0]].line {
				return false
			}
			calls = append(calls, operand)
		} else if e != nil && e.timing == readsMemory {
			read = true
		}
	}
	if len(calls) == 0 {
		return true
	}
	var waitingCalls []ssa.Value
	for _, value := range f.waiting {
		if timing := f.values[value].timing; timing == hasEffect {
			waitingCalls = append(waitingCalls, value)
		} else if statement && timing == readsMemory && !slices.Contains(operands, value) {
			return false
		}
	}
	return slices.Equal(waitingCalls[len(waitingCalls)-len(calls):], calls)
}

func (f *function) stopWaiting(value ssa.Value) bool {
	for i, waiting := range slices.Backward(f.waiting) {
		if waiting == value {
			f.waiting = slices.Delete(f.waiting, i, i+1)
			return true
		}
	}
	return false
}

// settle evaluates the chosen waiting values now, in order.
func (f *function) settle(chosen func(*expression) bool) {
	f.waiting = slices.DeleteFunc(f.waiting, func(value ssa.Value) bool {
		if !chosen(f.values[value]) {
			return false
		}
		f.keep(value)
		return true
	})
}

// settleNow gives a waiting value a name, for a user that has to mention it twice.
func (f *function) settleNow(value ssa.Value) {
	if e := f.values[value]; e != nil && slices.Contains(f.waiting, value) {
		f.settle(func(other *expression) bool { return other.timing == hasEffect })
		f.settle(func(other *expression) bool { return other == e })
	}
}

// keep evaluates a value into a temporary.
func (f *function) keep(value ssa.Value) {
	e, name := f.values[value], f.temporary()
	if e.text == "" {
		f.statement(e.line, "ref var %s = ref %s;", name, e.place)
		f.values[value] = &expression{place: name, inLocal: e.inLocal, repeatable: true}
	} else {
		f.statement(e.line, "var %s = %s;", name, e.text)
		f.values[value] = named(name)
	}
}

// define records an instruction's value, and evaluates it now unless it can wait for its user.
func (f *function) define(value ssa.Value, e *expression) {
	f.values[value] = e
	if e.timing == anytime && e.repeatable {
		return
	}
	earlier := func(other *expression) bool { return other.turn < e.turn }
	if e.timing == hasEffect && slices.ContainsFunc(f.waiting, func(other ssa.Value) bool { return f.isPromptRead(other) && earlier(f.values[other]) }) {
		f.settle(func(other *expression) bool { return earlier(other) && (other.timing == hasEffect || other.prompt) })
	}
	users := f.users[value]
	if len(users) == 1 && f.canWaitFor(value, users[0]) {
		if e.timing == anytime && f.literals[users[0]] != nil {
			return // a table's many constant rows need no looking after
		}
		place := len(f.waiting)
		for place > 0 && !earlier(f.values[f.waiting[place-1]]) {
			place--
		}
		f.waiting = slices.Insert(f.waiting, place, value)
		return
	}
	if e.timing >= readsMemory {
		f.settle(func(other *expression) bool {
			return other.timing == hasEffect && (e.timing < hasEffect || earlier(other))
		})
	}
	switch {
	case len(users) > 0:
		f.keep(value)
	case e.timing < hasEffect && f.unevaluated.hold(value.Pos()):
	case isVoid(value.Type()):
		f.statement(e.line, "%s;", e.text)
	case e.timing >= mayPanic && e.text == "":
		f.statement(e.line, "_ = %s;", e.place)
	case e.timing >= mayPanic:
		f.statement(e.line, "_ = %s;", e.text)
	}
}

func (f *function) isPromptRead(value ssa.Value) bool {
	return f.values[value].prompt && f.values[value].timing == readsMemory
}

func (f *function) canWaitFor(value ssa.Value, user ssa.Instruction) bool {
	block := f.blockOf[value.(ssa.Instruction)]
	switch user := user.(type) {
	case *ssa.Phi:
		return len(block.Succs) == 1 && block.Succs[0] == user.Block() && user.Edges[slices.Index(user.Block().Preds, block)] == value
	case *ssa.Extract, *ssa.Next:
		return false
	}
	return f.blockOf[user] == block
}
