#!/usr/bin/env bash
# Converted code and the operating system: processes, sockets and timers, and what happens when a resource runs out.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

copy_fixture system
module=example.test/system

batch ./platform
check "processes, signals, sockets, mappings and timers behave as in Go" equal "$(status_of $module/platform)" validated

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
