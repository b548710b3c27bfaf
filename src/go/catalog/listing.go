package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"heddle/source"
)

// A listing is one package as go list prints it. The command is asked for exactly these fields.
type listing struct {
	ImportPath, Name, Dir, ForTest string
	DepOnly                        bool
	Module                         *packages.Module
	Imports                        []string
	ImportMap                      map[string]string
	Error                          *struct {
		ImportStack []string
		Pos, Err    string
	}

	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles         []string
	IgnoredGoFiles, IgnoredOtherFiles                    []string
	CFiles, CXXFiles, MFiles, HFiles, FFiles             []string
	SFiles, SwigFiles, SwigCXXFiles, SysoFiles           []string
	EmbedFiles, TestEmbedFiles                           []string
	EmbedPatterns, TestEmbedPatterns, XTestEmbedPatterns []string
}

// query lists what the patterns match, and all that those packages import.
func (c *Catalog) query(patterns []string, tests bool) ([]*listing, error) {
	var fields []string
	for field := range reflect.TypeFor[listing]().Fields() {
		fields = append(fields, field.Name)
	}
	arguments := []string{"list", "-e", "-deps", "-json=" + strings.Join(fields, ","), fmt.Sprint("-test=", tests), "-buildvcs=false", "-pgo=off"}
	if slices.Contains(c.env, cgoOff) {
		arguments = append(arguments, "-race=false", "-msan=false", "-asan=false") // each is an error without cgo
	}
	var complaint bytes.Buffer
	command := exec.Command("go", slices.Concat(arguments, c.Go.BuildFlags(), []string{"--"}, patterns)...)
	// go list keeps nearly all that it allocates. The user's own GOGC comes later, and wins.
	command.Env, command.Stderr = append([]string{"GOGC=400"}, c.env...), &complaint
	reply, err := command.Output()
	if err != nil {
		return nil, errors.New(cmp.Or(complaint.String(), err.Error()))
	}
	var all []*listing
	for decoder := json.NewDecoder(bytes.NewReader(reply)); decoder.More(); {
		all = append(all, new(listing))
		if err := decoder.Decode(all[len(all)-1]); err != nil {
			return nil, fmt.Errorf("cannot read the reply of go list: %w", err)
		}
	}
	return all, nil
}

// withoutVariant drops the " [p.test]" that marks a copy for one test binary.
func withoutVariant(path string) string {
	if plain, _, found := strings.Cut(path, " ["); found && strings.HasSuffix(path, ".test]") {
		return plain
	}
	return path
}

func (l *listing) path() string {
	return withoutVariant(l.ImportPath)
}

// isTestMain tells the go command's generated main package from a real one whose path ends in .test.
func (l *listing) isTestMain() bool {
	return l.Name == "main" && strings.HasSuffix(l.ImportPath, ".test") &&
		!slices.ContainsFunc(l.GoFiles, func(file string) bool { return strings.HasSuffix(file, ".go") })
}

func (l *listing) absolute(lists ...[]string) []string {
	var paths []string
	for _, name := range slices.Concat(lists...) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(l.Dir, name)
		}
		if !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// imports gives the package that each import, as written, stands for.
func (l *listing) imports() map[string]string {
	writtenAs := map[string]string{}
	for written, resolved := range l.ImportMap {
		writtenAs[resolved] = written
	}
	found := map[string]string{}
	for _, resolved := range l.Imports {
		if resolved != "C" {
			found[cmp.Or(writtenAs[resolved], withoutVariant(resolved))] = withoutVariant(resolved)
		}
	}
	return found
}

var position = regexp.MustCompile(`^([^\n]+?\.go):(\d+)(?::(\d+))?(?::\s|$)`)

func (l *listing) diagnostics() []source.Diagnostic {
	if l.Error == nil {
		return nil
	}
	diagnostic := source.Diagnostic{Category: source.GoError, Message: strings.TrimSpace(l.Error.Err)}
	if strings.HasPrefix(diagnostic.Message, "import cycle") {
		diagnostic.Message += ": " + strings.Join(l.Error.ImportStack, " imports ")
	}
	if parts := position.FindStringSubmatch(cmp.Or(l.Error.Pos, diagnostic.Message)); parts != nil {
		if l.Error.Pos == "" {
			diagnostic.Message = diagnostic.Message[len(parts[0]):]
		}
		diagnostic.File, _ = filepath.Abs(parts[1])
		diagnostic.Line, _ = strconv.Atoi(parts[2])
		diagnostic.Column, _ = strconv.Atoi(parts[3])
	}
	return []source.Diagnostic{diagnostic}
}
