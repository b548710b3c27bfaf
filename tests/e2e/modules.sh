#!/usr/bin/env bash
# Code that heddle's authors did not write, the go command's settings, another release of Go, and the manual's .NET program.
# Nothing is downloaded here: contrib/check fetches the modules and the toolchain.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
export GOPROXY=off
copy_fixture modules

published=(github.com/Masterminds/semver/v3 github.com/dustin/go-humanize github.com/google/btree
	github.com/hashicorp/golang-lru/v2 golang.org/x/sync/errgroup)
if go mod download 2>/dev/null; then
	batch ./assertions "${published[@]}"
	for package in example.test/modules/assertions "${published[@]}"; do
		check "$package is validated" equal "$(status_of "$package")" validated
	done
else
	skip "published modules are validated" "run go mod download in fixtures/modules"
fi

# A workspace in which the tested module never imports the other one.
mkdir -p "$WORK"/workspace/{tested,other,first,second} && cd "$WORK/workspace" || exit
for copy in first second; do
	printf 'module example.test/used\ngo 1.26\n' >$copy/go.mod
	printf 'package used\nconst Copy = "%s"\n' $copy >$copy/used.go
done
printf 'go 1.26\nuse (\n./tested\n./other\n)\n' >go.work
printf 'module example.test/other\ngo 1.26\nreplace example.test/used => ../first\n' >other/go.mod
printf 'module example.test/tested\ngo 1.26\nrequire example.test/used v0.0.0\n' >tested/go.mod
cat >tested/tested_test.go <<-'END'
	package tested

	import ("testing"; "example.test/used")

	func TestCopy(t *testing.T) {
		if used.Copy != "first" { t.Fail() }
	}

	func TestNilPanic(t *testing.T) {
		defer func() { t.Log("recovered nil:", recover() == nil) }()
		panic(nil)
	}
END
tested=example.test/tested
cd tested || exit
batch .
check "a workspace's package is validated" equal "$(status_of $tested)" validated
batch .
sed -i s/first/second/ ../other/go.mod
batch .
check "a replace in another module of the workspace is seen" equal "$(verdict $tested TestCopy go) $(verdict $tested TestCopy cs)" "fail fail"

export GOWORK=off
{ cat go.mod && echo 'replace example.test/used => ../first'; } >alternative.mod
GOFLAGS=-modfile=alternative.mod batch .
check "-modfile is followed" equal "$(status_of $tested)" validated
echo 'godebug panicnil=1' >>alternative.mod
GOFLAGS=-modfile=alternative.mod batch .
check "and a change to its GODEBUG defaults is seen" contains "$(log_of $tested TestNilPanic cs)" "recovered nil: true"

cp alternative.mod go.mod
GOFLAGS=-race heddle convert --no-tests .
check "-race in GOFLAGS does not stop conversion" exited 0
sed s/first/overlaid/ tested_test.go >"$WORK/overlaid.go"
jq -n --arg from "$PWD/tested_test.go" --arg to "$WORK/overlaid.go" '{Replace: {($from): $to}}' >"$WORK/overlay.json"
refused_for() { exited 2 && printed "$1"; }
GOFLAGS=-overlay=$WORK/overlay.json batch .
check "-overlay, which only the Go side would read, is refused" refused_for "-overlay needs --side go"
heddle convert --no-tests --goarch 386 container/list
check "so is a 32-bit target" refused_for "64-bit integers"

# Both packages would be one class in C#, where Twin would call its own Name.
mkdir -p a/b a-b
printf 'package b\nfunc Name() string { return "a/b" }\n' >a/b/b.go
printf 'package ab\nimport "%s/a/b"\nfunc Name() string { return "a-b" }\nfunc Twin() string { return b.Name() }\n' $tested >a-b/ab.go
heddle convert --no-tests ./a-b
check "and paths that C# would take for one another" printed "$tested/a-b and $tested/a/b would become one class"

