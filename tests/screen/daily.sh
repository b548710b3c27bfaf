#!/usr/bin/env bash
# What a Go developer would otherwise leave for: options, failure rates, causes and delve.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture daily

mkdir -p "$XDG_CONFIG_HOME/heddle"
printf '[options]\nside = go\n' >"$XDG_CONFIG_HOME/heddle/config"
explore 100x30 --start ./options <<'END'
see Ran 4 tests.*: 0 failures
see ^ \d+/\d+ +Go *$
see TestShort +✓ pass +\d+ms *$
never-wrote C#
press c
copied --side go
ok the config file makes Go the only side, and the tree has no C# column

press O j Space
see ^› short +yes
see \A.* short *\n
see options .*stale
press R
see TestShort +○ skip
gone stale
ok the panel switches short, which makes the results stale until they are run again

press Space j j j Enter
type slow
press Enter
see TestSlow
press j Enter
type -name 'two words'
press Enter R
see Ran 5 tests
see ✗ TestName
press q n
see name is "two words"
press c
copied ^heddle --batch --tags slow --side go --run '\^TestName\$' \S+ -- -name 'two words'$
ok it sets tags and the tests' own flags, and the command follows

press O G Enter Ctrl-U Enter k k Enter Ctrl-U
type many
press Enter
see count takes a whole number from 1 up, not "many"
press Enter Ctrl-U 6 Enter R
see TestEveryThird failed 2 of 6\s+runs
see TestEveryThird .*failed 2/6
press q
click TestEveryThird
see Go failure rate: 2 of 6 runs \(33.3%\)
ok a count gives a failure rate

press O j j Space
see \A.* cover +count 6
press c
copied --cover
press g Space
see ^› race +yes
press c
copied --race
press X
see --race cannot be used with --weave
ok cover and race are switched too, and what does not go together is refused
END

explore 100x30 --side both ./options <<'END'
see Go +C# *$
press b
see C# *$
ok --side overrules the config file
END
explore 100x30 ./options <<'END'
see R runs everything
press b
see Runs now use both sides
see Go +C# *$
press c
copied ^heddle --batch example
press b
gone C#
ok b goes from Go alone to a comparison, and back
END
batch --run TestShort ./options
check "--batch does not read the config file" equal "$(verdict example.test/daily/options TestShort cs)" pass

export ROUNDS=$WORK/rounds
explore 100x30 ./faults <<'END'
click TestFourthRound
press u
see Failed in round 4: 1 failure.*TestFourthRound failed 1 of 4 runs
press u
see TestFourthRound +.*failed 2/8
ok repeating gives a failure rate, which goes on counting

press R
see Ran 6 tests
press C
see 1 cause of failure
see ✗ +2 +the sum is too small
ok failures from one line are one cause, whatever they say

sh echo 'var broken int = ""' >>faults/faults_test.go
press q R
see : 1 failure
see \A heddle +\d+ tests *(?!.*✗)
press C
see 1 cause of failure
see ✗ +1 +cannot use ""
ok a build error is one error
END
sed -i '$d' faults/faults_test.go

drive 100x30 env XDG_DATA_HOME="$WORK/none" GOBIN="$WORK/none" PATH="$(go env GOROOT)/bin" "$HEDDLE" ./faults <<'END'
click TestFourthRound
press D
see Debugging needs delve. To get it: *\n go install github.com/go-delve/delve/cmd/dlv@latest
ok without delve, D says how to get it
END

if ! command -v dlv >/dev/null && [[ ! -x ${XDG_DATA_HOME:-$HOME/.local/share}/heddle/toolchain/bin/dlv ]]; then
	skip "delve" "contrib/bootstrap --dev installs it"
	exit
fi
mkdir "$WORK/tmp"
TMPDIR=$WORK/tmp explore 100x40 --start --run TestSums ./faults <<'END'
see ^›.*small_\\"x
press D
see => +\d+:\s+t.Error\(problem\)(?s).*\(dlv\) *$
type print got
press Enter
see ^-3 *$
press Ctrl-C
type q
press Enter
see ^›.*small_\\"x
sh test -z "$(ls "$WORK/tmp" | grep heddle-debug)"
ok D stops a failing subtest at its failing line, and comes back

click right
press D
see => +\d+:\s+got := row.a \+ row.b(?s).*\(dlv\) *$
type print row.name
press Enter
see ^"right" *$
type q
press Enter
see ^›.*right
ok one that passes is stopped at its start

press s j j j D
see => +\d+:\s+t.Run\(row.name(?s).*\(dlv\) *$
type q
press Enter
see Go faults_test.go
ok from the source view, it stops at the line that the cursor was moved to

sh echo 'var broken int = ""' >>faults/faults_test.go
press q D
see cannot use ""(?s).*Press Enter to go back
press Enter
see could not be debugged
see faults .*stale
ok a build error stays on the screen until it has been read
END
