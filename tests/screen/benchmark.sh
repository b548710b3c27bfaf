#!/usr/bin/env bash
# Times the explorer's answers to keys, as a terminal sees them. Each figure is set beside its peer from the same run.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
trap 'cd / && rm -rf "$WORK"' EXIT
set -e
copy_fixture explorer

# stream PACKAGES: each has 100 tests of 9 subtests, and one subtest in 45 fails.
stream() {
	awk -v packages="$1" 'function event(action, test, more) {
		printf "{\"Action\":\"%s\",\"Package\":\"example.test/p%04d\"%s%s}\n", action, p, test ? ",\"Test\":\"" test "\"" : "", more
	}
	BEGIN {
		for (p = 0; p < packages; p++) {
			for (t = 0; t < 100; t++) {
				event("run", "Test" t)
				for (s = 0; s < 9; s++) {
					name = "Test" t "/case" s
					fails = t % 5 == 0 && s == 4
					event("run", name)
					if (fails)
						event("output", name, ",\"Output\":\"    a_test.go:9: wrong in " name "\\n\"")
					event(fails ? "fail" : "pass", name)
				}
				event(t % 5 == 0 ? "fail" : "pass", "Test" t)
			}
			event("fail")
		}
	}'
}

# measure NAME COLUMNSxROWS ARGUMENTS <SCRIPT: keeps the script's figures under a name
measure() {
	rm -rf "$XDG_STATE_HOME"
	"$BUILD/tests/screen/screen-driver" "$2" "$HEDDLE" "${@:3}" >"$WORK/$1" || { cat "$WORK/$1" && false; }
}

# figure NAME LABEL [FIELD]
figure() { awk -v label="$2" -v field="${3:-2}" '$1 == label { print $field }' "$WORK/$1"; }

# row TITLE SMALL LARGE
row() { awk -v title="$1" -v a="$2" -v b="$3" 'BEGIN { printf "%-46s %10d %10d %7.2f\n", title, a, b, b / a }'; }
# keys TITLE SMALL LARGE LABEL
keys() {
	row "$1: median wait" "$(figure "$2" "$4")" "$(figure "$3" "$4")"
	row "$1: CPU time" "$(figure "$2" "$4" 4)" "$(figure "$3" "$4" 4)"
}
heading() { printf '\n%-46s %10s %10s %7s\n' "$1" "$2" "$3" ratio; }

for packages in 1 1000; do
	stream "$packages" >stream.json
	measure "tree$packages" 120x40 open stream.json <<'END'
see wrong in Test0/case4
time-keys move j ^›.*case5 k ^›.*case4
time-keys failure n wrong.in.Test5/ N wrong.in.Test0/
press h
see ^›.*Test0
time-keys fold h ^›.*▸ l ^›.*▾
press g + G
see ^ (\d+)/\1\s
time-keys page PageUp p\d+.Test9[0-8] PageDown p\d+.Test99/case8
idle idle
END
done
heading "microseconds for a key" "1k tests" "1M tests"
keys "move the cursor" tree1 tree1000 move
keys "next and previous failure" tree1 tree1000 failure
keys "fold and unfold" tree1 tree1000 fold
keys "turn a page, all unfolded" tree1 tree1000 page
echo "CPU time in five idle seconds: $(figure tree1000 idle) microseconds"

FLOOD_MB=10 measure flood10 120x40 --side go --start --run TestFloods ./gated <<'END'
see Ran \d+ test
click TestFloods
see flood flood
time-keys help ? Keys q flood.flood
memory memory
END
FLOOD_MB=1000 measure flood1000 120x40 --side go --start --run TestFloods ./gated <<'END'
click TestFloods
see flood flood
time-keys help ? Keys q flood.flood
gone Ran \d+ test
see following
see Ran \d+ test
press Tab G
see the flood is over
memory memory
END
heading "a test's log" "10 MB, done" "1 GB, live"
row "median wait, in microseconds" "$(figure flood10 help)" "$(figure flood1000 help)"
row "longest wait, in microseconds" "$(figure flood10 help 3)" "$(figure flood1000 help 3)"
row "peak memory in KiB" "$(figure flood10 memory)" "$(figure flood1000 memory)"

copy_fixture stepper
for steps in 100 100000; do
	STEPS=$steps batch --side go --weave --run TestManySteps ./sized
	measure "trace$steps" 120x40 open "$RESULTS" <<'END'
see the end, on purpose
press G k
see at step \d*[13579] of
time-keys step k at.step.\d*[02468].of j at.step.\d*[13579].of
END
done
heading "microseconds for a key" "100 steps" "100k steps"
keys "step in a trace" trace100 trace100000 step
