#!/usr/bin/env bash
# Code that heddle's authors did not write, another release of Go, and the manual's .NET program.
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

# block LANGUAGE prints that fenced block of the manual's page.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$SOURCE/doc/dotnet.md"; }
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
