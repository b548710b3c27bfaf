#!/usr/bin/env bash
# Running from the explorer: selections, progress, repeating, cancelling, watching, a test's own terminal.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture explorer
export GATES=$WORK/gates
mkdir "$GATES"

explore 100x30 --side go ./text/... ./faulty <<'END'
see R runs everything
click · text/
press r
see Ran 8 tests
see · faulty
ok r runs a folder, and no more

press /
type two_
press Enter r
see Ran 1 test in
press c
see heddle --batch --side go --run '\^TestCount\$/\^two_
copied ^heddle --batch --side go --run '\^TestCount\$/\^two_\\\(words\\\)\$' example.test/explorer/text/words$
ok r runs one subtest, and c shows and copies the command for it

press Esc /
type TestWrong|TestLine
press Enter Space j j Space
see 2 marked
press r
see Ran 2 tests
press Esc Esc
gone marked
press /
type TestWrong|TestNoisy
see ✗ TestWrong.*\n +· TestNoisy
ok Space marks several tests for one run

press Esc f
see Ran 1 test in .*: 1 failure
ok f runs the failures
END

explore 100x30 --side go ./gated <<'END'
see R runs everything
click TestWaits
press r l
see slowest: TestWaits
see run 0/1
press l j
see ^› +● first +● running
see first gate, call 100
see following
gone second
sh touch "$GATES/first"
see ✓ first.*\n +● second
ok subtests join as they run, with progress and a log that is followed

press x
see Cancelled
see ! second +! interrupted
ok x cancels

click TestFlaky
press u
see round ([3-9]|\d\d)
sh touch "$GATES/flake"
see Failed in round
see this time it failed
ok u repeats a test until it fails

click TestAsks
press t
styled red Who is there\?
type quiet
press Enter
see Hello, quiet!
see ended with status 0
press t
see Who is there\? *$
press Ctrl-]
see ^›.*TestAsks
ok a test runs on a terminal that takes keys
END

explore 100x30 --side go --watch ./text/... ./faulty <<'END'
see watching
see Ran 13 tests
sh sed -i 's/return len/return 1 + len/' text/words/words.go
see Ran 8 tests
see ✗ lines +failing
ok a saved file reruns the packages that it affects, and no others

sh echo 'func broken() int { return "x" }' >>text/words/words.go
see words .*build-failed
press /
type words
press Enter
see go-build: words.go:10: cannot use "x"
press Tab /
type cannot use
press Enter Enter
see ^›10 func broken
ok a compiler error is shown in place, and Enter goes to its line
END

cp "$SOURCE/fixtures/explorer/text/words/words.go" text/words/
mkdir around
cat >around/around_test.go <<'END'
package around

import "testing"

func TestFailed(t *testing.T) { t.Error("an earlier failure") }

func TestParent(t *testing.T) {
	t.Run("innocent", func(t *testing.T) {})
	t.Error("only the parent fails")
}

func TestTable(t *testing.T) {
	t.Run("right", func(t *testing.T) {})
	t.Run("wrong", func(t *testing.T) { t.Fail() })
}

func TestChosen(t *testing.T) {}
END
explore 100x30 --side go --start ./around <<'END'
see Ran 7 tests in .*: 3 failures
click TestChosen
press r
see Ran 1 test in .*: 0 failures
press /
type innocent
press Enter r
see Ran 1 test in .*: 1 failure
ok a run of a subtest fails when its parent does

press / Ctrl-U
type right
press Enter r
see Ran 1 test in .*: 0 failures
see ▾ ✗ TestTable +✓1 ✗1
ok a run of one subtest does not clear its parent of another's failure

sh echo 'var broken int = ""' >>around/around_test.go
press Esc
click TestChosen
press u
see Failed in round 1: 1 failure
ok a test that cannot be built is a failure, also beside one that failed before
END

mkdir "$WORK/bin"
ln -s "$(go env GOROOT)/bin/go" "$WORK/bin/"
drive 80x24 env -u DOTNET_ROOT PATH="$WORK/bin" XDG_DATA_HOME="$WORK/none" "$HEDDLE" --start ./text/words <<'END'
see Ran 7 tests.*: 0 failures
see C#: no .NET
see C# cannot run: the .NET 10 SDK was not found
ok without .NET the Go tests run, and the C# column says why it is empty
END

rm "$GATES"/*
# shellcheck disable=SC2016
drive 80x24 sh -c 'go test -json -run TestWaits ./gated | "$HEDDLE" open -' <<'END'
see reading standard input
see ● TestWaits
press R
see once the results have been read
sh touch "$GATES/first" "$GATES/second"
see ✓ TestWaits
gone reading standard input
press j s
see ^›\d+ func TestWaits
press q r
see Ran 3 tests
ok open shows a live stream, finds its sources, and runs its tests again
END

batch --side go ./faulty
explore 80x24 open "$RESULTS" <<'END'
see ^›.*TestWrong
see got 3, want 4
ok open shows saved results, at the first failure
END

mkdir "$WORK/slow"
cat >"$WORK/slow/go" <<END
#!/bin/sh
until test "\$1" != list || test -e "$GATES/list"; do sleep 0.05; done
exec "$(command -v go)" "\$@"
END
chmod +x "$WORK/slow/go"
go test -json ./faulty >"$WORK/stream"
PATH=$WORK/slow:$PATH explore 80x24 open "$WORK/stream" <<'END'
see ^›.*TestWrong
press s
see asking go where the package is
press Ctrl-C j
see ^›.*TestNoisy
press k s g
sh touch "$GATES/list"
see Go faulty_test.go:1 
ok keys are answered while go looks for a saved package's folder, and those that need it wait in order
END

explore 80x24 open go.mod <<'END'
exits 2
restored
see heddle: .*go.mod
ok open names a file that holds no results
END

explore 80x24 ./nowhere <<'END'
exits 2
restored
see heddle: cannot find the package
ok an unknown package is reported after the terminal is given back
END
