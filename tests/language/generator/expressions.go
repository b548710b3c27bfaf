package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// In a form, «kind» is an expression, «=kind» a place to assign, «&kind» one with an address, and «#» a small
// constant. «T» is the kind that the form is for, and «N» any kind of integer. No expression is constant.
var hole = regexp.MustCompile(`«[^»]*»`)

var (
	integers = []string{"int", "Int", "int8", "uint8", "uint16", "int32", "uint32", "uint64"}
	kinds    = append(slices.Clone(integers), "float64", "bool", "string", "[3]int", "[]int", "Pair", "*int", "*Pair",
		"map[int]int", "any", "Shape", "func(int) int")
)

// Every slice has four elements, and no pointer, map or function is nil.
var firstValues = map[string]string{
	"int": "«#» - 9", "Int": "«#»", "int8": "-128 + «#»", "uint8": "255 - «#»", "uint16": "«#» << 11", "int32": "-«#» << 26",
	"uint32": "«#» << 27", "uint64": "1<<63 + «#»", "float64": "«#».5", "bool": "«#» > 8", "string": `"é«#»"`,
	"[3]int": "[3]int{«#», «#», «#»}", "[]int": "[]int{«#», «#», «#», «#»}", "Pair": `Pair{«#», "p", [3]int{1: «#»}}`,
	"*int": "new(int)", "*Pair": "&Pair{n: «#»}", "map[int]int": "map[int]int{1: «#»}", "any": "«#»", "Shape": "Int(«#»)",
	"func(int) int": "twice[int]",
}

var anyKindForms = []string{
	"at[«T!»](«#», «T»)", "at[«T!»](«#», «T»)", "pick[«T!»](«bool», «T», «T»)", "last[«T!»](«T», «T», «T»)", "(<-sent[«T!»](«T»))",
	"second[int, «T!»](both[int, «T!»](«int», «T»))", "(Cell[«T!»]{«T»}).Get()", "(&Cell[«T!»]{held: «T»}).Take()",
	"([]«T!»{«T», «T»})[«int»&1]", "([2]«T!»{1: «T», 0: «T»})[«int»&1]", "(map[bool]«T!»{true: «T», false: «T»})[«bool»]",
	"(struct{ a int; b «T!» }{b: «T», a: «int»}).b", "func() «T!» { return «T» }()", "(*new((«T!»)(«T»)))",
}

var integerForms = []string{
	"(«T» + «T»)", "(«T» - «T»)", "(«T» * «T»)", "(«T» / («T» | 1))", "(«T» % («T» | 1))", "(«T» & «T»)", "(«T» ^ «T»)",
	"(«T» &^ «T»)", "(«T» << («uint8» % 70))", "(«T» >> («uint64» & 7))", "(«T» >> «uint8»)", "(«T» << «#»)", "(«T» * «#»)",
	"(«#» - «T»)", "(«T» / («#» + 1))", "(-«T»)", "(^«T»)", "«T!»(«N»)", "«T!»(«N»)", "min(«T», «T»)", "max(«T», «#», «T»)",
	"(«T» + «T» * «T» - «T»)", "(«T» | «T» & «T» << 2 + «T»)", "(«T» - («T» - «T»))",
}

