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
	Tags   []string `json:"tags"`
	GOOS   string   `json:"goos"`
	GOARCH string   `json:"goarch"`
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

	Tags []string `json:"-"`
	Env  []string `json:"-"`
}

// Find asks the go command about itself.
func Find(options Options) (*Go, error) {
	// An outside driver would answer for another build system than the go command's.
	g := &Go{Tags: options.Tags, Env: append(os.Environ(), "GOPACKAGESDRIVER=off")}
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
		if given, ok := strings.CutPrefix(strings.TrimLeft(strings.Trim(word, `'"`), "-"), name+"="); ok {
			value = given
		}
	}
	return value
}

var flagWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// CheckConvertible refuses the settings under which converted code would not be the program that Go builds.
func (g *Go) CheckConvertible() error {
	if g.Flag("overlay") != "" {
		return errors.New("GOFLAGS has -overlay, and the converter reads only the files on disk: take it out, or use --side go")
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

// MatchesName reports whether a file's GOOS and GOARCH suffixes, if it has any, allow the target.
func (g *Go) MatchesName(name string) bool {
	context := g.Context()
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }
	matches, _ := context.MatchFile(".", name)
	return matches
}
