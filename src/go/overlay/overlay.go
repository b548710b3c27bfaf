// Package overlay reads heddle's own Go for a standard package and lays it over the original.
// doc/library.md describes the rules.
package overlay

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Tag hides overlays from ordinary builds.
const Tag = "heddle"

// An Overlay is the files of one folder of the library that match the build.
type Overlay struct {
	Files   []*ast.File
	Inputs  []string // every Go file of the folder, matching or not
	Replace bool

	dropped, used []string
	removed       map[string]bool
}

// Read returns the overlay in dir, or nil if there is none.
// With a testPackage name, it reads the overlay of those test files in place of the production one.
func Read(fset *token.FileSet, context *build.Context, dir, testPackage string) (*Overlay, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	o := &Overlay{removed: map[string]bool{}}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") != (testPackage != "") {
			continue
		}
		o.Inputs = append(o.Inputs, filepath.Join(dir, name))
		if matches, err := context.MatchFile(dir, name); err != nil {
			return nil, err
		} else if !matches {
			continue
		}
		file, err := parser.ParseFile(fset, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if testPackage != "" && file.Name.Name != testPackage {
			continue
		}
		if err := o.readDirectives(fset, file); err != nil {
			return nil, err
		}
		o.Files = append(o.Files, file)
	}
	if len(o.Files) == 0 {
		return nil, nil
	}
	return o, nil
}

func (o *Overlay) readDirectives(fset *token.FileSet, file *ast.File) error {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			words := strings.Fields(comment.Text)
			switch words[0] {
			case "//heddle:replace":
				o.Replace = true
			case "//heddle:drop":
				o.dropped = append(o.dropped, words[1:]...)
			case "//heddle:use":
				o.used = append(o.used, words[1:]...)
			case "//heddle:remove":
				for _, name := range words[1:] {
					o.removed[name] = true
				}
			default:
				// Those on declarations are the emitter's.
				if strings.HasPrefix(words[0], "//heddle:") && comment.Pos() < file.Package {
					return fmt.Errorf("%s: unknown directive %s", fset.Position(comment.Pos()), words[0])
				}
			}
		}
	}
	return nil
}

// Originals returns the files of the package in dir that stay beside the overlay's.
func (o *Overlay) Originals(dir string, selected []string) []string {
	var kept []string
	for _, file := range selected {
		isDropped := func(pattern string) bool {
			matches, _ := filepath.Match(pattern, filepath.Base(file))
			return matches
		}
		if !o.Replace && !slices.ContainsFunc(o.dropped, isDropped) {
			kept = append(kept, file)
		}
	}
	for _, name := range o.used {
		kept = append(kept, filepath.Join(dir, name))
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}
