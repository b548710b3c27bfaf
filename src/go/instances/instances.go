// Package instances reads --instantiate, which names generic functions and types with their type arguments.
package instances

import (
	"fmt"
	"go/parser"
	"slices"
	"strings"
)

// ByPackage gives the instances of each import path, as in Max[int].
type ByPackage map[string][]string

// Parse reads a list such as "example.com/p.Max[int], example.com/p.Pair[string, int]".
func Parse(list string) (ByPackage, error) {
	found := ByPackage{}
	for _, item := range split(list) {
		name, _, hasArguments := strings.Cut(item, "[")
		dot := strings.LastIndexByte(name, '.')
		if _, err := parser.ParseExpr(item[dot+1:]); err != nil || dot <= 0 || !hasArguments {
			return nil, fmt.Errorf("--instantiate has %q, and wants an import path, a name and type arguments, as in example.com/p.Max[int]", item)
		}
		found[item[:dot]] = append(found[item[:dot]], item[dot+1:])
	}
	return found, nil
}

// split cuts at the commas that are not within type arguments.
func split(list string) (items []string) {
	depth, start := 0, 0
	for i, r := range list {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case r == ',' && depth == 0:
			items, start = append(items, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return slices.DeleteFunc(append(items, strings.TrimSpace(list[start:])), func(item string) bool { return item == "" })
}