var forms = map[string][]string{
	"int": {
		"push()", "len(stack)", "insert()", "len(table)", "enqueue()", "len(queue)", "next()", "min(ticket, 99)",
		"show(push(), len(stack), insert(), len(table))", "show(«any», «int», «int», «string»)", "show(«int», «int», «int»)",
		"len(«string»)", "«[]int»[«int»&3]", "«[3]int»[«uint8»%3]", "«map[int]int»[«int»&3]", "(*«*int»)", "«Pair».n", "«*Pair».n",
		"«*Pair».cells[«uint64»%3]", "«Pair».Sum(«int»)", "«*Pair».Sum(«int»)", "«Shape».Area(«int»)", "«func(int) int»(«int»)",
		"Pair.Sum(«Pair», «int»)", "(*Pair).Sum(«*Pair», «int»)", "Shape.Area(«Shape», «int»)", "area(«Int», «int»)",
		"area(«Shape», «int»)", "(Outer{«*Pair», «Int»}).Sum(«int»)", "twice(«int»)", "any(«int»).(int)", "int(float64(«int8») * 1.5)",
		"copy(make([]int, «int»&3), «[]int»)", "len([]rune(«string»))",
	},
	"Int":     {"twice(«Int»)"},
	"int8":    {"twice(«int8»)"},
	"uint8":   {`(«string» + "x")[0]`, "(«uint8» + 'a')"},
	"float64": {"float64(«N»)", "(«float64» + «float64»)", "(«float64» / 4)", "(-«float64»)", "float64(float32(«int32»))", "min(«float64», 3)"},
	"bool": {
		"(«bool» && «bool»)", "(«bool» || «bool»)", "(«bool» && «bool» || «bool»)", "(«bool» && («bool» || !«bool»))", "(!«bool»)",
		"(«int» < «int»)", "(«uint64» >= «uint64»)", "(«int8» > «#»)", "(«int»&1 == 0)", "(«float64» <= «float64»)", "(«string» < «string»)",
		`(«string» != "")`, "(«Pair» == «Pair»)", "(«[3]int» != «[3]int»)", "(«*int» == «*int»)", "(«any» == «any»)", "(«any» == «int»)",
		"(«bool» == «bool»)", "(«Shape» != nil)", `(string([]byte(«string»)) == "p")`,
	},
	"string": {
		`short(«string» + «string»)`, `(«string» + "ab")[«int»&1:]`, "«Pair».text", "string(rune('a' + «uint8»%26))",
		"string([]byte(«string»))", "max(«string», «string»)",
	},
	"[3]int": {"([3]int{«int», «int», «int»})", "([...]int{2: «int»})", "«Pair».cells", "[3]int(«[]int»)", "(*(*[3]int)(«[]int»[1:]))"},
	"[]int": {
		"([]int{«int», «int», «int», «int»})", "«[]int»[«int»&0:4]", "append([]int{«int»}, «[]int»[1:]...)",
		"append(«[]int»[:2:2], «int», «int»)", "make([]int, 4, 4+«int»&3)",
	},
	"Pair":          {"(Pair{«int», «string», «[3]int»})", "(Pair{text: «string», n: «int»})", "(*«*Pair»)"},
	"*int":          {"(&«&int»)", "(&«&int»)", "new(«int»)"},
	"*Pair":         {"(&«&Pair»)", "(&Pair{cells: «[3]int», n: «int»})"},
	"map[int]int":   {"(map[int]int{0: «int», 2: «int»})"},
	"any":           {"any(«N»)", "any(«string»)", "any(«Pair»)", "any(«[3]int»)", "any(«*Pair»)", "any(«Shape»)", "any(«bool»)"},
	"Shape":         {"Shape(«Int»)", "Shape(«*Pair»)", "any(«Shape»).(Shape)"},
	"func(int) int": {"«Pair».Sum", "«*Pair».Area", "«Shape».Area", "«Int».Area", "«closure»"},
}

// Places are the forms that can be assigned to, beside variables.
var places = map[string][]string{
	"int":    {"«[]int»[«int»&3]", "«&[3]int»[«uint8»%3]", "(*«*int»)", "«&Pair».n", "«*Pair».n", "«*Pair».cells[«int»&1]"},
	"string": {"«&Pair».text", "«*Pair».text"},
	"[3]int": {"«&Pair».cells", "(*(*[3]int)(«[]int»[«int»&1:]))"},
	"Pair":   {"(*«*Pair»)"},
}

func (g *generator) expand(form, kind string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(found string) string {
		wanted := strings.Trim(found, "«»")
		switch {
		case wanted == "#":
			return fmt.Sprint(g.IntN(16))
		case wanted == "T!":
			return kind
		case wanted == "T":
			return g.expression(kind, depth-1)
		case wanted == "N":
			return g.expression(g.oneOf(integers...), depth-1)
		case wanted == "closure":
			return g.closure(depth - 1)
		case wanted == "=T":
			return g.place(kind, depth-1, true)
		case wanted == "&T":
			return g.place(kind, depth-1, false)
		case wanted[0] == '=' || wanted[0] == '&':
			return g.place(wanted[1:], depth-1, wanted[0] == '=')
		}
		return g.expression(wanted, depth-1)
	})
}

func (g *generator) variable(kind string, toChange bool) string {
	var names []string
	hidden := map[string]bool{}
	for _, v := range slices.Backward(g.scope) {
		if v.kind == kind && !hidden[v.name] && !(toChange && v.fixed) {
			names = append(names, v.name)
		}
		hidden[v.name] = true
	}
	return g.oneOf(names...)
}

func (g *generator) expression(kind string, depth int) string {
	choices := forms[kind]
	if slices.Contains(integers, kind) && (len(choices) < 5 || g.IntN(3) == 0) {
		choices = append(slices.Clone(choices), integerForms...)
	}
	switch roll := g.IntN(10); {
	case kind == "func(int) int" && g.nested:
		return "twice[int]"
	case depth <= 0 || roll < 2:
		return g.variable(kind, false)
	case roll < 4:
		choices = anyKindForms
	}
	return g.expand(g.oneOf(choices...), kind, depth)
}

func (g *generator) place(kind string, depth int, inMap bool) string {
	switch roll := g.IntN(8); {
	case depth <= 0 || places[kind] == nil || roll < 3:
		return g.variable(kind, true)
	case roll == 3 && inMap && kind == "int":
		return g.expand("«map[int]int»[«int»&3]", kind, depth)
	}
	return g.expand(g.oneOf(places[kind]...), kind, depth)
}

func (g *generator) closure(depth int) string {
	inner := *g
	inner.nested, inner.scope = true, append(slices.Clone(g.scope), variable{name: "n", kind: "int"})
	return inner.expand("(func(n int) int { return «int» })", "", depth+1)
}
