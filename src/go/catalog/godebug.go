package catalog

import (
	"fmt"
	"slices"
	"strings"
)

// DefaultGodebug returns the settings that the go command would build into program, which is p or its test binary.
// go/packages does not pass them on.
func (c *Catalog) DefaultGodebug(p *Package, program string) (string, error) {
	named := []string{p.Path}
	if p.Path == "command-line-arguments" {
		named = nil
		for _, variant := range p.Variants() {
			named = append(named, variant.Files...)
		}
	}
	format := fmt.Sprintf("{{if eq .ImportPath %q}}{{.DefaultGODEBUG}}{{end}}", program)
	settings, err := c.Go.Output(slices.Concat([]string{"list", "-e", "-test", "-f", format}, c.Go.BuildFlags(), []string{"--"}, named)...)
	if err != nil {
		return "", fmt.Errorf("asking go list for the GODEBUG defaults of %s: %w", p.Path, err)
	}
	return strings.TrimSpace(string(settings)), nil
}
