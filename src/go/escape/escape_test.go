package escape

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

const prelude = `package p
import "unsafe"
var _ unsafe.Pointer
type T struct { n int; p *int; s []byte }
type Outer struct { T }
type Indirect struct { *T }
var (kept any; keptPointer *int; keptText string)
func (t *T) look() int { return t.n }
func (t *T) keepSelf() { kept = t }
func (t *T) keepField() { kept = t.p }
func (t T) keepCopy() { kept = t }
func look(p *int) int { return *p }
func keep(p *int) { kept = p }
func same(p *int) *int { return p }
func second(a, b *int) (int, *int) { return *a, b }
func wrap(p *int) **int { return &p }
func lookAny(v any) bool { return v == nil }
func sum(list ...int) int { return len(list) }
func keepAll(list ...int) { kept = list }
func keepFirst(list ...*int) { kept = list[0] }
func run(f func()) { f() }
func even(n int, a, b *int) { if n > 0 { odd(n-1, a, b) } }
func odd(n int, a, b *int) { even(n, a, b); keep(b) }
func first[S ~[]E, E any](s S) E { return s[0] }
func elementOf[A ~[1]int | ~[]int](a A) *int { return &a[0] }
func unknown(p *int)
//go:noescape
func vouched(p *int)
`

// Each case is the body of a function with a result of type any, and all that is local in it.
var cases = [][2]string{
	{`x := 1; look(&x)`, "x"},
	{`x := 1; keep(&x)`, ""},
	{`x := 1; return &x`, ""},
	{`x := 1; result = &x`, ""},
	{`x := 1; return *same(&x)`, "x"},
	{`x := 1; return same(&x)`, ""},
	{`x := 1; keptPointer = *wrap(&x)`, ""},
	{`x, y := 1, 2; _, keptPointer = second(&x, &y)`, "x"},
	{`x, y := 1, 2; even(3, &x, &y)`, "x"},
	{`x, y := 1, 2; unknown(&x); vouched(&y)`, "y"},
	{`x := 1; p := &x; q := &p; kept = *q`, "p"},
	{`x := 1; var p *int; q := &p; *q = &x`, "p"},
	{`x := 1; t := T{p: &x}; t.look()`, "t x"},
	{`x := 1; t := T{p: &x}; t.keepField()`, "t"},
	{`x := 1; t := &T{p: &x}; t.keepCopy()`, "T{…}"},
	{`var o Outer; o.keepSelf()`, ""},
	{`var t T; i := Indirect{&t}; i.keepSelf()`, ""},
	{`x := 1; t := T{p: &x}; i := Indirect{&t}; i.keepField()`, "t"},
	{`var t T; kept = &t.n`, ""},
	{`var t T; kept = t.look`, ""},
	{`var t T; (*T).keepSelf(&t)`, ""},
	{`var t T; var i interface{ look() int } = &t; i.look()`, ""},
	{`var a [4]int; kept = a[1:]`, ""},
	{`var a [4]int; s := a[1:]; kept = s[0]`, "a"},
	{`var a [4]int; s := a[1:]; kept = &s[0]`, ""},
	{`x := 1; a := [1]*int{&x}; for _, p := range a { kept = p }`, ""},
	{`x := 1; for _, p := range []*int{&x} { kept = p }`, "[]*int{…}"},
	{`x := 1; p := &[]*int{&x}; keptPointer = (*p)[0]`, "[]*int{…}"},
	{`x := 1; keptPointer = first([]*int{&x})`, "[]*int{…}"},
	{`keptPointer = elementOf([]int{1})`, ""},
	{`s := make([]int, 0, 4); s = append(s, 1); return len(s)`, "make([]int, 0, 4)"},
	{`s := make([]int, 0, 4); return append(s, 1)`, ""},
	{`x := 1; s := []*int{&x}; return append([]*int(nil), s...)`, "[]*int{…}"},
	{`x := 1; copy(kept.([]*int), []*int{&x})`, "[]*int{…}"},
	{`x := 1; m := map[*int]bool{}; return m[&x]`, "x"},
	{`x := 1; m := map[*int]int{}; m[&x]++`, ""},
	{`x := 1; kept = map[int]*int{0: &x}`, ""},
	{`x := 1; kept.(chan *int) <- &x`, ""},
	{`x := 1; panic(&x)`, ""},
	{`x := 1; var v any = &x; switch p := v.(type) { case *int: keptPointer = p }`, ""},
	{`x := 1; var v any = &x; keptPointer, _ = v.(*int)`, ""},
	{`var b []byte; keptText = "a" + string(b)`, "string(b)"},
	{`var b []byte; keptText = keptText + string(b)`, ""},
	{`var b []byte; keptText += string(b)`, ""},
	{`var b []byte; keptText = min(keptText, string(b)[1:])`, ""},
	{`b := []byte(keptText); keptText = string(b)`, "[]byte(keptText)"},
	{`b := []byte(keptText); keptText = unsafe.String(&b[0], 1)`, ""},
	{`x := 1; return uintptr(unsafe.Pointer(&x))`, ""},
	{`x := 1; p := &x; return *(*uintptr)(unsafe.Pointer(&p))`, "p"},
	{`lookAny(keptText)`, "box"},
	{`func(v any) { kept = v }(keptText)`, ""},
	{`sum(1, 2); keepAll(3)`, "gathering"},
	{`x := 1; keepFirst(&x)`, "gathering"},
	{`x := 1; run(func() { look(&x) })`, "x"},
	{`x := 1; kept = func() { look(&x) }`, ""},
	{`x := 1; p := &x; kept = func() { run(func() { look(p) }) }`, ""},
	{`x := 1; keptPointer = func() *int { return &x }()`, ""},
	{`var p *int; run(func() { x := 1; p = &x }); look(p)`, ""},
	{`x := 1; f := func(p *int) { look(p) }; f(&x)`, "x"},
	{`x := 1; f := func(p *int) { look(p) }; f = keep; f(&x)`, ""},
	{`x := 1; go look(&x)`, ""},
	{`var t T; go t.look()`, ""},
	{`go lookAny(keptText); go sum(1)`, ""},
	{`x := 1; defer look(&x)`, "x"},
	{`for range 2 { x := 1; defer look(&x) }`, ""},
	{`for range 2 { x := 1; look(&x) }`, "x"},
	{`var p *int; for range 2 { x := 1; look(p); p = &x }`, ""},
	{`for p := keptPointer; p != nil; { x := 1; p = &x }`, ""},
	{`for i := 0; look(new(int)) < 2; i++ { look(&i) }`, ""},
	{`for i := range 2 { look(&i) }`, "i"},
	{`again: x := 1; if look(&x) > 0 { goto again }`, ""},
	{`x := 1; if look(&x) > 0 { goto done }; x++; done: x++`, "x"},
}

func TestLocals(t *testing.T) {
	for _, each := range cases {
		if got := localsOf(t, each[0]); got != each[1] {
			t.Errorf("%s: local are %q, want %q", each[0], got, each[1])
		}
	}
}

func localsOf(t *testing.T, body string) string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", prelude+"func subject() (result any) { "+body+"; return }", parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	if _, err := (&types.Config{Importer: importer.Default()}).Check("p", fset, []*ast.File{file}, info); err != nil {
		t.Fatal(err)
	}
	var names []string
	for home, members := range new(Library).Study([]*ast.File{file}, info, func(token.Pos) bool { return true }) {
		for storage := range members {
			if home.Pos() > file.Decls[len(file.Decls)-1].Pos() {
				names = append(names, nameOf(storage))
			}
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func nameOf(storage any) string {
	switch storage := storage.(type) {
	case *types.Var:
		return storage.Name()
	case ast.Expr:
		return types.ExprString(storage)
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", storage), "escape."))
}
