package shadow

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// mirror makes root a view of origin, with these files in place of its own.
func mirror(origin, root string, files map[string][]byte) error {
	for name, text := range files {
		target := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		mode := os.FileMode(0o444)
		if name == compilerPath {
			mode = 0o555
		}
		if err := os.WriteFile(target, text, mode); err != nil {
			return err
		}
	}
	return mirrorFolder(origin, root, ".")
}

// Packages get real folders, since patterns such as std skip links. What a package could embed is
// copied, since go:embed refuses links.
func mirrorFolder(origin, root, dir string) error {
	entries, err := os.ReadDir(filepath.Join(origin, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		from, to := filepath.Join(origin, name), filepath.Join(root, name)
		info, err := os.Stat(from)
		if err != nil {
			continue // a dangling link
		}
		_, missing := os.Lstat(to)
		inLibrary := strings.HasPrefix(name+"/", "src/") && name != "src/cmd" && entry.Name() != "testdata"
		switch {
		case info.IsDir() && (inLibrary || missing == nil):
			if err = os.MkdirAll(to, 0o755); err == nil {
				err = mirrorFolder(origin, root, name)
			}
		case missing == nil:
		case inLibrary && !slices.Contains([]string{".go", ".s", ".h", ".c", ".syso"}, path.Ext(name)):
			err = copyFile(from, to)
		default:
			err = os.Symlink(from, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o444)
}
