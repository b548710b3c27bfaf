#!/usr/bin/env bash
# Which of its dependencies' lacks a package can reach, although no test does.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture proof
module=example.test/proof

is() { equal "$(status_of "$module/$1")" "$2"; }
notes_of() { package_field "$module/$1" '.diagnostics[] | "\(.category): \(.message)"' | tr -s ' \n' ' '; }

batch --markdown "$WORK/summary.md" ./calls ./avoids ./library
check "a dependency's stub that no test reaches blocks" is calls infrastructure-blocked
check "with the call path" printed "reached by calls.Size -> calls.measure -> toolkit.Fast -> toolkit.inAssembly"
check "a stub that the package cannot reach does not" is avoids validated
check "a lack of the standard library does not block" is library validated
check "but is in the results" contains "$(notes_of library)" "library-lack: syscall: a system call on all threads, such as Setuid reached by library.BecomeRoot -> syscall.Setuid"
check "on the console" printed "library-lack: syscall: a system call on all threads"
check "and in the Markdown" grep -q '^  reached by .library.BecomeRoot -> syscall.Setuid' "$WORK/summary.md"

# suggestion ASSEMBLY-CONSTRAINT OTHER-FILE prints the tags that are suggested to a package which imports such a one.
suggestion() {
	mkdir -p tagged/user && touch tagged/fast.s
	printf '//go:build %s\n\npackage tagged\n\nfunc Sum() int\n' "$1" >tagged/fast.go
	printf '//go:build !(%s)\n\npackage tagged\n\n%s\n' "$1" "$2" >tagged/plain.go
	printf 'package user\n\nimport "%s/tagged"\n\nvar Sum = tagged.Sum\n' $module >tagged/user/user.go
	heddle convert ./tagged/user
	printed "tagged.Sum has no Go body" && echo "tags:$(grep -o -- ' --tags [a-z0-9]*' "$OUTPUT" | sort -u | cut -c 8- | tr -d '\n')"
}
check "a tag that removes every missing function is named" equal \
	"$(suggestion 'linux && !wasm && !gccgo && !noasm && !appengine' 'func Sum() int { return 1 }')" "tags: appengine noasm"
check "not one that brings another" equal "$(suggestion '!noasm' 'func Sum() int')" "tags:"
printf 'package tagged\n\nfunc Other()\n' >tagged/other.go
check "nor one that leaves one" equal "$(suggestion '!noasm' 'func Sum() int { return 1 }')" "tags:"

# reaches DECLARATIONS: package avoids, with these added, is blocked by the stub.
reaches() {
	printf 'package avoids\nimport "%s/toolkit"\n%s\n' $module "$1" >avoids/more.go
	heddle convert ./avoids
	printed "toolkit.inAssembly"
}
check "a stub is reached through an interface" reaches 'func New() interface{ Sum() int } { return toolkit.NewDigest() }'
check "through a function value" reaches 'var Hook = toolkit.Fast'
check "through a promoted method" reaches 'type Wrapper struct{ toolkit.Digest }'
check "through reflection" reaches 'import "reflect"
func Call(name string) { reflect.ValueOf(toolkit.NewDigest()).MethodByName(name).Call(nil) }'
rm avoids/more.go
printf 'package toolkit\nvar ready = Fast()\n' >toolkit/start.go
heddle convert ./avoids
check "and by a dependency's initialiser" printed "avoids.init -> toolkit.init -> toolkit.ready -> toolkit.Fast"
cat >toolkit/toolkit_impl.cs <<'END'
namespace go;
public static partial class example_test_proof_toolkit_package
{
    public static partial long inAssembly() => 1;
}
END
batch ./calls
check "a companion in the dependency lifts the block" is calls validated
