// Package ldflags gives the linker's -X flag its effect on converted code, which is never linked.
package ldflags

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"strconv"
	"strings"

	"heddle/source"
)

// A Flag is the value of one -ldflags.
type Flag struct {
	Pattern string // of the programs that it is for; empty for all
	Values  Values
}

// Values holds what -X gives each variable, by importpath.name.
type Values map[string]string

// Parse reads the values of -ldflags in order. A program takes only the last flag that is for it,
// so those before one that is for all programs are dropped.
func Parse(texts []string) (flags []Flag, err error) {
	for _, text := range texts {
		flag, arguments := Flag{Values: Values{}}, strings.TrimSpace(text)
		if arguments != "" && arguments[0] != '-' {
			var found bool
			if flag.Pattern, arguments, found = strings.Cut(arguments, "="); !found || flag.Pattern == "" {
				return nil, fmt.Errorf("-ldflags %q is neither flags nor pattern=flags", text)
			}
			flag.Pattern = strings.TrimSpace(flag.Pattern)
		}
		if err := flag.Values.read(arguments); err != nil {
			return nil, fmt.Errorf("-ldflags %q: %w", text, err)
		}
		if flag.Pattern == "" || flag.Pattern == "all" {
			flag.Pattern, flags = "", nil
		}
		flags = append(flags, flag)
	}
	return flags, nil
}

func (v Values) read(arguments string) error {
	words, err := split(arguments)
	for i := 0; i < len(words); i++ {
		name, definition, joined := strings.Cut(words[i], "=")
		if name != "-X" && name != "--X" {
			continue
		}
		if !joined && i+1 < len(words) {
			i++
			definition = words[i]
		}
		variable, value, found := strings.Cut(definition, "=")
		if !found || !strings.Contains(variable, ".") {
			return fmt.Errorf("-X takes importpath.name=value, not %q", definition)
		}
		v[variable] = value
	}
	return err
}

// split takes a quote to be one only at the start of a word, and knows no escapes, as the go command does.
func split(text string) (words []string, err error) {
	const spaces = " \t\r\n"
	for {
		if text = strings.TrimLeft(text, spaces); text == "" {
			return words, nil
		}
		word, closed := "", false
		if quote := text[:1]; quote == `"` || quote == "'" {
			if word, text, closed = strings.Cut(text[1:], quote); !closed {
				return nil, fmt.Errorf("a %s is not closed", quote)
			}
		} else {
			end := strings.IndexAny(text+" ", spaces)
			word, text = text[:end], text[end:]
		}
		words = append(words, word)
	}
}

// Merged is what a package is converted with. Programs share their dependencies, so there is one value for all.
func Merged(flags []Flag) Values {
	all := Values{}
	for _, flag := range flags {
		maps.Copy(all, flag.Values)
	}
	return all
}

// Apply makes the values the initialisers of their variables in files, which are of pkg, linked as path.
// If it reports a change, the package has to be checked again.
func (v Values) Apply(pkg *source.Package, path string, files []*source.File) (changed bool) {
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
				for _, spec := range group.Specs {
					changed = v.applyTo(pkg, path, spec.(*ast.ValueSpec)) || changed
				}
			}
		}
	}
	return changed
}

func (v Values) applyTo(pkg *source.Package, path string, spec *ast.ValueSpec) (changed bool) {
	literal := func(value string) ast.Expr {
		return &ast.BasicLit{ValuePos: spec.Pos(), Kind: token.STRING, Value: strconv.Quote(value)}
	}
	for i, name := range spec.Names {
		value, given := v[path+"."+name.Name]
		if variable := pkg.Info.Defs[name]; !given || variable == nil || !types.Identical(variable.Type(), types.Typ[types.String]) {
			continue
		}
		if len(spec.Values) == 0 {
			for range spec.Names {
				spec.Values = append(spec.Values, literal(""))
			}
		}
		if len(spec.Values) != len(spec.Names) {
			continue
		}
		// Any other initialiser runs when the program starts, and overwrites what the linker put there.
		if _, isLiteral := spec.Values[i].(*ast.BasicLit); isLiteral || pkg.Info.Types[spec.Values[i]].Value != nil {
			spec.Values[i], changed = literal(value), true
		}
	}
	return changed
}
