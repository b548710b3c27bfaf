#!/usr/bin/env bash
# The stepper, on schedules that weave really finds and runs.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture stepper

explore 120x44 --side go ./models <<'END'
see R runs everything
press X
see Ran 5 tests
see ✗ TestLostUpdate +assertion
see ✗ TestDeadlock +deadlock
press n
see Enter step through
press Enter
see Go ✗ assertion +models_test.go:29: a deposit was lost
see g0 model root +g1 func1.1 +g2 func1.1 *\n +models_test.go:25 +models_test.go:26
see ^› ?\d+✗ read balance = 1 *\n +models_test.go:29: a deposit was lost
see ^›28 +if balance != 2
ok X searches, and Enter opens the failing schedule with its legend, source and logs

press w
see ^› ?\d+ .*write balance = 1
see ^›22 +balance = old \+ 1
see mu +held by g[12]
see g0 waits +wait wg
press A
see ◆balance 0 → 1
press A
see ^› ?\d+ .*read balance = 0
press a
see ◆balance 0 → 1
press g j
see at step 2 of
press n
see g[12] runs +lock mu
press f
see ^› ?\d+✗ read balance = 1
ok the lost update can be walked: the write that a read saw, other accesses, switches, the failure

press w A A k
see ^› ?\d+ .*lock mu
press i
see What if step \d+ were *\n› g[12] lock mu
press Enter
see New seed w\d
see Go ✓ pass
press G
see balance 2
press y
copied ^w\d\.\S+$
press c
copied ^heddle --batch --replay w\d\S+ .*--run '\^TestLostUpdate\$'
ok a what-if runs the test down another branch, and gives a new seed

press S
see every schedule from here passes
press g S
see Go ✗ assertion
press q q
ok the search goes on from a step

press P
see Go ✗ assertion .* Go ✓ pass
see They first differ at step \d+
see ^› ?\d+≠.*│ +\d+≠
press g d
see ^› ?\d+≠
press q q
ok a failing schedule stands beside the nearest passing one, at their first difference

press n Enter
see g0 waits for g1 +lock right +models_test.go:45
see g1 waits for g0 +lock left +models_test.go:40
see left +held by g0
see right +held by g1
press q
ok a deadlock shows its wait cycle

press n Enter
see race: step \d+ +g1 write ready = true
see race: step \d+ +g0 read ready
press q
ok a race shows its two accesses

press n Enter
see clock 60s
see work +\[7\] +channel
press i
see ^› g0 select .*: .*<-work
press Enter
see Go ✓ pass
press q q
ok the state has channel buffers and the clock, and a what-if takes another select case

press n Enter
see \+\d+ more
see g40 .*\n.*models_test.go:77
press z
see ^ +g0 .* g1 
press l l l
see ^ +g3 .* g4 
press q
ok the lanes of many goroutines fold and scroll

click TestLostUpdate
press l j
see ^› +seed w\d
press Enter
see Go ✗ assertion +models_test.go:29
ok a recorded seed is listed under its test, and replays
END

batch --side go --weave --run TestLostUpdate ./models
seed=$(test_field example.test/stepper/models TestLostUpdate .go.weave.seed)

explore 80x24 open "$RESULTS" <<'END'
see Go ✗ assertion
see ^›28 +if balance != 2
ok a results file opens on its trace
END

explore 80x24 --side go --replay "$seed" --run TestLostUpdate ./models <<'END'
see ✗ read balance = 1
ok --replay opens on the seed's trace
END

sed -i 's/balance = old + 1/balance = old + 1 + balance*0/' models/models_test.go
explore 100x30 --side go ./models <<END
click TestLostUpdate
type $(printf '\033[200~%s\033[201~' "$seed")
see Seed: w\d
press Enter
see diverged +the seed no longer fits the code after step \d+
see read balance = 0
ok a pasted seed that no longer fits opens as far as it goes, and says so
END

explore 100x24 --side go --weave --start --run TestManySchedules ./sized <<'END'
click TestManySchedules
see weave: searching, \d+ schedules, \d+ a second, (dpor|pct|random)
press x
see Cancelled
ok a search is shown while it runs
END

explore 100x24 --side go --weave-schedules 2 --start --run TestManySchedules ./sized <<'END'
see passing
click TestManySchedules
see TestManySchedules.*sampled
ok a sampled search says so
END

explore 120x30 --weave --start --out "$WORK/out" ./twins <<'END'
see ≠ TestRelay
see Enter step through
press Enter
see C# ✗ assertion
press b
see Go ✓ pass .* C# ✗ assertion
see ^. ?\d+≠ .*relay = 42.*│. ?\d+≠ .*relay = 41
ok one seed's Go and C# traces stand side by side, at the step where a wrong companion shows
END

cp -R "$SOURCE/fixtures/weave-ordinary/janitor" .
explore 120x30 --side go ./janitor <<'END'
see R runs everything
press X
see None has a model; V explores ordinary tests
press V
see weave: 1 exhausted, 0 sampled, 0 not explored, 1 failed
see ✗ TestBuggy +new assertion
ok V explores ordinary tests, and the run ends with its counts
END

if ! command -v dlv >/dev/null && [[ ! -x ${XDG_DATA_HOME:-$HOME/.local/share}/heddle/toolchain/bin/dlv ]]; then
	skip "delve" "contrib/bootstrap --dev installs it"
	exit
fi
explore 120x44 --side go --weave --start --run 'TestLostUpdate|TestDeadlock' ./models <<'END'
see Ran 2 tests
click TestLostUpdate
press Enter
see Go ✗ assertion
press w
see ^› ?\d+ .*write balance = 1
press D
see => +22:\s+balance = old \+ 1(?s).*\(dlv\) *$
type print old * 100 + balance
press Enter
see ^1 *$
type q
press Enter
see ^› ?\d+ .*write balance = 1
ok D stops in delve just before the current step, in the test's own frame

press q
click TestDeadlock
press Enter
see Go ✗ deadlock
press D
see => +\d+:\s+(left|right).Lock\(\)(?s).*\(dlv\) *$
ok and at a deadlock, in a goroutine that is stuck
END
