package escape

import (
	"go/ast"
	"go/types"
)

// A lifetime is one call of a function, or one iteration of a loop.
type lifetime struct {
	outer   *lifetime
	body    *ast.BlockStmt // nil where the C# has no block that is entered once for each
	members []*location
}

func (l *lifetime) isWithin(other *lifetime) bool {
	for l != nil && l != other {
		l = l.outer
	}
	return l != nil
}

// A location is a variable, an allocation or a value in transit, with all its fields and elements taken as one.
type location struct {
	life    *lifetime
	sources []source
	storage any // its name in Locals, once its address is taken, if it can have one
}

// A source is assigned to a location after following so many pointers from it. A depth of -1 is its address.
type source struct {
	from  *location
	depth int
}

// A sink is where a value goes. With no location, nothing keeps it.
type sink struct {
	to    *location
	depth int
}

var nowhere sink

func (s sink) following(pointers int) sink { return sink{s.to, s.depth + pointers} }

func (s sink) take(from *location) {
	if s.to != nil && from != nil {
		s.to.sources = append(s.to.sources, source{from, s.depth})
	}
}

// A graph has the assignments of one declaration, in no order. What is stored through a pointer goes to the heap.
type graph struct {
	heap      *location
	lifetimes []*lifetime
	life      *lifetime // at hand
	named     map[any]*location
}

func newGraph() *graph {
	g := &graph{named: map[any]*location{}}
	g.enter(nil)
	g.heap = g.newLocation()
	return g
}

func (g *graph) enter(body *ast.BlockStmt) {
	g.life = &lifetime{outer: g.life, body: body}
	g.lifetimes = append(g.lifetimes, g.life)
}

func (g *graph) leave() { g.life = g.life.outer }

func (g *graph) newLocation() *location {
	made := &location{life: g.life}
	g.life.members = append(g.life.members, made)
	return made
}

func (g *graph) locationOf(key any) *location {
	if g.named[key] == nil {
		g.named[key] = g.newLocation()
	}
	return g.named[key]
}

// variable is nil for a package's.
func (g *graph) variable(variable *types.Var) *location { return g.named[variable] }

func (g *graph) forever() sink { return sink{to: g.heap} }

// direct is the same sink at a depth of zero, so that an address which is taken next shows as one.
func (g *graph) direct(s sink) sink {
	if s.to == nil || s.depth == 0 {
		return sink{to: s.to}
	}
	passing := g.newLocation()
	s.take(passing)
	return sink{to: passing}
}

// both is a sink that passes a value on to two.
func (g *graph) both(a, b sink) sink {
	switch {
	case a.to == nil:
		return b
	case b.to == nil:
		return a
	}
	passing := g.newLocation()
	a.take(passing)
	b.take(passing)
	return sink{to: passing}
}

// allocate hands a pointer to new storage to a sink, and returns the sink for its first value.
func (g *graph) allocate(key any, pointer sink) sink {
	made := g.locationOf(key)
	made.storage = key
	pointer.following(-1).take(made)
	return sink{to: made}
}

// reach gives the least depth at which the roots can hold each location. Whoever has an address has the value there too.
func reach(roots []*location) map[*location]int {
	depths := map[*location]int{}
	pending := append([]*location(nil), roots...)
	for _, root := range roots {
		depths[root] = 0
	}
	for len(pending) > 0 {
		holder := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, source := range holder.sources {
			depth := max(depths[holder], 0) + source.depth
			if known, reached := depths[source.from]; !reached || depth < known {
				depths[source.from] = depth
				pending = append(pending, source.from)
			}
		}
	}
	return depths
}

// locals lists the storage whose address only locations within its own lifetime can hold.
func (g *graph) locals() Locals {
	escapes := map[*location]bool{}
	for _, life := range g.lifetimes {
		for held, depth := range reach(life.members) {
			if depth < 0 && !life.isWithin(held.life) {
				escapes[held] = true
			}
		}
	}
	found := Locals{}
	for _, candidate := range g.named {
		if body := candidate.life.body; body != nil && candidate.storage != nil && !escapes[candidate] {
			if found[body] == nil {
				found[body] = map[any]bool{}
			}
			found[body][candidate.storage] = true
		}
	}
	return found
}
