#!/usr/bin/env bash
# Go beside C#: verdicts, aligned logs, source, companions and waivers.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture explorer
echo "// $WORK" >>twins/twins.go # so that there is something to convert
# The first time it leaves the draft unfinished.
# shellcheck disable=SC2016
editor_does 'test -e "$WORK/edited" && sed -i "s/^class: *$/class: go-toolchain/; s/^reason: *$/reason: a trial/" "$2"
touch "$WORK/edited"'

explore 140x40 --out "$WORK/out" ./twins <<'END'
see R runs everything
press R
see (convert|compile) \d+/\d+
see Ran 3 tests
see ≠ TestAnswer +✓ pass .* ✗ fail
see ✗ TestBothFail +✗ fail .* ✗ fail
styled magenta ≠ TestAnswer
styled red ✗ TestBothFail
press 2
gone TestBothFail
ok a disagreement stands out from a failure on both sides

see 3 lines differ
see ^≠ twins_test.go:12: only Go says this +│ *$
see ^  twins_test.go:14: after .*│  twins_test.go:14: after
see ^≠ twins_test.go:15: the answer is 42 today +│≠ twins_test.go:15: the answer is 41 today
styled bold 41 today
styled plain today *$
ok logs are aligned with the differing words marked, but for times, paths and addresses

press Tab ] ]
see │› twins_test.go:20: answer\(\) = 41
see shared line 39 +│.*shared line 39
press |
gone shared line 39 +│
press |
ok the two logs scroll together, from one difference to the next

press q s
see Go twins_test.go:20 +│ C# twins_test.cs:\d+
see ^›20 +t.Errorf.*│›\d+ .*Errorf
press k k k
see ^›17 +t.Log.*│›\d+ +t.Log\(
ok the failing Go line stands beside the C# that it became

press Enter
see │›6 .*=> 41
press q q Tab g
see calls hand-written C#: answer at twins_impl.cs:6
press Enter
see ^›5 func answer
see │›6 .*=> 41
ok a difference leads to the companion that the test called

press q q a
see No waiver was added: .*class
sh test ! -e twins/heddle.waivers
press a
see Ran 1 test
sh grep -q '^signature: answer() = 41' twins/heddle.waivers
press 4
see ≈ TestAnswer +✓ pass .* ≈ fail
press j Tab g
see waived: TestAnswer \(go-toolchain\) a trial
ok a waiver is drafted from the failure, and added only when complete

press q 0 b
see Go only
press b
see C# only
press c
copied --side cs
press W
see watching
sh sed -i 's/=> 41/=> nonsense/' twins/twins_impl.cs
see build-failed
see cs-build: twins_impl.cs:6: .*nonsense
ok one side runs alone, a saved .cs file reruns it, and its compiler error is shown in place
END

drive 100x24 "$HEDDLE" --side go --out "$WORK/out" ./twins <<'END'
see the last run's results
see ^ \d+/\d+ +Go *$
see ✓ TestAnswer +✓ pass +\d+ms *$
ok with Go alone, only Go's results come back
END
