// Package project writes a converted package's folder: its C#, companions, project files and manifest.
package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files are the contents of files, by base name.
type Files map[string][]byte

// Names returns the names in order.
func (f Files) Names() []string {
	return append([]string{}, slices.Sorted(maps.Keys(f))...)
}

// Write puts the files in dir, which it creates.
func (f Files) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, content := range f {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
