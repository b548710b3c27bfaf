package catalog

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Inputs returns the files, and the folders' listings, that building or listing path's tests depends on.
// Some of them may not exist: creating one would change the result.
func (c *Catalog) Inputs(path string) (files, dirs []string) {
	files = c.moduleInputs()
	seen := map[string]bool{}
	var visit func(p *Package)
	visit = func(p *Package) {
		files = slices.Concat(files, p.Files, p.EmbedFiles, p.OtherFiles, p.IgnoredFiles)
		if p.Dir != "" {
			dirs = append(append(dirs, p.Dir), embeddedDirs(p)...)
		}
		if p.Module != nil && p.Module.GoMod != "" {
			files = append(files, p.Module.GoMod)
		}
		for _, imported := range p.Imports {
			if next := c.Package(imported); next != nil && !seen[imported] {
				seen[imported] = true
				visit(next)
			}
		}
	}
	for _, variant := range c.Package(path).Variants() {
		visit(variant)
	}
	return files, dirs
}

// embeddedDirs returns the folders in which a new file could match a //go:embed pattern.
func embeddedDirs(p *Package) []string {
	var dirs []string
	for _, pattern := range p.EmbedPatterns {
		relative := strings.TrimPrefix(strings.TrimPrefix(pattern, p.Dir+string(filepath.Separator)), "all:")
		top, _, _ := strings.Cut(filepath.ToSlash(relative), "/")
		matches, _ := fs.Glob(os.DirFS(p.Dir), top)
		for _, match := range matches {
			dirs = append(dirs, subdirs(filepath.Join(p.Dir, match), func(string) bool { return true })...)
		}
	}
	return dirs
}

// WildcardInputs returns the folders in which a new or changed file could add a package to the patterns'
// matches, and the Go files there that belong to no match.
func (c *Catalog) WildcardInputs(patterns []string) (files, dirs []string) {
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
	return files, dirs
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
