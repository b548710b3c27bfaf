package convert

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"heddle/ldflags"
	"heddle/source"
)

// checkLinkerValues reports each variable that was converted with another value than Go links this package's tests with.
func (c *conversion) checkLinkerValues() error {
	var linked ldflags.Values
	for _, flag := range c.LinkerFlags {
		if flag.Pattern != "" {
			matches, err := c.Native.Go.Output("list", "-e", "-find", "-tags="+strings.Join(c.Native.Go.Tags, ","), "--", flag.Pattern)
			if err != nil {
				return err
			}
			if !slices.Contains(strings.Fields(string(matches)), c.unit.Path) {
				continue
			}
		}
		linked = flag.Values
	}
	converted := c.Loader.LinkerValues
	for _, variable := range slices.Sorted(maps.Keys(converted)) {
		if value, given := linked[variable]; (!given || value != converted[variable]) && c.links(variable[:strings.LastIndexByte(variable, '.')]) {
			c.report([]source.Diagnostic{{Category: source.UnsupportedAPI, Message: fmt.Sprintf(
				"an -ldflags pattern sets %s for other packages only, and in C# it has one value for all; run this package without that flag", variable)}})
		}
	}
	return nil
}

func (c *conversion) links(path string) bool {
	return path == c.unit.Path+"_test" ||
		slices.Contains(c.Loader.Closure(append(c.Loader.TestNeeds(c.unit), c.unit.Path)), c.Loader.Unit(path))
}
