package shadow

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"

	"heddle/weave/divert"
)

// applyHooks diverts the functions that heddle's added files name.
func (t *tree) applyHooks() error {
	byPackage := map[string]divert.Hooks{}
	for name, text := range t.files {
		if !bytes.Contains(text, []byte("\n//heddle:")) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		byPackage[path.Dir(name)] = append(byPackage[path.Dir(name)], divert.In(file)...)
	}
	for importPath, hooks := range byPackage {
		listed, err := t.context.ImportDir(filepath.Join(t.source, importPath), 0)
		if err != nil {
			return err
		}
		for _, name := range listed.GoFiles {
			if err := t.divertIn(path.Join(importPath, name), hooks); err != nil {
				return fmt.Errorf("in src/%s, %w", importPath, err)
			}
		}
		if err := hooks.Check(); err != nil {
			return fmt.Errorf("in src/%s, %w", importPath, err)
		}
	}
	return nil
}

func (t *tree) divertIn(name string, hooks divert.Hooks) error {
	text, err := t.read(name)
	if err != nil {
		return err
	}
	diverted, err := hooks.Apply(text)
	if len(diverted) > len(text) {
		t.files[name] = diverted
	}
	return err
}
