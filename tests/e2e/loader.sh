#!/usr/bin/env bash
# What the converter loads and writes: manifests, project files, kinds of module, and versions of Go.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
H=example.test/harness

# convert_into DIR PACKAGE [FIELDS] asks heddle-go itself, so that no cache stands between two conversions.
convert_into() {
	jq -n --arg data "$SOURCE" --arg dir "$1" --arg path "$2" --argjson fields "${3:-null}" \
		'{data_dir: $data, tags: ["purego"], patterns: [$path], jobs: [{path: $path, dir: $dir, tests: true}]} + $fields' |
		"$BUILD/libexec/heddle-go" convert >"$OUTPUT" 2>&1
}
manifest() { jq -r "$2" "$WORK/$1/heddle_manifest.json"; }
compiled_by() { sed -n 's/.*<Compile Include="\(.*\)".*/\1/p' "$1" | LC_ALL=C sort | xargs; }

copy_fixture harness
for package in variants selection semantics assembly; do
	convert_into "$WORK/first/$package" $H/$package
done
cp -R . "$WORK/another place é" && cd "$WORK/another place é" || exit
for package in variants selection semantics assembly; do
	convert_into "$WORK/second/$package" $H/$package
done
check "the same sources give the same bytes from another folder" diff -r "$WORK/first" "$WORK/second"
check "no path of this machine is written" not grep -rF -e "$WORK" -e "$SOURCE" -e "$(go env GOROOT)" "$WORK/first"

project=$WORK/first/variants/example.test.harness.variants
check "the library has no test code" equal "$(compiled_by "$project.csproj")" "package_info.cs variants.cs"
check "the test project compiles the production files again" equal "$(compiled_by "$project.tests.csproj")" \
	"export_test.cs external_test.cs go2cs_test_host.cs internal_test.cs package_info.cs package_test_info.cs variants.cs"
check "and does not refer to the library" not grep -e ProjectReference -e 'variants\.dll' "$project.tests.csproj"
check "production references leave out what only tests import" equal \
	"$(manifest first/variants '.references | join(" ")')" example.test.harness.variants.base
check "test references have it" contains "$(manifest first/variants '.test_references | join(" ")')" example.test.harness.variants.client
check "tests are registered in go test's order" equal "$(manifest first/variants '[.declarations[].name] | join(" ")')" \
	"TestUnexported TestExported TestOneCopy TestInitOrder"
check "each test file has its kind" equal "$(manifest first/variants '[.test_files[] | .kind + " " + .state] | join(", ")')" \
	"internal included, internal included, external included"
check "an excluded file has its reason" contains \
	"$(manifest first/selection '.test_files[] | select(.file == "extra_test.go") | .state + ": " + .reason')" \
	"platform-excluded: //go:build extra does not hold"
check "fixtures are listed" equal "$(manifest first/semantics '.fixtures[]')" testdata/input.txt
check "so are the parts of testing in use" contains "$(manifest first/semantics '.capabilities[]')" testing.Chdir
check "both projects compile a companion" equal "$(grep -l assembly_impl.cs "$WORK"/first/assembly/*.csproj | wc -l)" 2

convert_into "$WORK/chosen" $H/selection '{"tags": ["extra"], "goarch": "s390x"}'
check "tags and the target choose both production and test files" equal \
	"$(manifest chosen '.production_files + [.declarations[].name] | join(" ")')" \
	"tagged_off.go TestExtra TestMainframe TestLinux TestFileVersion"
convert_into "$WORK/windows" $H/selection '{"goos": "windows"}'
check "so does the system" equal "$(manifest windows '[.declarations[].name] | join(" ")')" "TestWindows TestFileVersion TestTagged"

echo 'func TestWrong(n int) {}' >>command/main_test.go
convert_into "$WORK/wrong" $H/command
check "a test with a wrong signature is an error, as in go test" equal \
	"$(jq -r '"\(.ok) \(.diagnostics[0] | "\(.category) \(.line)")"' "$OUTPUT")" "false go-error 10"
check "and its file is recorded as not converted" equal "$(manifest wrong '.test_files[0].state')" failed-to-convert
check "the package itself is still converted" test -e "$WORK/wrong/main.cs"

# Two modules: an old one, whose language and GODEBUG defaults differ from today's, and one that it imports.
mkdir -p "$WORK"/modules/{old,used} && cd "$WORK/modules" || exit
printf 'module example.test/used\ngo 1.20\n' >used/go.mod
printf 'package used\nfunc Where() string { return "module" }\n' >used/used.go
printf 'module example.test/old\ngo 1.20\n' >old/go.mod
cat >old/old_test.go <<-'END'
	package old

	import ("testing"; "example.test/used")

	func TestOld(t *testing.T) {
		var seen []*int
		for i := 0; i < 2; i++ { seen = append(seen, &i) }
		defer func() { t.Log(used.Where(), "shared", seen[0] == seen[1], "nil", recover() == nil) }()
		panic(nil)
	}
END
validated_with() { equal "$(status_of example.test/old)" validated && contains "$(log_of example.test/old TestOld cs)" "$1"; }

printf 'go 1.20\nuse (\n./old\n./used\n)\n' >go.work
batch ./old
check "a go.work is followed, with go.mod's language and GODEBUG defaults" validated_with "module shared true nil true"

rm go.work && cd old || exit
printf 'require example.test/used v0.0.0\nreplace example.test/used => ../used\n' >>go.mod
go mod vendor && sed -i 's/"module"/"vendor"/' vendor/example.test/used/used.go
batch .
check "a vendor folder is followed" validated_with "vendor shared true"

sed -i 's/go 1.20/go 1.22/' go.mod
batch .
check "a change of language in go.mod is seen" validated_with "vendor shared false nil false"

mkdir "$WORK/bin"
printf '#!/bin/sh\necho "{\\"GOVERSION\\": \\"go1.25.3\\"}"\n' >"$WORK/bin/go" && chmod +x "$WORK/bin/go"
PATH=$WORK/bin:$PATH convert_into "$WORK/refused" example.test/old
check "another release of Go is refused by name" equal "$? $(grep -c 'go1.25.3.*go1.26 and go1.27' "$OUTPUT")" "2 1"
