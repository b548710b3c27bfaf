//go:build ignore

package main

type (
	Int  int
	Pair struct {
		n     int
		text  string
		cells [3]int
	}
	Outer struct {
		*Pair
		Int
	}
	Shape       interface{ Area(int) int }
	Cell[T any] struct{ held T }
)

var (
	trace []byte

	// Calls change these, so only calls may read them.
	stack  []int
	table  map[int]int
	queue  chan int
	ticket int

	noInt   *int
	noPair  *Pair
	noFunc  func(int) int
	noMap   map[int]int
	noShape Shape
	zero    int
)

func note(n int) {
	for u := uint64(n); ; u /= 16 {
		if trace = append(trace, "0123456789abcdef"[u%16]); u < 16 {
			break
		}
	}
	trace = append(trace, ' ')
}

func show(values ...any) int {
	for _, value := range values {
		switch v := value.(type) {
		case nil:
			show("nil")
		case string:
			trace = append(append(trace, v...), ' ')
		case error:
			show(v.Error())
		case bool:
			note(pick(v, 1, 0))
		case int:
			note(v)
		case Int:
			show("Int", int(v))
		case int8:
			note(int(v))
		case uint8:
			note(int(v))
		case uint16:
			note(int(v))
		case int32:
			note(int(v))
		case uint32:
			note(int(v))
		case uint64:
			note(int(v))
		case float64:
			note(int(max(min(v*8, 1e15), -1e15)))
		case [3]int:
			show(v[0], v[1], v[2])
		case []int:
			show(len(v), v[0], v[1], v[2], v[3])
		case *int:
			note(*v)
		case Pair:
			show(v.n, v.text, v.cells)
		case *Pair:
			show("&", *v)
		case map[int]int:
			show(len(v), v[0], v[1], v[2], v[3])
		case Shape:
			v.Area(1)
		case func(int) int:
			note(v(1))
		}
	}
	return len(values)
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func at[T any](mark int, value T) T             { note(mark); return value }
func both[A, B any](a A, b B) (A, B)            { note(2); return a, b }
func second[A, B any](_ A, b B) B               { return b }
func last[T any](values ...T) T                 { note(len(values)); return values[len(values)-1] }
func swap[T any](a, b *T)                       { *a, *b = *b, *a }
func twice[T ~int | ~int8 | ~uint32](value T) T { return value*2 + 1 }
func area[S Shape](shape S, n int) int          { return shape.Area(n) }
func sent[T any](value T) chan T                { c := make(chan T, 1); c <- value; close(c); return c }
func short(text string) string                  { return text[max(0, len(text)-6):] }

func (c Cell[T]) Get() T       { note(3); return c.held }
func (c *Cell[T]) Take() T     { note(4); return c.held }
func (i Int) Area(n int) int   { note(int(i)); return int(i) * n }
func (p Pair) Sum(n int) int   { p.n += n; note(p.n); return p.n + p.cells[1] }
func (p *Pair) Area(n int) int { note(p.n); return p.n - n }
func (p *Pair) Grow(n int)     { p.n += n; p.cells[n&1]++ }

func push() int   { stack = append(stack, 1); return len(stack) }
func insert() int { table[len(table)] = 1; return 5 }
func next() int   { ticket++; return ticket }
func enqueue() int {
	select {
	case queue <- 1:
	default:
	}
	return 6
}

func upTo(n int) func(func(int, string) bool) {
	return func(yield func(int, string) bool) {
		defer note(n)
		for i := 0; i < n && yield(i, "abcd"[i:]); i++ {
		}
	}
}

func run(number int, body func() (int, string)) {
	trace, stack, table, queue, ticket = nil, nil, map[int]int{}, make(chan int, 99), 0
	defer func() {
		show(recover())
		println(number, string(trace))
	}()
	show(body())
}
