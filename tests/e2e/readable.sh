#!/usr/bin/env bash
# The C# that people read: its text, its types, and its way back to Go's lines.
# With UPDATE_GOLDEN=1 it rewrites tests/language/golden, for the diff to show what a change does.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

copy_fixture constructs
package=example.test/constructs
folder=$WORK/out/$package
batch --out "$WORK/out" .
check "every construct runs as in Go" equal "$(status_of $package)" validated
for name in control declarations functions types; do
	[[ -z ${UPDATE_GOLDEN-} ]] || cp "$folder/$name.cs" "$SOURCE/tests/language/golden/"
	check "$name.cs is as recorded" diff -u "$SOURCE/tests/language/golden/$name.cs" "$folder/$name.cs"
done
check "a generic function's copy keeps its comments" grep -q "the zero value is the least" "$folder/package_test_info.cs"
check "the manifest counts the temporaries" equal "$(jq '.temporaries > 0 and .extra_gotos == 0' "$folder/heddle_manifest.json")" true

# compile OUTPUT TARGET FILE...
compile() {
	local root compilers frameworks
	root=$(dotnet_root)
	compilers=("$root"/sdk/10.*/Roslyn/bincore/csc.dll)
	frameworks=("$root"/packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0)
	dotnet "${compilers[-1]}" -shared -nologo -noconfig -nostdlib "-out:$1" "-target:$2" "${@:3}" \
		"-r:$WORK/out/lib/Heddle.Runtime.dll" -r:"${frameworks[-1]}"/System.{Runtime,Console,Linq,Collections,Memory}.dll
}
cp -R "$WORK/out/lib" "$WORK/loading"
cp "$SOURCE/runtime-cs/host.runtimeconfig.json" "$WORK/loading/load.runtimeconfig.json"
assemblies=("$WORK"/loading/*.dll)
compile "$WORK/loading/constructs.dll" library -unsafe "${assemblies[@]/#/-r:}" "$folder"/{control,declarations,functions,types,package_info}.cs
assemblies+=("$WORK/loading/constructs.dll")
compile "$WORK/loading/load.dll" exe "$SOURCE/tests/language/load.cs"
capture dotnet "$WORK/loading/load.dll" "${assemblies[@]}"
check "every type of the package and its imports loads" grep -qE '^[0-9]{4,} types loaded, 0 assemblies failed' "$OUTPUT"
echo 'public struct Huge { go.GoRow16<go.GoRow16<go.GoRow16<go.GoRow16<go.GoRow16<go.GoRow16<go.GoRow16<long>>>>>>> held; }' >huge.cs
compile "$WORK/loading/huge.dll" library -nowarn:169 huge.cs
capture dotnet "$WORK/loading/load.dll" "$WORK/loading/huge.dll"
check "a type that does not is reported" printed "1 assemblies failed"

cp "$SOURCE/runtime-cs/host.runtimeconfig.json" "$WORK/loading/caller.runtimeconfig.json"
compile "$WORK/loading/caller.dll" exe "${assemblies[@]/#/-r:}" "$SOURCE/tests/language/caller.cs"
capture dotnet "$WORK/loading/caller.dll"
check "C# calls it with its own strings, arrays, lambdas, streams, tokens and classes" diff - "$OUTPUT" <<'END'
1027
tea 2 TEA+MILK
4:2 3:1
bufio.Scanner: token too long
ab 3
from an iterator
<nil> context canceled
from a class
Broken is no class with the method go.error Close()
END
while IFS='|' read -r misuse statement; do
	echo "using go; using c = go.example_test_constructs_package; $statement" >misuse.cs
	capture compile "$WORK/loading/misuse.dll" exe "${assemblies[@]/#/-r:}" misuse.cs
	check "$misuse does not compile" grep -qE 'error CS(1503|1929|0122|0117)' "$OUTPUT"
done <<'END'
a slice of another type|c.Tally(GoSlice.Of<long>(1), word => word);
a map of another type|c.Total(GoNil.nil, default(GoMap<GoString, bool>));
a function of another type|c.Tally(GoNil.nil, new System.Func<long, long>(n => n));
another type's method|Go.New<c.Book>().Stock(1);
another interface|c.Lines(default(c.Namer));
a call of an unexported function|c.squares();
END

line=$(grep -n 't.Log(' constructs_test.go | cut -d : -f 1)
check "a log gives Go's line" contains "$(log_of $package TestLogsItsLine cs)" "constructs_test.go:$line: cba"
sed -i 's|^\( *\)swapEnds(bytes);|\1// mine\n\1swapEnds(bytes);\n\1swapEnds(bytes);\n|; 1a // and mine\n' "$folder/constructs_test.cs"
batch --out "$WORK/out" .
check "also after a hand edit adds lines" contains "$(log_of $package TestLogsItsLine cs)" "constructs_test.go:$line: "
check "which did run" not contains "$(log_of $package TestLogsItsLine cs)" ": cba"

copy_fixture demo
sed -i 's/GoSlice<byte> data/GoSlice data/' checksum/sum_impl.cs
batch ./checksum
check "a companion with an untyped signature is named, with the one to use" \
	printed "sum.go:6: the companion of sum has the untyped signature of an earlier heddle; write public static partial uint sum(GoSlice<byte> data)"
check "and blocks its package" equal "$STATUS $(status_of example.test/demo/checksum)" "1 conversion-blocked"

mkdir "$WORK/generic" && cd "$WORK/generic" && printf 'module example.test/generic\n\ngo 1.26\n' >go.mod
cat >generic.go <<'END'
package generic

import "time"

type Set[T comparable] map[T]bool

func (s Set[T]) Has(member T) bool { return s[member] }

// Twice doubles.
func Twice[T ~int | ~int64 | ~string](value T) T { return value + value }

var Pause time.Duration
END
instantiate() { heddle convert --no-tests --out "$WORK/out" --instantiate "$1" .; }
generic=example.test/generic
instantiate "$generic.Twice[int], $generic.Twice[time.Duration], $generic.Twice[string], $generic.Twice[ string ], $generic.Set[string],"
check "each instance gets a name that C# can tell apart" equal \
	"$STATUS $(grep -oP '^    public static \w+ \K\w+(?=\(.*=> GoShared)' "$WORK/out/$generic/package_info.cs" | xargs)" \
	"0 Twice_of_int Twice_of_time_Duration Twice Has Has"
while IFS='|' read -r list message; do
	instantiate "$list"
	check "--instantiate $list is refused" equal "$((STATUS > 0)) $(grep -cF -- "$message" "$OUTPUT")" "1 1"
done <<END
Twice[int]|wants an import path
example.test/other.Twice[int]|none of these packages
$generic.Twice[bool]|bool does not satisfy
$generic.Set[int],$generic.Set[int64]|the same C# type as Set[int]
END

mkdir "$WORK/tables" && cd "$WORK/tables" && printf 'module example.test/tables\n\ngo 1.26\n' >go.mod
cat >tables_test.go <<END
package tables

import "testing"

var (
	plain  = []byte{$(seq 0 19999 | awk '{ printf "%d, ", $1 % 251 }')}
	signed = [...]int32{$(seq -s , -10000 9999)}
	padded = [30000]uint16{$(seq -s , 0 19999)}
)

const text = "$(seq 0 19999 | awk '{ printf "\\x%02x", $1 % 251 }')"

func TestTables(t *testing.T) {
	if len(plain) != 20000 || cap(plain) != 20000 || len(signed) != 20000 || text != string(plain) || padded[20000] != 0 {
		t.Fatal("a table has the wrong length")
	}
	for i := range plain {
		if plain[i] != byte(i%251) || signed[i] != int32(i-10000) || padded[i] != uint16(i) {
			t.Fatal("wrong at", i)
		}
	}
}
END
batch --out "$WORK/out" .
check "long tables are packed, and hold what Go's do" equal \
	"$(status_of example.test/tables) $(grep -c Go.Unpacked "$WORK/out/example.test/tables/tables_test.cs")" "validated 4"
