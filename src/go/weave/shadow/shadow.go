// Package shadow makes a GOROOT that has testing/weave: links to the user's Go, with patched
// copies of a few files. The user's own GOROOT is only ever read.
package shadow

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heddle/overlay"
	"heddle/toolchain"
)

// A Kind of shadow either has the scheduler, or only lets tests that import testing/weave build.
type Kind string

const (
	Scheduled Kind = "weave"
	Plain     Kind = "plain"
)

// A tree is the files that differ from the user's, by their path below GOROOT/src.
type tree struct {
	context  *build.Context
	source   string
	files    map[string][]byte
	compiler []byte
}

// originFile holds the path of the GOROOT that a shadow stands for.
const originFile = "HEDDLE_ORIGIN"

// Origin undoes a shadow. It returns any other GOROOT as it is.
func Origin(root string) string {
	if origin, err := os.ReadFile(filepath.Join(root, originFile)); err == nil {
		return string(origin)
	}
	return root
}

// Make returns the path of a shadow of g, which it builds in cacheDir unless it is there.
// helper is the path of heddle-weave.
func Make(g *toolchain.Go, kind Kind, dataDir, cacheDir, helper string) (string, error) {
	origin := Origin(g.Root)
	t := &tree{context: g.Context(overlay.Tag), source: filepath.Join(origin, "src"), files: map[string][]byte{}}
	if err := t.addOurs(kind, filepath.Join(dataDir, "src", "go")); err != nil {
		return "", err
	}
	if kind == Scheduled {
		t.compiler = compilerScript(helper, origin)
		t.files["internal/heddle/scheduler/built_by.go"] = fmt.Appendf(nil, "package scheduler\n\nconst builtBy = %q\n", heddleOf(helper))
	}
	key, err := t.key(g, origin, helper)
	if err != nil {
		return "", err
	}
	root := filepath.Join(cacheDir, fmt.Sprintf("%s-%s-%s", g.Language(), kind, key))
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}
	if kind == Scheduled {
		err = t.applyHooks()
		if err == nil {
			err = t.applyEdits(slices.Concat(edits, portableEdits))
		}
		if err != nil {
			return "", fmt.Errorf("weave cannot work with %s in %s: %w", g.Version, origin, err)
		}
	}
	return root, t.install(origin, root)
}

// heddleOf finds the program that a helper belongs to, in a build folder or an installation.
func heddleOf(helper string) string {
	folder := filepath.Dir(helper)
	if filepath.Base(folder) == "libexec" {
		return filepath.Join(folder, "..", "heddle")
	}
	return filepath.Join(folder, "..", "..", "bin", "heddle")
}

func (t *tree) read(name string) ([]byte, error) {
	if text, ok := t.files[name]; ok {
		return text, nil
	}
	return os.ReadFile(filepath.Join(t.source, name))
}

// The library is for converted code, but its part of weave is the same in Go.
func isForBothSides(name string) bool {
	isWeaves := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return !strings.HasSuffix(name, "_clr.go") && (strings.HasPrefix(path.Base(name), "weave_") ||
		slices.ContainsFunc([]string{"internal/heddle/scheduler/", "internal/heddle/weave/", "testing/weave/"}, isWeaves))
}

func (t *tree) addOurs(kind Kind, module string) error {
	library := filepath.Join(module, "library")
	if kind == Plain {
		err := t.addFrom(filepath.Join(module, "weave", "plain"), func(string) bool { return true })
		if err != nil {
			return err
		}
		return t.addFrom(library, func(name string) bool { return name == "testing/weave/weave.go" })
	}
	if err := t.addFrom(library, isForBothSides); err != nil {
		return err
	}
	return t.addFrom(filepath.Join(module, "weave", "std"), func(string) bool { return true })
}

func (t *tree) addFrom(dir string, wanted func(name string) bool) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("reading %s: %w", dir, err)
		}
		if !strings.HasSuffix(name, ".go") || !wanted(name) {
			return nil
		}
		if matches, err := t.context.MatchFile(filepath.Join(dir, path.Dir(name)), entry.Name()); !matches {
			return err
		}
		text, err := fs.ReadFile(files, name)
		// The constraint has been judged. Its line stays, empty.
		t.files[name] = text[max(0, bytes.IndexByte(text, '\n')):]
		return err
	})
}

// key covers the originals that are copied and the program that patches them, so that an upgrade
// of either in place makes a new shadow.
func (t *tree) key(g *toolchain.Go, origin, helper string) (string, error) {
	digest := sha256.New()
	fmt.Fprintln(digest, origin, g.Version, g.OS, g.Arch, t.compiler)
	names := slices.Sorted(maps.Keys(t.files))
	for _, name := range names {
		fmt.Fprintf(digest, "%s %d %s", name, len(t.files[name]), t.files[name])
	}
	for _, e := range slices.Concat(edits, portableEdits) {
		names = append(names, e.files...)
	}
	dirs := map[string]bool{}
	for _, name := range names {
		dirs[filepath.Join(t.source, path.Dir(name))] = true
	}
	inputs := []string{helper}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			inputs = append(inputs, filepath.Join(dir, entry.Name()))
		}
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(digest, input, info.Size(), info.ModTime().UnixNano())
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8]), nil
}

// install builds beside root and renames, so that two heddles can race.
func (t *tree) install(origin, root string) error {
	if err := os.MkdirAll(filepath.Dir(root), 0o700); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(root), "building-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	files := map[string][]byte{originFile: []byte(origin)}
	if t.compiler != nil {
		files[compilerPath] = t.compiler
	}
	for name, text := range t.files {
		files[path.Join("src", name)] = text
	}
	if err := mirror(origin, staging, files); err != nil {
		return err
	}
	if err := os.Rename(staging, root); err != nil {
		if _, missing := os.Stat(root); missing != nil {
			return err
		}
	}
	return nil
}
