package catalog

import (
	"bytes"
	"os"
	"slices"
	"strings"

	"heddle/toolchain"
)

const cgoOff = "CGO_ENABLED=0"

// Portable lists packages for conversion, with cgo off, and also as the user's go command builds them.
// The two are one catalog when cgo makes no difference outside the standard library's dependencies.
// A package that has no pure Go form keeps its cgo files, so that companions can stand in for the C.
func Portable(g *toolchain.Go, patterns []string, tests bool) (portable, native *Catalog, err error) {
	if err := g.CheckConvertible(); err != nil {
		return nil, nil, err
	}
	portable, err = list(g, append(slices.Clip(g.Env), cgoOff), patterns, tests)
	if err != nil || g.CgoEnabled != "1" || !(g.IsSanitized() || portable.mayHideCgo(patterns)) {
		return portable, portable, err
	}
	native, err = Native(g, patterns, tests)
	if err != nil {
		return nil, nil, err
	}
	portable.Roots = native.Roots
	for _, full := range native.All() {
		pure := portable.packages[full.Path]
		switch {
		case full.Standard:
			// Require lists these with cgo off, should anything import them.
		case pure == nil || isSubset(pure.Files, full.Files):
			kept := *full
			kept.UsesCgo = pure == nil || len(pure.Files) < len(full.Files)
			portable.packages[full.Path] = &kept
		}
	}
	return portable, native, portable.Require(native.Roots)
}

func (c *Catalog) mayHideCgo(patterns []string) bool {
	if slices.ContainsFunc(patterns, IsWildcard) {
		return true // a wildcard passes over a folder whose files all need cgo
	}
	for _, p := range c.All() {
		if (!p.Standard || slices.Contains(c.Roots, p.Path)) && slices.ContainsFunc(p.IgnoredFiles, mentionsCgo) {
			return true
		}
	}
	return false
}

// IsWildcard reports whether a pattern can match packages that it does not name.
func IsWildcard(pattern string) bool {
	return strings.Contains(pattern, "...") || slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, pattern)
}

func mentionsCgo(file string) bool {
	content, err := os.ReadFile(file)
	return err != nil || bytes.Contains(content, []byte("cgo")) || bytes.Contains(content, []byte(`"C"`))
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(file string) bool { return !slices.Contains(all, file) })
}
