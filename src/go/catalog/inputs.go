package catalog

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Inputs are files, and folders by their lists of names. Some may not exist: creating one is a change.
type Inputs struct {
	Files   []string `json:"files"`
	Folders []string `json:"folders"`
}

// Add adds more to the inputs.
func (in *Inputs) Add(more Inputs) {
	in.Files, in.Folders = append(in.Files, more.Files...), append(in.Folders, more.Folders...)
}

// Closure returns the package at path, its tests, and all that their binary is built from.
func (c *Catalog) Closure(path string) []*Package {
	closure := c.Package(path).Variants()
	seen := map[string]bool{path: true}
	add := func(paths []string) {
		for _, imported := range paths {
			if next := c.Package(imported); next != nil && !seen[imported] {
				seen[imported], closure = true, append(closure, next)
			}
		}
	}
	add(slices.Sorted(slices.Values(closure[0].mainImports)))
	for i := 0; i < len(closure); i++ {
		add(slices.Sorted(maps.Values(closure[i].Imports)))
	}
	return closure
}

// Inputs returns what compiling p alone depends on.
func (p *Package) Inputs() Inputs {
	in := Inputs{Files: slices.Concat(p.Files, p.EmbedFiles, p.OtherFiles, p.IgnoredFiles)}
	if p.Dir != "" {
		in.Folders = append(embeddedDirs(p), p.Dir)
	}
	if p.Name == "main" {
		in.Files = append(in.Files, filepath.Join(p.Dir, "default.pgo"))
	}
	if p.Module != nil && p.Module.GoMod != "" {
		in.Files = append(in.Files, p.Module.GoMod)
	}
	return in
}

// HasHiddenInputs reports whether building p can read files that the go command does not list:
// the headers and libraries of C, or what assembly includes. One with errors may lack any part of its list.
func (c *Catalog) HasHiddenInputs(p *Package) bool {
	return (p.runsCCompiler && !p.Standard) || (p.hasAssembly && !c.isFixed(p)) || len(p.Errors) > 0
}

func (c *Catalog) isFixed(p *Package) bool {
	return p.Standard || isWithin(p.Dir, c.Go.ModCache)
}

// ListingInputs returns what else can change the go command's answer about the patterns.
func (c *Catalog) ListingInputs(patterns []string) Inputs {
	in := c.wildcardInputs(patterns)
	modules := c.localModules()
	for _, p := range c.All() {
		if !c.isFixed(p) {
			in.Files = append(in.Files, p.testFiles...) // one with another package clause breaks importers too
		}
		if !p.Standard {
			in.Add(rivalsOf(p, modules))
		}
	}
	return in
}

// rivalsOf returns the places where a new file would have a local module gain or lose p's import path.
func rivalsOf(p *Package, modules map[string]string) (in Inputs) {
	for dir, path := range modules {
		rest, inside := strings.CutPrefix(p.Path+"/", path+"/")
		if !inside {
			continue
		}
		folder := filepath.Join(dir, rest)
		if folder != p.Dir {
			in.Folders = append(in.Folders, folder)
		}
		for ; isWithin(folder, dir); folder = filepath.Dir(folder) {
			in.Files = append(in.Files, filepath.Join(folder, "go.mod"))
		}
	}
	return in
}

// embeddedDirs returns the folders in which a new file could match a //go:embed pattern.
func embeddedDirs(p *Package) []string {
	var dirs []string
	for _, pattern := range p.EmbedPatterns {
		top, _, _ := strings.Cut(strings.TrimPrefix(pattern, "all:"), "/")
		matches, _ := fs.Glob(os.DirFS(p.Dir), top)
		for _, match := range matches {
			dirs = append(dirs, subdirs(filepath.Join(p.Dir, match), func(string) bool { return true })...)
		}
	}
	return dirs
}

// wildcardInputs returns the folders in which a new or changed file could add a package to the patterns'
// matches, and the Go files there that belong to no match.
func (c *Catalog) wildcardInputs(patterns []string) Inputs {
	var files, dirs []string
	matched := map[string]bool{}
	for _, path := range c.Roots {
		matched[c.Package(path).Dir] = true
	}
	for _, top := range c.wildcardTops(patterns) {
		dirs = append(dirs, subdirs(top, func(name string) bool { return name != "testdata" && name[0] != '.' && name[0] != '_' })...)
	}
	for _, dir := range dirs {
		if !matched[dir] {
			names, _ := fs.Glob(os.DirFS(dir), "*.go")
			for _, name := range names {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	return Inputs{files, dirs}
}

func (c *Catalog) wildcardTops(patterns []string) []string {
	var tops []string
	for _, pattern := range patterns {
		prefix, _, _ := strings.Cut(pattern, "...")
		switch {
		case !IsWildcard(pattern):
		case strings.HasPrefix(pattern, ".") || filepath.IsAbs(pattern):
			top, _ := filepath.Abs(filepath.Dir(prefix + "x"))
			tops = append(tops, top)
		default:
			for dir := range c.localModules() {
				tops = append(tops, dir)
			}
			for _, path := range c.Roots {
				if module := c.Package(path).Module; module != nil && module.Dir != "" {
					tops = append(tops, module.Dir)
				}
			}
		}
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

// subdirs returns top, if it is a folder, and the folders below it that enter accepts by name.
func subdirs(top string, enter func(name string) bool) []string {
	entries, err := os.ReadDir(top)
	if err != nil {
		return nil
	}
	dirs := []string{top}
	for _, entry := range entries {
		if entry.IsDir() && enter(entry.Name()) {
			dirs = append(dirs, subdirs(filepath.Join(top, entry.Name()), enter)...)
		}
	}
	return dirs
}
