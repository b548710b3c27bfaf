package convert

import (
	"path/filepath"
	"slices"
	"strings"

	"heddle/discover"
	"heddle/source"
)

// suggestTags tells each missing function of a build tag that would leave the package with none.
func (c *conversion) suggestTags() {
	var missing []*source.Diagnostic
	var files []string
	for i := range c.result.Diagnostics {
		if diagnostic := &c.result.Diagnostics[i]; diagnostic.Category == source.MissingImplementation {
			missing, files = append(missing, diagnostic), append(files, filepath.Join(c.unit.Dir, diagnostic.File))
		}
	}
	slices.Sort(files)
	if tags := discover.TagsAvoiding(c.Native.Go, c.unit.Package, slices.Compact(files)); len(tags) > 0 {
		for _, diagnostic := range missing {
			diagnostic.Message += "; with --tags " + strings.Join(tags, " or --tags ") + ", its package lacks nothing"
		}
	}
}
