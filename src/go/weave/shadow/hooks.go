package shadow

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"

	"heddle/weave/divert"
)

// applyHooks diverts the functions that heddle's added files name.
func (t *tree) applyHooks(context *build.Context) error {
	byPackage := map[string][]divert.Hook{}
	for name, text := range t.files {
		if !bytes.Contains(text, []byte("\n//heddle:")) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		byPackage[path.Dir(name)] = append(byPackage[path.Dir(name)], divert.Hooks(file)...)
	}
	for importPath, hooks := range byPackage {
		listed, err := context.ImportDir(filepath.Join(t.source, importPath), 0)
		if err != nil {
			return err
		}
		for _, name := range listed.GoFiles {
			if hooks, err = t.divertIn(path.Join(importPath, name), hooks); err != nil {
				return fmt.Errorf("in src/%s, %w", importPath, err)
			}
		}
		if len(hooks) > 0 {
			return fmt.Errorf("src/%s has no function %s", importPath, hooks[0].Target)
		}
	}
	return nil
}

// divertIn returns the hooks whose targets are not in the file.
func (t *tree) divertIn(name string, hooks []divert.Hook) ([]divert.Hook, error) {
	text, err := t.read(name)
	if err != nil || len(hooks) == 0 {
		return hooks, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, decl := range slices.Backward(file.Decls) {
		function, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		i := slices.IndexFunc(hooks, func(hook divert.Hook) bool { return hook.Target == divert.Name(function) })
		if i < 0 {
			continue
		}
		prologue, err := hooks[i].Prologue(function)
		if err != nil {
			return nil, err
		}
		text = slices.Insert(text, int(function.Body.Lbrace-file.FileStart)+1, []byte(prologue+";")...)
		t.files[name], hooks = text, slices.Delete(hooks, i, i+1)
	}
	return hooks, nil
}
