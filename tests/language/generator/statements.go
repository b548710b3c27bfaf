package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A statement's form has more holes. ‹block› is statements, ‹loop› those of the loop labelled ‹label›, and ‹function›
// those of a function literal. ‹new kind› declares a variable for the rest of the form, and ‹counter kind› one that
// only the form changes; ‹it› is the latest of them.
var statementHole = regexp.MustCompile(`‹[^›]*›|«[^»]*»`)

var simpleForms = []string{
	"«=T» = «T»", "«=T» = «T»", "«=int» = «int»", "«=[3]int» = «[3]int»", "«=T», «=int» = «T», «int»", "«=T», «=T» = «T», «T»",
	"«=int», «=T» = both[int, «T!»](«int», «T»)", "«=int» += «int»", "«=uint8» -= «uint8»", "«=int8» *= «int8»", "«=int32» >>= «uint8» & 7",
	"«=int»++", "«=uint16»--", "«=uint64» |= «uint64»", "«=uint32» &^= «uint32»", "show(«T», «int», «any»)", "show(«T»)", "_ = «T»",
	"«=int», «=bool» = «map[int]int»[«int»&3]", "«=int», «=bool» = «any».(int)", "«=T», «=bool» = <-sent[«T!»](«T»)",
	"swap(&«&T», &«&T»)", "«*Pair».Grow(«int»)", "«&Pair».Grow(«int»)", "copy(«[]int»[1:], «[]int»)", "delete(«map[int]int», «int»&3)",
	"«=[]int» = append(«[]int»[:1], «int», «int», «int»)", "clear(«[]int»[«int»&3:])",
	"defer show(«T», «int»)", "defer «Shape».Area(«int»)", "defer «*Pair».Grow(«int»)", "defer «func(int) int»(«int»)",
}

var panicForms = []string{
	"*noInt = «int»", "noPair.n = «int»", "noMap[«int»] = «int»", "noFunc(«int»)", "«[]int»[4+zero] = «int»", "panic(«any»)",
	"«=int» = «int» / zero", "show([]int{1}[uint64(zero)-1])", "show(any(zero).(string))", "noShape.Area(zero)", "*noPair = «Pair»",
	"func(p *int) { *p = «int» }(nil)", "func(f func(int) int) { defer f(«int»); note(1) }(nil)", "show(stack[zero+200:])",
}

var compoundForms = []string{
	"if «bool» {\n‹block›\n}",
	"if «bool» {\n‹block›\n} else {\n‹block›\n}",
	"if «bool» && «bool» {\n‹block›\n} else if «bool» || «bool» {\n‹block›\n} else {\n‹block›\n}",
	"if ‹new int› := «int»; ‹it›&1 == 0 && «bool» {\n‹block›\n} else if ‹new T› := («T!»)(«T»); show(‹it›) > 0 && «bool» {\n‹block›\n}",
	"{\n‹new T› := («T!»)(«T»)\nshow(‹it›)\n‹block›\n}",
	"{\nvar ‹new int› int\nshow(‹it›)\n‹block›\n}",
	"‹label›for ‹counter int› := 0; ‹it› < 3; ‹it›++ {\n‹loop›\n}",
	"‹label›for ‹counter int› := 0; ‹it› < 3 && «bool»; ‹it› += at(«#», 1) {\n‹loop›\n}",
	"{\n‹counter int› := 0\n‹label›for {\nif ‹it›++; ‹it› > 2 {\nbreak\n}\n‹loop›\n}\n}",
	"{\n‹counter int› := 3\n‹label›for ‹it› > 0 {\n‹it›--\n‹loop›\n}\n}",
	"‹label›for ‹new int› := range «int» & 3 {\nshow(‹it›)\n‹loop›\n}",
	"‹label›for range 2 {\n‹loop›\n}",
	"‹label›for _, ‹new int› := range «[]int» {\nshow(‹it›)\n‹loop›\n}",
	"‹label›for ‹new int› := range «[]int» {\nshow(‹it›)\n‹loop›\n}",
	"‹label›for index, ‹new int› := range «[3]int» {\nshow(index, ‹it›)\n‹loop›\n}",
	"‹label›for _, «=int» = range &«&[3]int» {\n‹loop›\n}",
	"‹label›for index, ‹new int32› := range short(«string») {\nshow(index, ‹it›)\n‹loop›\n}",
	"‹label›for key, ‹new T› := range (map[int]«T!»{1: «T»}) {\nshow(key, ‹it›)\n‹loop›\n}",
	"‹label›for ‹new T› := range sent[«T!»](«T») {\nshow(‹it›)\n‹loop›\n}",
	"‹label›for index, ‹new string› := range upTo(«int» & 3) {\nshow(index, ‹it›)\n‹loop›\n}",
	"switch «int» & 3 {\ncase 0:\n‹block›\ncase 1, 2:\n‹block›\n}",
	"switch «uint8» % 4 {\ncase 0:\n‹block›\nfallthrough\ndefault:\n‹block›\ncase 3:\nif «bool» {\nbreak\n}\n‹block›\n}",
	"switch «int» & 1 {\ncase «int» & 1, «int» & 1:\n‹block›\ncase at(«#», 1):\ndefault:\n‹block›\n}",
	"switch {\ncase «bool»:\n‹block›\ncase «bool», «bool»:\nif «bool» {\nbreak\n}\n‹block›\ndefault:\n‹block›\n}",
	"switch «string» {\ncase \"p\", \"\":\n‹block›\ndefault:\n‹block›\n}",
	"switch held := «any».(type) {\ncase int:\nshow(held + 1)\n‹block›\ncase string, Pair, nil:\nshow(held)\ncase Shape:\n‹block›\ndefault:\n‹block›\n}",
	"select {\ncase «=T» = <-sent[«T!»](«T»):\n‹block›\ncase make(chan int) <- «int»:\n}",
	"select {\ncase <-make(chan int, «int»&1):\ndefault:\nif «bool» {\nbreak\n}\n‹block›\n}",
	"{\nif «bool» {\ngoto ‹target›\n}\n{\n‹block›\n}\n‹target›:\nnote(«#»)\n}",
	"{\n‹counter int› := 0\n‹target›:\n{\n‹block›\n}\nif ‹it›++; ‹it› < 2 {\ngoto ‹target›\n}\n}",
	"func() {\n‹function›\n}()",
	"func(‹new T› «T!») {\n‹function›\n}(‹outside T›)",
	"defer func() {\n‹function›\n}()",
	"defer func() {\nshow(recover())\n‹function›\n}()",
	"func() {\ndefer func() { show(recover()) }()\n‹function›\n‹panic›\n}()",
	"{\nvar later []func()\nfor ‹counter int› := 0; ‹it› < 2; ‹it›++ {\nlater = append(later, func() {\nshow(‹it›)\n‹function›\n})\n}\nlater[1]()\nlater[0]()\n}",
	"{\ndone := make(chan bool)\ngo func(‹new int› int) {\ndefer close(done)\ndefer func() { show(recover()) }()\n‹function›\n}(‹outside int›)\n<-done\n}",
}

