package load

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var assemblyData = regexp.MustCompile(`(?m)^\s*DATA\s+[^\s·]*·([\pL\pN_]+)\s*[+(]`)

func assemblyFiles(u *Unit) []string {
	return slices.DeleteFunc(slices.Clone(u.OtherFiles), func(path string) bool { return filepath.Ext(path) != ".s" })
}

// filledByAssembly gives, for each variable that assembly has data for, that file's name.
func filledByAssembly(u *Unit) (map[string]string, error) {
	files := map[string]string{}
	for _, path := range assemblyFiles(u) {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range assemblyData.FindAllSubmatch(text, -1) {
			files[string(match[1])] = filepath.Base(path)
		}
	}
	return files, nil
}
