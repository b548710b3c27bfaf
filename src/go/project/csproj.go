package project

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/template"
)

// The two projects share a folder and an assembly name, so each has its own obj and bin, set before the SDK's
// defaults are read. A dependency file cannot be generated for an executable that is also one of its references.
var csproj = template.Must(template.New("csproj").Funcs(template.FuncMap{"literal": literal}).Parse(`<Project>
  <PropertyGroup>
    <BaseIntermediateOutputPath>obj/{{.Flavour}}/</BaseIntermediateOutputPath>
    <BaseOutputPath>bin/{{.Flavour}}/</BaseOutputPath>
    <ImportDirectoryBuildProps>false</ImportDirectoryBuildProps>
    <ImportDirectoryBuildTargets>false</ImportDirectoryBuildTargets>
  </PropertyGroup>
  <Import Project="Sdk.props" Sdk="Microsoft.NET.Sdk" />
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <OutputType>{{.OutputType}}</OutputType>
    <AssemblyName>{{literal .Assembly}}</AssemblyName>
    <EnableDefaultItems>false</EnableDefaultItems>
    <GenerateAssemblyInfo>false</GenerateAssemblyInfo>
    <GenerateDependencyFile>false</GenerateDependencyFile>
    <UseAppHost>false</UseAppHost>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <Nullable>annotations</Nullable>
    <Optimize>true</Optimize>
    <InvariantGlobalization>true</InvariantGlobalization>
    <ConcurrentGarbageCollection>false</ConcurrentGarbageCollection>
    <TieredPGO>false</TieredPGO>
    <RestoreSources>$(MSBuildThisFileDirectory)</RestoreSources>
    <NuGetAudit>false</NuGetAudit>
    <RunWorkingDirectory>$(MSBuildThisFileDirectory)</RunWorkingDirectory>
    <HeddleLib Condition="'$(HeddleLib)' == ''">$(MSBuildThisFileDirectory){{.Lib}}</HeddleLib>
  </PropertyGroup>
  <ItemGroup>
{{- range .Sources}}
    <Compile Include="{{literal .}}" />
{{- end}}
  </ItemGroup>
  <ItemGroup>
{{- range .References}}
    <Reference Include="$(HeddleLib)/{{literal .}}.dll" />
{{- end}}
  </ItemGroup>
  <Import Project="Sdk.targets" Sdk="Microsoft.NET.Sdk" />
</Project>
`))

// literal keeps MSBuild and XML from reading anything into a name.
func literal(name string) string {
	var escaped strings.Builder
	for _, character := range name {
		if character < ' ' || strings.ContainsRune(`%$@';?*&<>"`, character) {
			fmt.Fprintf(&escaped, "%%%02X", character)
		} else {
			escaped.WriteRune(character)
		}
	}
	return escaped.String()
}

type projectSettings struct {
	Flavour, OutputType, Assembly, Lib string
	Sources, References                []string
}

// Projects returns the production project and, if the manifest names one, the test project.
// Each lists its sources by name, so that a stale file cannot enter either.
func (m *Manifest) Projects() (Files, error) {
	lib := strings.Repeat("../", strings.Count(m.Package, "/")+1) + "lib"
	runtime := []string{"Heddle.Runtime"}
	outputType := "Library"
	if m.Program {
		outputType = "Exe"
	}
	projects := map[string]projectSettings{
		m.Project: {"library", outputType, m.Assembly, lib, m.ProductionSources, slices.Concat(runtime, m.References)},
	}
	if m.TestProject != "" {
		projects[m.TestProject] = projectSettings{"tests", "Exe", m.Assembly, lib,
			slices.Concat(m.ProductionSources, m.TestSources), slices.Concat(runtime, m.TestReferences)}
	}
	files := Files{}
	for name, settings := range projects {
		var text bytes.Buffer
		if err := csproj.Execute(&text, settings); err != nil {
			return nil, err
		}
		files[name] = text.Bytes()
	}
	return files, nil
}
