package discover

import (
	"fmt"
	"go/build/constraint"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heddle/catalog"
	"heddle/toolchain"
)

// A State is what became of a test file.
type State string

const (
	Included         State = "included"
	PlatformExcluded State = "platform-excluded"
	Unsupported      State = "unsupported"
	FailedToConvert  State = "failed-to-convert"
)

// An Exclusion is a test file that the converted side does not run.
type Exclusion struct {
	File   string   `json:"file"`
	State  State    `json:"state"`
	Reason string   `json:"reason"`
	Tests  []string `json:"tests"`

	// ByPurego is set if only the tags that heddle adds leave the file out.
	ByPurego bool `json:"by_purego"`
}

// TestFiles returns p's same-package test files, then its external ones.
func TestFiles(p *catalog.Package) []string {
	var files []string
	for _, tests := range p.Variants()[1:] {
		files = append(files, tests.Files...)
	}
	return files
}

// Exclusions lists the test files that build constraints leave out of native,
// and those that it has and portable, its form without cgo, lacks.
func Exclusions(g *toolchain.Go, native, portable *catalog.Package) []Exclusion {
	found := []Exclusion{}
	for _, file := range native.IgnoredFiles {
		if strings.HasSuffix(file, "_test.go") {
			excluded := exclusion(file, PlatformExcluded, whyIgnored(g, file))
			excluded.ByPurego, _ = g.PlainContext().MatchFile(filepath.Split(file))
			found = append(found, excluded)
		}
	}
	converted := TestFiles(portable)
	for _, file := range TestFiles(native) {
		if !slices.Contains(converted, file) {
			found = append(found, exclusion(file, Unsupported, "it needs cgo, and the package's pure Go form is converted"))
		}
	}
	return found
}

func exclusion(file string, state State, reason string) Exclusion {
	e := Exclusion{File: filepath.Base(file), State: state, Reason: reason, Tests: []string{}}
	for _, d := range InFile(file) {
		if d.Runs && d.Kind != Main && d.Kind != Benchmark {
			e.Tests = append(e.Tests, d.Name)
		}
	}
	return e
}

func whyIgnored(g *toolchain.Go, file string) string {
	target := g.OS + "/" + g.Arch
	content, _ := os.ReadFile(file)
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "package ") {
			break
		}
		if (constraint.IsGoBuild(line) || constraint.IsPlusBuild(line)) && g.MatchesName(filepath.Base(file)) {
			return fmt.Sprintf("%s does not hold for %s with tags [%s]", line, target, strings.Join(g.Tags, ","))
		}
	}
	return "its name excludes " + target
}
