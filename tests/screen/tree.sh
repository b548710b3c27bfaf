#!/usr/bin/env bash
# The tree: folding, filtering, failures, causes, the mouse, and the last run's results.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture explorer

explore 100x40 --side go <<'END'
wrote looking for tests
see ▾ · text/ +4 tests *\n +▸ · lines +1 test
ok the first frame comes before the packages, which stand in folders

press R
see Ran 25 tests in .*: 7 failures
see ✓ words +passing +✓6 +✓ pass +\d+ms
see ✗ twins +failing +✓2 ✗1 +✗ fail
see 25 tests +✓ 10 pass +✗ 9 fail +○ 6 skip
styled red ✗ twins
styled green ✓ words
ok verdicts, times, counts and statuses have symbols and colours

press n
see ^›.*TestDialToo
press n
see ^›.*TestPanics
press n
see ^›.*TestWrong
press n n
see ^› +✗ 80 
press N N N N N
see ^›.*TestBothFail
ok n and N go round the failures themselves, not their parents or victims

press - /
type DEEP|(?i)deep
see ▾ ✓ TestCount.*\n +▾ ✓ nested.*\n› +✓ deep
gone TestSkipped|faulty
type (
see missing closing parenthesis
see ^› +✓ deep
press Backspace Enter
gone missing closing
press Esc
see TestSkipped
see ^› +✓ deep
ok a filter works as it is typed, and a bad pattern keeps the view

press h
see ^› +▾ ✓ nested
press Left
gone ✓ deep
press l Down
see ^› +✓ deep
press - g +
see two_\(words\)
press -
gone TestCount
ok rows fold and unfold with arrows and vi keys

press 1
see only failing
see TestNeverStarts
gone words|TestAnswer
press 3
see only excluded
see words +passing
press G
see excluded: words_windows_test.go:1 is platform-excluded
press 0 -
ok the tree can show only what fails or is excluded

press C
see ^› ▸ ✗ +3 +port 22 refused the connection +2 packages
see ✗ +1 .*panic: runtime error: index out of range
press Enter j j Enter
see ^› +✗ 80 
ok one cause in several packages is one row, which leads to its tests

press -
gone TestDial
click ▸(?= ✓ words)
click TestSkipped
see not today
wheel TestSkipped
see ^›.*twins
ok the mouse unfolds, selects and scrolls

press ?
see R +run everything
press G
see ≠ +Go and C# disagree
press q
see TestSkipped
press q
exits 0
restored
ok help lists the keys, and q goes back and then quits
END

drive 100x40 "$HEDDLE" --side go <<'END'
see These are the last run's results
see ^›.*TestDialToo
see port 22 refused
gone stale
ok the last run's results come back, at the first failure
END

sed -i 's/len(strings.Fields(text))/len(strings.Split(text, " "))/' text/words/words.go
sed -i 's/t.Error("wrong/t.Log("wrong/' twins/twins_test.go
drive 100x40 "$HEDDLE" --side go <<'END'
see text/ +stale
see lines +passing stale
see words +passing stale
see faulty +failing +✗
ok results are marked stale when their sources or dependencies have changed

press R
see 2 newly failing, 1 newly fixed
press 5
see ✗ empty +new
see ✓ TestBothFail +fixed
gone TestWrong
ok a run is compared with the one before
END

cp "$SOURCE/fixtures/explorer/text/words/words.go" text/words/
explore 100x40 --side go --start --json "$RESULTS" ./text/... <<'END'
see Ran 8 tests in .*: 0 failures
sh echo '// changed' >>text/lines/lines_test.go
press Q
exits 0
END
check "--json saves the explorer's results" equal "$(status_of example.test/explorer/text/words)" passing
check "but no good status for sources that changed after their run" \
	equal "$(status_of example.test/explorer/text/lines)" conversion-blocked

cat >timed.json <<'END'
{"Action":"run","Package":"p","Test":"TestQuick"}
{"Action":"pass","Package":"p","Test":"TestQuick","Elapsed":0.01}
{"Action":"run","Package":"p","Test":"TestSlow"}
{"Action":"pass","Package":"p","Test":"TestSlow","Elapsed":65}
{"Action":"pass","Package":"p","Elapsed":66}
END
explore 80x24 open timed.json <<'END'
see TestQuick.*10ms *\n.*TestSlow.*1m05s
see C#: not run
press T
see TestSlow.*\n.*TestQuick
ok a saved stream opens, and sorts by time
END

jq -n '{verdict: "pass"} as $pass | {format: 1, environment: {}, packages: [{package: "p", status: "failing", go: $pass, cs: $pass,
	tests: [{name: "TestTop", go: $pass, cs: $pass}, {name: "TestTop/shy", go: $pass, cs: {verdict: "skip"}}]}]}' >skipped.json
explore 80x24 open skipped.json <<'END'
see ^› +≠ shy
press g n
see ^› +≠ shy
ok n finds a subtest that only C# skips, under a parent that passes
END
