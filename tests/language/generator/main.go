// Generator prints a Go program whose output the language fixes: one line for each of its cases.
//
// The order of calls is fixed, but not when a variable is read or an operand panics among them. So a call within an
// expression changes only what other calls read, and a statement that panics does so after all of its calls.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"go/format"
	"log"
	"math/rand/v2"
	"os"
	"strings"
)

//go:embed prelude.go
var prelude string

type variable struct {
	name, kind string
	fixed      bool // a loop counts with it
}

type generator struct {
	*rand.Rand
	scope   []variable
	loops   []string // the labels of the loops around the statement, in its function
	results bool     // whether its function has the results of a case
	nested  bool     // within a function value, which must not call one, lest it be itself
	serial  int
}

func (g *generator) fresh(prefix string) string {
	g.serial++
	return fmt.Sprint(prefix, g.serial)
}

func (g *generator) oneOf(choices ...string) string {
	return choices[g.IntN(len(choices))]
}

func (g *generator) writeCase(out *strings.Builder, number int) {
	g.scope, g.results, g.serial = []variable{{name: "result", kind: "int"}, {name: "word", kind: "string"}}, true, 0
	fmt.Fprintf(out, "\nfunc case%d() (result int, word string) {\n", number)
	var names []string
	for _, kind := range kinds {
		name := g.fresh("v")
		fmt.Fprintf(out, "var %s %s = %s\n", name, kind, g.expand(firstValues[kind], kind, 0))
		g.scope, names = append(g.scope, variable{name: name, kind: kind}), append(names, name)
	}
	fmt.Fprintf(out, "%s\nshow(%s)\nreturn\n}\n", g.statements(3, 4), strings.Join(names, ", "))
}

func main() {
	seed, cases := flag.Uint64("seed", 1, "which program"), flag.Int("cases", 100, "how many cases it has")
	flag.Parse()
	var out, calls strings.Builder
	out.WriteString(prelude)
	for number := range *cases {
		g := generator{Rand: rand.New(rand.NewPCG(*seed, uint64(number)))}
		g.writeCase(&out, number)
		fmt.Fprintf(&calls, "run(%d, case%[1]d)\n", number)
	}
	fmt.Fprintf(&out, "\nfunc main() {\n%s}\n", &calls)
	text, err := format.Source([]byte(out.String()))
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}