func (g *generator) statements(depth, count int) string {
	lines := make([]string, 1+g.IntN(count))
	for i := range lines {
		lines[i] = g.statement(depth)
	}
	return strings.Join(lines, "\n")
}

func (g *generator) statement(depth int) string {
	switch roll := g.IntN(20); {
	case roll < 3:
		return g.expand("if «bool» {\n", "", 3) + g.jump() + "\n}"
	case roll < 12 && depth > 0:
		return g.compound(g.oneOf(compoundForms...), depth)
	}
	return g.expand(g.oneOf(simpleForms...), g.oneOf(kinds...), 2+g.IntN(3))
}

func (g *generator) jump() string {
	switch roll := g.IntN(10); {
	case roll < 7 && len(g.loops) > 0:
		return g.oneOf("break", "continue") + " " + g.oneOf("", g.oneOf(g.loops...))
	case roll == 7:
		return g.expand(g.oneOf(panicForms...), "", 3)
	case roll > 7 && g.results:
		return g.expand(g.oneOf("return «int», «string»", "return both(«int», «string»)"), "", 3)
	case roll > 7:
		return "return"
	}
	return g.expand("note(«int»)", "", 3)
}

func (g *generator) compound(form string, depth int) string {
	outside, kind, label, target, latest := *g, g.oneOf(kinds...), g.fresh("loop"), g.fresh("place"), ""
	var declared []variable
	text := statementHole.ReplaceAllStringFunc(form, func(found string) string {
		word, rest, _ := strings.Cut(strings.Trim(found, "‹›"), " ")
		if rest == "T" {
			rest = kind
		}
		// A variable is not in scope in its own initialiser.
		if word == "it" || word == "block" || word == "loop" || word == "function" {
			g.scope, declared = append(slices.Clone(g.scope), declared...), nil
		}
		switch word {
		case "new", "counter":
			if latest = g.fresh("v"); word == "new" && g.IntN(2) == 0 {
				latest = g.variable(rest, true) // hides another
			}
			declared = append(declared, variable{latest, rest, word == "counter"})
			return latest
		case "it":
			return latest
		case "label":
			return "‹" + label + "›"
		case "target":
			return target
		case "outside":
			return outside.expression(rest, 2)
		case "panic":
			return g.expand(g.oneOf(panicForms...), "", 3)
		case "loop":
			g.loops = append(slices.Clone(g.loops), label)
		case "function":
			g.loops, g.results = nil, false
		case "block":
		default:
			return g.expand(found, kind, 3)
		}
		return g.statements(depth-1, 3)
	})
	outside.serial = g.serial
	*g = outside
	if regexp.MustCompile(` ` + label + `\b`).MatchString(text) {
		return strings.Replace(text, "‹"+label+"›", fmt.Sprintf("%s:\n", label), 1)
	}
	return strings.Replace(text, "‹"+label+"›", "", 1)
}
