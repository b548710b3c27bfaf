#!/usr/bin/env bash
# Fuzzing from the explorer: its progress, stopping it, and the input that it finds.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture measure
# Another test of this fixture clears its corpus, and may be running.
sed -i 's|example.test/measure|example.test/screen|' go.mod

explore 120x30 --side go -parallel 1 -fuzzminimizetime 1x ./crasher <<'END'
see R runs everything
press Z
see Choose a fuzz target first
press / C a l m Enter
see › .*FuzzCalm
press Z
see run 0/1 .*FuzzCalm: [1-9]\d*s, execs: [1-9]
see fuzz: elapsed: .*new interesting
press Z
see Ran 1 test in .*: 0 failures
see ✓ FuzzCalm +.*✓ pass
ok Z fuzzes the target with live counts, and stops it with a pass

press Esc / B i g Enter
see › .*FuzzBig
press Z
see 1 failure
press n
see › .*✗ [0-9a-f]{16} .*✗ fail
see is too big
sh test -n "$(ls crasher/testdata/fuzz/FuzzBig)"
press r
gone Failing input written
see is too big
ok a failing input is kept, and is a subtest that runs again
END
