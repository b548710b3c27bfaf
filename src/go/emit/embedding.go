package emit

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"heddle/source"
)

// embeddings gives the statements that fill a package's //go:embed variables.
func (c *conversion) embeddings(pkg *source.Package) (steps []string) {
	byName := func(a, b *types.Var) int { return strings.Compare(a.Name(), b.Name()) }
	for _, variable := range slices.SortedFunc(maps.Keys(pkg.Embeds), byName) {
		files := pkg.Embeds[variable]
		var value string
		switch t := variable.Type(); {
		case isString(t):
			value = stringConstant(string(files[0].Content))
		case isSlice(t):
			value = call("Go.Bytes", bytesConstant(string(files[0].Content)))
		default:
			value = c.embeddedFileSystem(t, files)
		}
		steps = append(steps, memberName(variable)+".V = "+value)
	}
	return steps
}

// An embed.FS points at a list of files and folders, which it searches by folder and then by name.
func (c *conversion) embeddedFileSystem(fileSystem types.Type, files []source.EmbeddedFile) string {
	contents := map[string]string{}
	for _, file := range files {
		contents[file.Name] = string(file.Content)
		for folder := path.Dir(file.Name); folder != "."; folder = path.Dir(folder) {
			contents[folder+"/"] = ""
		}
	}
	names := slices.SortedFunc(maps.Keys(contents), func(a, b string) int {
		a, b = path.Clean(a), path.Clean(b)
		return cmp.Or(strings.Compare(path.Dir(a), path.Dir(b)), strings.Compare(path.Base(a), path.Base(b)))
	})
	entries := make([]string, len(names))
	for i, name := range names {
		entries[i] = fmt.Sprintf("new() { name = %s, data = %s }", stringConstant(name), stringConstant(contents[name]))
	}
	entry := c.typeName(elementOf(elementOf(structOf(fileSystem).Field(0).Type())))
	return fmt.Sprintf("new() { files = Go.New(GoSlice.Of(new %s[] { %s })) }", entry, list(entries))
}
