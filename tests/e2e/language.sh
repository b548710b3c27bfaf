#!/usr/bin/env bash
# The converter on whole programs: a fixed sample of Go's own, read in place, and ours for what those leave out.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

goroot_tests=$(go env GOROOT)/test
copy_fixture programs
for program in aliases defers order names types; do
	go run "$program.go" 2>"$program.out"
done
cp order.go misprints.go
echo "something else" >misprints.out

sample=()
if [[ -d $goroot_tests ]]; then
	mapfile -t sample < <("$SOURCE/tests/language/programs" --import-free | awk -v dir="$goroot_tests" 'NR % 6 == 0 { print dir "/" $0 }')
	check "the sample has programs" test "${#sample[@]}" -ge 80
else
	skip "Go's own programs" "this Go has no test folder"
fi

# Programs this short would never reach the optimising JIT, which the other tests seldom do either.
TIERED=0 capture "$SOURCE/tests/language/run" "$WORK/built" aliases.go defers.go order.go names.go types.go panics.go misprints.go "${sample[@]}"
check "a variable and a pointer to it are one to the optimiser" printed "ok aliases.go"
check "operands are evaluated in the order of Go's compiler" printed "ok order.go"
check "any Go name is a valid and distinct C# name" printed "ok names.go"
check "deferred calls run last first, whether or not there is a panic" printed "ok defers.go"
check "types that C# cannot name or load as they are still work" printed "ok types.go"
check "a program that panics fails" printed "FAIL panics.go: status 2: panic: runtime error: index out of range [3] with length 0"
check "a program that prints something else fails" printed "FAIL misprints.go: wrong output"
for program in "${sample[@]}"; do
	check "GOROOT/test/${program#"$goroot_tests"/}" grep -qxF "ok $program" "$OUTPUT"
done

capture "$SOURCE/tests/language/run" "$WORK/built" nilcall.go
check "a statement that starts by reading a new variable has its own line in a stack" \
	grep -q "nilcall.go:8" "$WORK/built/output/programs.nilcall"

mkdir "$WORK/greet" && cd "$WORK/greet" || exit
printf 'module greet\n\ngo 1.20\n' >go.mod
cat >main.go <<'GO'
package main

var version = "none"

func main() {
	defer func() { println(version, recover() == nil) }()
	panic(nil)
}
GO
heddle convert --out port -ldflags "-X main.version=1.2" .
capture dotnet port/lib/greet.dll
check "a converted command runs, with its -X values and the GODEBUG defaults of its go.mod" equal "$(cat "$OUTPUT")" "1.2 true"
sed -i 's/version.V, /"edited", /' port/greet/main.cs
capture dotnet run --project port/greet/greet.csproj -p:Optimize=false --disable-build-servers
check "and dotnet runs its project, as edited and unoptimised for a debugger" printed "edited true"
printf 'package main\n\nimport "testing"\n\nfunc TestVersion(t *testing.T) {\n\tif version != "none" {\n\t\tt.Fail()\n\t}\n}\n' >main_test.go
batch -ldflags "-X main.version=1.2" .
check "under test, as in Go, it is not the package main of -X" exited 0

capture "$SOURCE/tests/language/differential" "$WORK/built" 1 2
check "generated programs print what they print in Go" printed "2 programs of 150 cases: 0 differ"

# shellcheck disable=SC2016 # the backquotes are Markdown's
{
	echo '| Other | 1 | fixedbugs/one |' >before.md
	echo '| `a` | 1 | validated | 2/2 |' >>before.md
	echo '| `b` |  | failing | 1/2 |' >>before.md
	sed 's|1 . fixedbugs/one|2 \| fixedbugs/one two|; s/validated/failing/' before.md >after.md
}
capture "$SOURCE/tests/language/regressions" language before.md after.md
check "a sweep fails if it loses a program" equal "$STATUS $(head -n 1 "$OUTPUT")" "1 lost: two"
capture "$SOURCE/tests/language/regressions" library before.md after.md
check "or a validated package" equal "$STATUS $(head -n 1 "$OUTPUT")" "1 lost: a"
for table in language library; do
	check "but not if it gains one, in the $table table" "$SOURCE/tests/language/regressions" $table after.md before.md
done
