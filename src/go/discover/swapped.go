package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"heddle/catalog"
	"heddle/toolchain"
)

// Swapped returns the production files of p that only heddle's own tags bring in or leave out.
func Swapped(g *toolchain.Go, p *catalog.Package) []string {
	if len(g.OwnTags) == 0 {
		return nil
	}
	with, without := g.NativeContext(), g.PlainContext()
	var swapped []string
	for _, file := range slices.Concat(p.Files, p.OtherFiles, p.IgnoredFiles) {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		ours, _ := with.MatchFile(filepath.Split(file))
		theirs, _ := without.MatchFile(filepath.Split(file))
		if ours != theirs {
			swapped = append(swapped, p.Path+"/"+filepath.Base(file))
		}
	}
	return swapped
}
