package load

import (
	"go/ast"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heddle/source"
)

// readEmbeds gives each //go:embed variable its share of the files that the go command found for the package.
func (l *Loader) readEmbeds(u *Unit, pkg *source.Package) []source.Diagnostic {
	pkg.Embeds = map[*types.Var][]source.EmbeddedFile{}
	if len(u.EmbedFiles) == 0 {
		return nil
	}
	for _, file := range pkg.Files {
		for name, patterns := range embedDirectives(file.Syntax) {
			variable, ok := pkg.Info.Defs[name].(*types.Var)
			if !ok {
				continue
			}
			for _, embedded := range sorted(slices.Clone(u.EmbedFiles)) {
				relative := filepath.ToSlash(strings.TrimPrefix(embedded, u.Dir+string(filepath.Separator)))
				if !slices.ContainsFunc(patterns, func(pattern string) bool { return embeds(pattern, relative) }) {
					continue
				}
				content, err := os.ReadFile(embedded)
				if err != nil {
					return []source.Diagnostic{diagnosticAt(l.fset.Position(name.Pos()), source.GoError, err.Error())}
				}
				pkg.Embeds[variable] = append(pkg.Embeds[variable], source.EmbeddedFile{Name: relative, Content: content})
			}
		}
	}
	return nil
}

// embedDirectives maps each variable to the patterns written anywhere between it and the declaration before.
func embedDirectives(file *ast.File) map[*ast.Ident][]string {
	var variables []*ast.Ident
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					variables = append(variables, spec.Names[0])
				}
			}
		}
	}
	patterns := map[*ast.Ident][]string{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			directive, ok := ast.ParseDirective(comment.Slash, comment.Text)
			if !ok || directive.Tool != "go" || directive.Name != "embed" {
				continue
			}
			next := slices.IndexFunc(variables, func(name *ast.Ident) bool { return name.Pos() > comment.Pos() })
			arguments, _ := directive.ParseArgs() // the go command has rejected bad ones
			for _, argument := range arguments {
				if next >= 0 {
					patterns[variables[next]] = append(patterns[variables[next]], argument.Arg)
				}
			}
		}
	}
	return patterns
}

// embeds reports whether pattern names file, or a folder above it with no hidden name in between.
func embeds(pattern, file string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; file != "."; file = path.Dir(file) {
		if matches, _ := path.Match(pattern, file); matches {
			return true
		}
		if first := path.Base(file)[0]; !all && (first == '.' || first == '_') {
			return false
		}
	}
	return false
}
