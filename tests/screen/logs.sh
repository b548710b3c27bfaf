#!/usr/bin/env bash
# The log pane, and the way from a log to the source and the editor.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
mkdir "$WORK/a folder" && cp -R "$SOURCE/fixtures/explorer/." "$WORK/a folder" && cd "$WORK/a folder" || exit
# shellcheck disable=SC2016
editor_does 'echo "editing $1 ${2##*/}"; read -r answer; echo "$answer" >"$WORK/answer"'

explore 80x24 --side go --start ./faulty ./crashing <<'END'
see Ran 8 tests
press /
type TestNoisy
press Enter Enter
gone ✗ TestNoisy
styled green green plain
styled plain plain
see ^  100% done *$
see ^  still here
never-wrote stolen|\e\[5b|\e\[\?1049l
ok a log fills the screen with its colours, and its escapes do not reach the terminal

see ^  wide.* tail
press w
gone tail
press > > > > > > >
see tail
press w
see ^  wide.*\n  wide
ok long lines wrap, or scroll sideways

press /
type row 1.5
press Enter
see ^› row 105
press n
see ^› row 115
press N N
see No more matches
press G
see ^› row 200
press g
wheel row 3
gone 100% done
ok a log can be searched and scrolled

press y
copied \Agreen plain\n(?s).*row 200\n\z
press S Enter
see Saved the Go log as TestNoisy-go.log
sh grep -q '^row 200$' TestNoisy-go.log
press S Enter
see cannot save TestNoisy-go.log: File exists
ok a log can be copied and saved, but not over a file

press q / Ctrl-U
type TestWrong
press Enter s
see ✗ got 3, want 4
see ^›12 +t.Errorf
ok s goes to the line that failed, not to one that only logged

press j e
see editing \+13 faulty_test.go
type typed in the editor
press Enter
see ^›13 }
sh grep -q 'typed in the editor' "$WORK/answer"
ok e lends the terminal to the editor at the line, and comes back

press q
click faulty_test.go:11
see ^›11 +t.Log
ok a click on a file:line goes there

press q q / Ctrl-U
type TestPanics
press Enter s
see ^›11 +return values\[3\]
press q Enter /
type crashing_test.go:15
press Enter Enter
see ^›15 +t.Log\(explode
ok a panic leads to its own frame, and Enter to any other, through a path with a space
END
