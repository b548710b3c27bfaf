#!/usr/bin/env bash
# The converted folder: deterministic, never stale, and never written over a hand edit.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture gate
package=example.test/gate/subject
out=$WORK/out
folder=$out/$package

run() {
	rm -f "$RESULTS"
	heddle run --out "$out" --json "$RESULTS" "$@" ./subject
}
refused() { exited 1 && printed "$1" && equal "$(package_field $package .cs.verdict)" not-run; }
stamps() { find "$out" -type f -printf '%p %i %C@\n' | sort; }

# check_stale FILE MESSAGE
check_stale() {
	cp "$1" "$WORK/saved"
	echo >>"$1"
	run
	check "run refuses, and says: $2" refused "$2"
	cp "$WORK/saved" "$1"
}

run
check "run refuses when nothing is converted" refused "nothing has been converted"

printf 'namespace go;\n' >subject/extra_impl.cs
cp -R . "$WORK/another place"
heddle convert --out "$out" ./subject
check "convert succeeds" exited 0
check "it writes the layout of the specification" ls "$folder"/{subject,subject_test,package_info,package_test_info,go2cs_test_host}.cs \
	"$folder"/example.test.gate.subject{,.tests}.csproj "$folder"/testdata/input.txt "$out"/lib/Heddle.Runtime.dll
check "and nothing into the source tree" diff -r . "$WORK/another place"
check "no file names a folder of this machine" not grep -rlF -e "$WORK" -e "$SOURCE" -e "$XDG_CACHE_HOME" -e "$(go env GOROOT)" "$out"
before=$(stamps)
heddle convert --out "$out" ./subject
check "converting again touches no file" equal "$(stamps)" "$before"
(cd "$WORK/another place/subject" && XDG_CACHE_HOME=$WORK/empty DOTNET_ROOT='' heddle convert --no-tests --out "$WORK/production" ../helper)
heddle convert --no-tests --out "$WORK/production2" ./helper
check "another folder and an empty cache give the same bytes" diff -r "$WORK/production" "$WORK/production2"
heddle convert --no-tests --out "$WORK/production" ./subject
check "--no-tests writes no test code" equal "$(find "$WORK/production/$package" -name '*test*.cs' -o -name '*.tests.csproj')" ""

run
check "run validates what convert wrote" equal "$STATUS $(status_of $package)" "0 validated"
check_stale subject/subject.go "source subject.go changed"
check_stale subject/subject_test.go "source subject_test.go changed"
check_stale subject/testdata/input.txt "fixture testdata/input.txt changed"
check_stale subject/extra_impl.cs "companion extra_impl.cs changed"
check_stale helper/helper.go "dependency example.test/gate/helper changed"
run --tags other
check "run refuses another option" refused "option --tags changed"
mkdir -p "$WORK/later/libexec" && cp "$HEDDLE" "$WORK/later" && cp -P "$BUILD"/libexec/{heddle-go,heddle-sandbox,data} "$WORK/later/libexec"
echo >>"$WORK/later/libexec/heddle-go"
HEDDLE=$WORK/later/heddle run
check "run refuses another converter" refused "converter changed"

sed -i s/4217/4218/ "$folder/subject.cs"
run
check "a hand edit fails its test in C# only" equal "$(verdict $package TestSource go) $(verdict $package TestSource cs)" "pass fail"
sed -i 's/4218/4217/; $a// mine' "$folder/subject.cs"
batch --out "$out" ./subject
check "a harmless hand edit passes, but is not validated" equal "$(status_of $package)" passing
check "and is kept" grep -q mine "$folder/subject.cs"
printf '\nfunc Later() {}\n' >>subject/subject.go
batch --out "$out" ./subject
check "a hand edit is not overwritten when its source changes" refused "--force"
check "so it is still there" grep -q mine "$folder/subject.cs"
batch --out "$out" --force ./subject
check "--force converts again" equal "$(status_of $package)" validated
check "and keeps a backup" grep -q mine "$folder/subject.cs.backup"

echo 'namespace go;' >"$folder/own_impl.cs"
rm subject/spare.go subject/extra_impl.cs
heddle convert --out "$out" --force ./subject
check "the output of a deleted source is removed" test ! -e "$folder/spare.cs" -a ! -e "$folder/extra_impl.cs"
check "a companion in the converted folder stays" test -e "$folder/own_impl.cs"

echo 'not C#' >>"$folder/subject.cs"
run
check "C# that does not compile is conversion-blocked" equal "$(status_of $package)" conversion-blocked
check "and the error names the file" contains "$(package_field $package '.diagnostics[] | select(.category == "cs-build") | .file')" "$folder/subject.cs"
