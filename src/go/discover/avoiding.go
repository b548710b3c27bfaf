package discover

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heddle/catalog"
	"heddle/toolchain"
)

// The go command sets these itself, as it does the names of systems and architectures.
var reservedTag = regexp.MustCompile(`^(gc|gccgo|cgo|unix|race|msan|asan|ignore|go1\..*|goexperiment\..*)$`)

// TagsAvoiding returns each build tag with which p has none of the files that declare functions with no body,
// and gets no other such file in their place.
func TagsAvoiding(g *toolchain.Go, p *catalog.Package, declaring []string) []string {
	mentioned := map[string]bool{}
	for _, path := range declaring {
		addConstraintTags(mentioned, path)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(mentioned)), func(tag string) bool {
		isSelected := func(path string) bool {
			matches, _ := g.Context(tag).MatchFile(filepath.Split(path))
			return matches
		}
		bringsAnother := func(path string) bool {
			return strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && isSelected(path) && lacksBody(path)
		}
		return reservedTag.MatchString(tag) || !g.MatchesName("file_"+tag+".go") ||
			slices.ContainsFunc(declaring, isSelected) || slices.ContainsFunc(p.IgnoredFiles, bringsAnother)
	})
}

func addConstraintTags(tags map[string]bool, path string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		return
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if expression, err := constraint.Parse(comment.Text); err == nil {
				expression.Eval(func(tag string) bool { // it asks about every tag
					tags[tag] = true
					return false
				})
			}
		}
	}
}

func lacksBody(path string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	return err != nil || slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		return ok && function.Body == nil
	})
}
