package project

import (
	"bytes"
	"encoding/json"

	"heddle/discover"
	"heddle/emit"
	"heddle/source"
)

// ManifestName is the manifest's file in the converted folder.
const ManifestName = "heddle_manifest.json"

// A Manifest says what a conversion read and wrote. It holds no absolute path and nothing that varies between runs.
type Manifest struct {
	Format      int    `json:"format"`
	Package     string `json:"package"`
	Assembly    string `json:"assembly"`
	Project     string `json:"project"`
	TestProject string `json:"test_project,omitempty"`
	Program     bool   `json:"program,omitempty"`

	GoVersion   string   `json:"go_version"`
	GOOS        string   `json:"goos"`
	GOARCH      string   `json:"goarch"`
	Tags        []string `json:"tags"`
	Converter   string   `json:"converter"`
	InputDigest string   `json:"input_digest"`

	ProductionFiles []string    `json:"production_files"`
	TestFiles       []TestFile  `json:"test_files"`
	EmbeddedFiles   []string    `json:"embedded_files"`
	Fixtures        []string    `json:"fixtures"`
	Companions      []Companion `json:"companions"`

	Declarations []discover.Declaration `json:"declarations"`
	Exclusions   []discover.Exclusion   `json:"exclusions"`
	Capabilities []string               `json:"capabilities"`

	Imports           []string `json:"imports"`
	TestImports       []string `json:"test_imports"`
	ProductionSources []string `json:"production_sources"`
	TestSources       []string `json:"test_sources"`
	References        []string `json:"references"`
	TestReferences    []string `json:"test_references"`

	ExtraGotos  int `json:"extra_gotos"`
	Temporaries int `json:"temporaries"`

	Externals   []emit.External     `json:"externals"`
	Diagnostics []source.Diagnostic `json:"diagnostics"`
}

// A TestFile says what became of one *_test.go.
type TestFile struct {
	File   string         `json:"file"`
	Kind   string         `json:"kind,omitempty"` // internal or external, for a file in the build
	State  discover.State `json:"state"`
	Reason string         `json:"reason,omitempty"`
}

// A Companion is a hand-owned C# file.
type Companion struct {
	File   string `json:"file"`
	Origin Origin `json:"origin"`
}

// An Origin is where a companion's original stands. Only one from the converted folder is no copy.
type Origin string

const (
	FromSource  Origin = "source"
	FromLibrary Origin = "library"
	FromOutput  Origin = "output"
)

// NewManifest returns a manifest whose lists are empty, so that none is written as null.
func NewManifest(importPath string) *Manifest {
	none := []string{}
	return &Manifest{
		Format: 1, Package: importPath, Assembly: emit.Assembly(importPath), Project: emit.Assembly(importPath) + ".csproj",
		Tags: none, ProductionFiles: none, EmbeddedFiles: none, Fixtures: none, Capabilities: none,
		Imports: none, TestImports: none, ProductionSources: none, TestSources: none, References: none, TestReferences: none,
		TestFiles: []TestFile{}, Companions: []Companion{}, Declarations: []discover.Declaration{},
		Exclusions: []discover.Exclusion{}, Externals: []emit.External{}, Diagnostics: []source.Diagnostic{},
	}
}

// Encode returns the manifest's file.
func (m *Manifest) Encode() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(m)
	return text.Bytes(), err
}
