//go:build heddle

//heddle:replace

// Package godebug reads GODEBUG. It has no metrics and no bisection, which spares every program a sync.Map at start.
package godebug

import (
	_ "runtime"
	_ "unsafe"
)

type Setting struct{ name string }

func New(name string) *Setting { return &Setting{name} }

func (s *Setting) Undocumented() bool { return len(s.name) > 0 && s.name[0] == '#' }

func (s *Setting) Name() string {
	if s.Undocumented() {
		return s.name[1:]
	}
	return s.name
}

func (s *Setting) String() string { return s.Name() + "=" + s.Value() }

// Go lets no Setenv change this one.
var fips140 = lookup("fips140")

func (s *Setting) Value() string {
	if s.Name() == "fips140" {
		return fips140
	}
	return lookup(s.Name())
}

// IncNonDefault counts for runtime/metrics, which converted code does not have.
func (s *Setting) IncNonDefault() {}

//go:linkname lookup runtime.godebug
func lookup(name string) string
