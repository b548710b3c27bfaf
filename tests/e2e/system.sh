#!/usr/bin/env bash
# Converted code and the operating system: processes, sockets and timers, and what happens when a resource runs out.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

copy_fixture system
module=example.test/system

batch ./platform
check "processes, signals, sockets, mappings and timers behave as in Go" equal "$(status_of $module/platform)" validated

batch ./children --skip TestExpectsFailureThroughShell
check "what a child with an emptied environment lacks blocks the package" equal "$(status_of $module/children)" infrastructure-blocked
check "a child's --json is its own" equal "$(verdict $module/children TestOwnJSONFlag cs)" pass
check "a shell can start the program" equal "$(verdict $module/children TestThroughShell cs)" pass
batch ./children --run TestExpectsFailureThroughShell
check "and what that child lacks blocks the package too" equal "$(status_of $module/children)" infrastructure-blocked
batch ./children --run TestOwnJSONFlag -- -test.fullpath
check "-test.fullpath gives the folder in a log" contains "$(log_of $module/children TestOwnJSONFlag cs)" "/children/children_test.go:41: "

batch --side cs --parallel 2 ./overflow ./goroutines ./memory

# fails_with PACKAGE TEST CAUSE
fails_with() {
	equal "$(verdict "$module/$1" "$2" cs)" fail &&
		contains "$(test_field "$module/$1" "$2" .cs.reason)" "fatal error: $3" &&
		not contains "$(log_of "$module/$1" "$2" cs)" recovered &&
		equal "$(verdict "$module/$1" TestBefore cs)" pass
}

check "a stack overflow fails the subtest that recursed" fails_with overflow TestRecursion/deep "stack overflow"
check "and only interrupts a parallel test" equal "$(verdict $module/overflow TestBystander cs)" interrupted
check "too many goroutines fail the test that started them" fails_with goroutines TestCrowd "too many goroutines"
check "a full heap fails the test that filled it" fails_with memory TestHoard "out of memory"

copy_fixture unix
mkdir sys && cp -R "$(go env GOROOT)/src/cmd/vendor/golang.org/x/sys/unix" sys && chmod -R u+w sys
printf 'module golang.org/x/sys\n\ngo 1.26\n' >sys/go.mod
batch .
check "the calls of golang.org/x/sys/unix behave as in Go" equal "$(status_of example.test/unix)" validated

# The compiler server that is running cannot see a cache that is mounted only in another namespace.
# shellcheck disable=SC2016 # the inner shell expands them
compiles_in_private_mount() {
	copy_fixture settings && batch --side cs ./flags && mkdir "$WORK/private" &&
		printf 'package flags\n\nfunc Unique() string { return "%s" }\n' "$WORK" >flags/unique.go &&
		unshare -m sh -c 'mount --bind "$XDG_CACHE_HOME" "$1" && XDG_CACHE_HOME=$1 "$0" --batch --side cs ./flags' "$HEDDLE" "$WORK/private"
}
if unshare -m true 2>/dev/null; then
	check "a compiler server that cannot see our files gives way to csc" compiles_in_private_mount
fi