mkdir test
printf 'package test\nfunc Helper() int { return 1 }\n' >test/test.go
printf 'package tested\nimport ("testing"; "%s/test")\nfunc TestHelper(t *testing.T) { t.Log(test.Helper()) }\n' $tested >helper_test.go
batch .
check "a package named test is not taken for the test host" equal "$(status_of $tested)" validated

mkdir linked
cat >linked/linked_test.go <<-'END'
	package linked

	import ("testing"; _ "unsafe")

	//go:linkname overflow runtime.overflowError
	var overflow error

	func TestLinked(t *testing.T) {
		if overflow != nil && overflow.Error() == "" { t.Fail() }
	}
END
batch ./linked
check "a variable that links to nothing converted is no made-up zero" \
	equal "$(package_field $tested/linked '"\(.go.verdict) \(.status) \(.diagnostics[0].declaration)"')" "pass conversion-blocked overflow"

cat >linked/linked_test.go <<-END
	package linked

	import ("testing"; _ "unsafe")

	type counter struct{ n int }

	func (c *counter) add(by int) int { c.n += by; return c.n }

	//go:linkname add $tested/linked.(*counter).add
	func add(c *counter, by int) int

	func TestLinked(t *testing.T) {
		if add(&counter{2}, 3) != 5 { t.Fail() }
	}
END
batch ./linked
check "a function links to a method of its own package" equal "$(status_of $tested/linked)" validated

mkdir lower upper
cat >lower/lower.go <<-END
	package lower

	import _ "unsafe"

	//go:linkname level $tested/upper.Level
	var level int

	func Level() int { return level }
END
printf 'package lower\nimport "testing"\nfunc TestAlone(t *testing.T) { if Level() != 0 { t.Fail() } }\n' >lower/lower_test.go
printf 'package upper\nimport "%s/lower"\nvar Level = 3\nfunc Seen() int { return lower.Level() }\n' $tested >upper/upper.go
printf 'package upper\nimport "testing"\nfunc TestShared(t *testing.T) { if Level++; Seen() != 4 { t.Fail() } }\n' >upper/upper_test.go
batch ./lower ./upper
check "a variable links to that of a package which imports its own" equal "$(status_of $tested/upper)" validated
check "and stands alone in a program without that package" equal "$(status_of $tested/lower)" validated
unset GOWORK

mkdir "$WORK/newer" && cd "$WORK/newer" || exit
newer=go1.27.3
if GOTOOLCHAIN=$newer go version >/dev/null 2>&1; then
	printf 'module example.test/newer\ngo 1.27\n' >go.mod
	cat >newer_test.go <<-'END'
		package newer

		import "testing"

		type box struct{}

		func (box) Same[T any](value T) T { return value }

		func TestGenericMethod(t *testing.T) {
			if (box{}).Same(2) != 2 || (box{}).Same("s") != "s" { t.Fail() }
		}
	END
	GOTOOLCHAIN=$newer batch . encoding/csv
	check "Go 1.27's language is converted" equal "$(status_of example.test/newer)" validated
	check "and its library" equal "$(status_of encoding/csv)" validated
else
	skip "Go 1.27 is converted" "run GOTOOLCHAIN=$newer go version"
fi

block() { manual_block dotnet.md "Without NuGet" "$1"; }
cd "$WORK" && mkdir app || exit
block xml >app/app.csproj
block csharp >app/Program.cs
batch --out converted encoding/hex
check "the manual's package is validated" equal "$(status_of encoding/hex)" validated
dotnet=$(command -v dotnet || echo "${XDG_DATA_HOME:-$HOME/.local/share}/heddle/toolchain/dotnet/lib/dotnet/dotnet")
# The program needs no package, and an empty folder as the source keeps restoring off the network.
DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 \
	capture "$dotnet" run --project app --disable-build-servers -p:RestoreSources="$WORK/app" -p:NuGetAudit=false
check "the manual's C# program prints what the manual says" diff <(block text) "$OUTPUT"
