#!/usr/bin/env bash
# The explorer on a go2cs tree: its projects, both logs, its position maps, and one subtest again.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture go2cs
export TOOL_CALLS=$WORK/calls REPLAY=$WORK/replay REPLAY_STATUS=1 DOTNET_ROOT=$PWD/replaying
PATH=$PWD/tools:$PATH
cd module || exit
sed -i "s|>1.23.1<|>$(sed -n '1s/^go//p' "$(go env GOROOT)/VERSION")<|" ../tree/src/version.props
heddle convert --go2cs ../tree ./shapes

event() {
	jq -cn --arg test "$1" --arg action "$2" --arg output "${3-}" \
		'{package: "example.test/port/shapes", $test, $action, elapsed: 0, $output, source: null, line: null}'
}
{
	event TestArea run
	event TestArea/side+1 run
	event TestArea/side+1 pass
	event TestArea/side+2 run
	event TestArea/side+2 fail "panic: overflow
   at Port.Shapes.Area() in $WORK/go2cs/tree/src/core/example.test/port/shapes/shapes.cs:line 7"
	event TestArea fail
	event TestPlatform run
	event TestPlatform pass
	event "" fail
} >"$REPLAY.host.jsonl"

BUILD_GATE=$WORK/gate explore 140x40 --go2cs ../tree <<'END'
see R runs everything
press R
see shapes .*✓ pass.*compile
see ● .*build example.test/port/shapes with dotnet
sh touch "$WORK/gate"
ok once Go has run, the progress line names the build that is waited for

see Ran 5 tests
press n
see side\+2 +✓ pass .* ✗ fail
see panic: overflow
ok a tree's test projects are found and run

press s
see Go shapes.go:6 +│ C# shapes.cs:7
see ^›6 +return width \* height.*│›7 +return width \* height;
ok the position map leads from a C# frame to its Go line

press q r
see Ran [12] test
sh tail -n 1 "$TOOL_CALLS" | grep -qF -- '-run=^TestArea$/^side\+2$'
ok one subtest is run again
END
