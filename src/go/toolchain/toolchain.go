// Package toolchain finds the user's Go and decides whether heddle can work with it.
package toolchain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"go/types"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The library overlays are written against these releases.
var supported = []string{"go1.26", "go1.27"}

// Options say what is being built.
type Options struct {
	Tags []string `json:"tags"`
	// OwnTags are those of Tags that the user did not ask for.
	OwnTags []string `json:"own_tags"`
	// BuildFlags, if present, stand in for GOFLAGS. Each is one word, such as -mod=vendor.
	BuildFlags []string `json:"build_flags"`
	GOOS       string   `json:"goos"`
	GOARCH     string   `json:"goarch"`
	// OlderGo allows the Go of a go2cs tree, for which packages are only listed.
	OlderGo bool `json:"older_go"`
}

// Go is the go command that the current folder selects, with the user's options.
type Go struct {
	Version    string `json:"GOVERSION"`
	Root       string `json:"GOROOT"`
	ModCache   string `json:"GOMODCACHE"`
	OS         string `json:"GOOS"`
	Arch       string `json:"GOARCH"`
	ModFile    string `json:"GOMOD"`
	WorkFile   string `json:"GOWORK"`
	CgoEnabled string `json:"CGO_ENABLED"`
	Flags      string `json:"GOFLAGS"`

	Tags, OwnTags []string `json:"-"`
	Env           []string `json:"-"`
}

// Find asks the go command about itself.
func Find(options Options) (*Go, error) {
	if options.BuildFlags != nil {
		// An empty value would bring back that of go's own settings file.
		os.Setenv("GOFLAGS", " "+strings.Join(listingFlags(options.BuildFlags), " "))
	}
	// An outside driver would answer for another build system than the go command's.
	g := &Go{Tags: options.Tags, OwnTags: options.OwnTags, Env: append(os.Environ(), "GOPACKAGESDRIVER=off")}
	if options.GOOS != "" {
		g.Env = append(g.Env, "GOOS="+options.GOOS)
	}
	if options.GOARCH != "" {
		g.Env = append(g.Env, "GOARCH="+options.GOARCH)
	}
	reply, err := g.Output("env", "-json", "GOVERSION", "GOROOT", "GOMODCACHE", "GOOS", "GOARCH", "GOMOD", "GOWORK", "CGO_ENABLED", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(reply, g); err != nil {
		return nil, fmt.Errorf("cannot read the reply of go env: %w", err)
	}
	older := options.OlderGo && version.Compare(g.Language(), supported[0]) < 0
	if !older && !slices.Contains(supported, g.Language()) {
		return nil, fmt.Errorf("the go command is %s, and heddle works with %s: put one of them on PATH or name it in GOTOOLCHAIN",
			g.Version, strings.Join(supported, " and "))
	}
	return g, nil
}

// listingFlags picks the flags that choose files and modules, quoted as GOFLAGS wants them.
func listingFlags(flags []string) (chosen []string) {
	for _, flag := range flags {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if !slices.Contains([]string{"mod", "modfile", "modcacherw", "overlay", "compiler", "race", "msan", "asan"}, name) {
			continue
		}
		if strings.ContainsAny(flag, " \t") {
			flag = `"` + flag + `"`
		}
		chosen = append(chosen, flag)
	}
	return chosen
}

// Output runs the go command, and returns what it printed.
func (g *Go) Output(arguments ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command("go", arguments...)
	command.Env, command.Stderr = g.Env, &complaint
	reply, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot run the go command: %w %s", err, &complaint)
	}
	return reply, nil
}

// Flag is the value that GOFLAGS gives a flag, or empty.
func (g *Go) Flag(name string) (value string) {
	for _, word := range flagWord.FindAllString(g.Flags, -1) {
		if flag, given, hasValue := strings.Cut(strings.TrimLeft(strings.Trim(word, `'"`), "-"), "="); flag == name {
			value = given
			if !hasValue {
				value = "true"
			}
		}
	}
	return value
}

// IsSanitized reports whether -race or one like it adds its build tag.
func (g *Go) IsSanitized() bool {
	return slices.ContainsFunc([]string{"race", "msan", "asan"}, func(name string) bool {
		on, _ := strconv.ParseBool(g.Flag(name))
		return on
	})
}

var flagWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// CheckConvertible refuses the settings under which converted code would not be the program that Go builds.
func (g *Go) CheckConvertible() error {
	if g.Flag("overlay") != "" {
		return errors.New("the converter reads only the files on disk, so -overlay needs --side go")
	}
	if sizes := types.SizesFor("gc", g.Arch); sizes == nil || sizes.Sizeof(types.Typ[types.Int]) != 8 {
		return fmt.Errorf("converted code has 64-bit integers and pointers, and GOARCH %s does not: choose another, or use --side go", g.Arch)
	}
	return nil
}

// Language is the release without its patch number, such as go1.26.
func (g *Go) Language() string {
	return language(g.Version)
}

func language(release string) string {
	release, _, _ = strings.Cut(release, " ") // experiments follow a space
	return version.Lang(release)
}

// MainFiles returns the go.mod and go.work that are in force, if any.
func (g *Go) MainFiles() []string {
	modFile := g.ModFile
	if alternative := g.Flag("modfile"); alternative != "" {
		modFile, _ = filepath.Abs(alternative)
	}
	return slices.DeleteFunc([]string{modFile, g.WorkFile}, func(file string) bool { return !filepath.IsAbs(file) || file == os.DevNull })
}

// BuildFlags are the go command's flags for the options.
func (g *Go) BuildFlags() []string {
	if len(g.Tags) == 0 {
		return nil
	}
	return []string{"-tags=" + strings.Join(g.Tags, ",")}
}

// Context matches files as the go command does with cgo off and these extra tags.
func (g *Go) Context(extraTags ...string) *build.Context {
	context := &build.Context{GOOS: g.OS, GOARCH: g.Arch, Compiler: "gc", BuildTags: slices.Concat(g.Tags, extraTags)}
	context.ToolTags = build.Default.ToolTags
	newest, _ := strconv.Atoi(strings.TrimPrefix(g.Language(), "go1."))
	for minor := 1; minor <= newest; minor++ {
		context.ReleaseTags = append(context.ReleaseTags, "go1."+strconv.Itoa(minor))
	}
	return context
}

// NativeContext matches files as the Go side is built.
func (g *Go) NativeContext() *build.Context {
	context := g.Context()
	context.CgoEnabled = g.CgoEnabled == "1"
	return context
}

// PlainContext matches files as go test would without heddle.
func (g *Go) PlainContext() *build.Context {
	context := g.NativeContext()
	context.BuildTags = slices.DeleteFunc(context.BuildTags, func(tag string) bool { return slices.Contains(g.OwnTags, tag) })
	return context
}

// MatchesName reports whether a file's GOOS and GOARCH suffixes, if it has any, allow the target.
func (g *Go) MatchesName(name string) bool {
	context := g.Context()
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }
	matches, _ := context.MatchFile(".", name)
	return matches
}
