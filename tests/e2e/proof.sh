#!/usr/bin/env bash
# A waiver covers no test that was cut short, and no test passes on a bound in place of an allocation count.
# Both sides are linked with the same values.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture proof
module=example.test/proof

is() { equal "$(status_of "$module/$1")" "$2"; }
waived() { equal "$(test_field $module/ends "$1" .waived)" "$2"; }

batch ./ends ./noted
check "a test goes on after a Fatal about an allocation count" contains "$(log_of $module/ends TestWaivedFatalAfterCount cs)" "the rest ran"
check "and can then be waived" waived TestWaivedFatalAfterCount true
check "so can one that Fatal ends at its last statement" waived TestWaivedFatalAtTheEnd true
check "an allocation test does not pass on a bound" equal "$(verdict $module/ends TestWaivedAtLeast cs)" unsupported
check "reading a count does not end a goroutine" contains "$(log_of $module/ends TestFaultOnAnotherGoroutine cs)" "a wrong answer"
for test in FaultOnAnotherGoroutine FaultAfterFatal FatalInTheMiddle FatalEndsItsHelperOnly FatalInALoop SkipInTheMiddle \
	SilentFailure FailureWhereGoLogs ParentStops; do
	check "no waiver covers $test" waived Test$test false
done
check "the console says where a test was stopped" grep -qE "TestFatalInTheMiddle was stopped before its end by FailNow at ends_test.go:[0-9]+" "$OUTPUT"
check "a count that is only noted needs no waiver" is noted validated

batch --side cs --run WaivedError ./ends
check "a waiver applies to C# alone too" is ends passing
batch --side cs --failfast --run WaivedError ./ends
check "a waived failure that stops a -failfast run is no pass" equal "$STATUS $(status_of $module/ends)" "1 failing"

USE_COUNT=yes TEXT=x batch ./noted ./calls
check "a count that is used, wherever it was kept, is unsupported" equal "$(verdict $module/noted TestCountIsOnlyNoted cs)" unsupported
check "an unsupported test has its place" equal "$(test_field $module/noted TestCountIsOnlyNoted '"\(.cs.file):\(.cs.line)"')" noted_test.go:29
check "and its stack" contains "$(log_of $module/calls TestSize cs)" "$module/calls/calls_test.go:9"
check "a stub says that it ended the goroutine" equal "$(test_field $module/calls TestSize .cs.stopped_by)" "what is unsupported"

logged() { log_of $module/linked TestValues "$1" | sed 's/.*: //'; }
both_log() { equal "$(logged go) $(logged cs) $(status_of $module/linked)" "$1 $1 validated"; }
build=$module/linked/build
GOFLAGS=-ldflags=-X=$module/linked.version=1.2.3 batch ./linked
check "-X in GOFLAGS reaches C#" both_log "1.2.3|commit none|||computed"
GOFLAGS=-ldflags=-X=$module/linked.version=1.2.3 batch ./linked \
	-ldflags "./linked=-X $build.Commit=abc -X '$build.Author=A B' -X $build.Computed=no" -ldflags "./calls=-w"
check "a variable that Go links with another value blocks" printed "sets $module/linked.version for other packages only"
batch ./linked -ldflags "./linked=-X $build.Commit=abc -X '$build.Author=A B' -X $build.Computed=no"
check "-X sets a dependency's constant and empty variables, and no computed one" both_log "dev|commit abc||A B|computed"
