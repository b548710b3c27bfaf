#!/usr/bin/env bash
# Odd names of tests, files and folders: they work, stay text, and choose no path.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
export MODULE="$WORK/größe (it's \$HOME)"
mkdir -p "$MODULE/odd" "$MODULE/helper" && cd "$MODULE" || exit
PATH=$BUILD:$PATH
printf 'module example.test/names\n\ngo 1.26\n' >go.mod
printf 'package helper\n\nfunc Explode() { panic("in the helper") }\n' >helper/helper.go
cat >"odd/my größe_test.go" <<'END'
package odd

import (
	"testing"

	"example.test/names/helper"
)

func TestOdd(t *testing.T) {
	t.Run("../it's;$(touch${IFS}owned)`touch${IFS}owned`日本", func(t *testing.T) {
		t.Attr("key", "\x1b[1G\x1b[Kforged")
		t.Error("the odd one ran")
	})
	t.Run("other", func(t *testing.T) { t.Log("the other one ran") })
}

func TestPanics(t *testing.T) { helper.Explode() }
END
# shellcheck disable=SC2016
editor_does 'printf "%s\n" "$@" >"$WORK/arguments"; exit 3'

explore 120x30 --side go --start <<'END'
see ^›.*it's;\$\(touch
see Go key: forged
ok an attribute cannot overwrite heddle's own notes

press e
see The editor ended with status 3
sh printf '+12\n%s\n' "$MODULE/odd/my größe_test.go" | cmp - "$WORK/arguments"
ok the editor gets the failing line of a file with spaces, quotes and a dollar in its path

press Tab S Enter
see Saved the Go log as TestOdd____it_s___touch__IFS_owned__touch__IFS_owned_日本-go.log
sh grep -q 'the odd one ran' TestOdd_*日本-go.log
ok a log is saved in this folder, under the letters of its test's name

press q c
copied ^heddle --batch
keep-copied command
sh sh command >ran 2>&1 || test $? = 1
sh grep -q 'the odd one ran' ran && ! grep -q 'in the helper' ran
press t
see the odd one ran
see ended with status 1
sh test -z "$(find "$WORK" -name owned)"
ok the copied command and the terminal run that test, and nothing that its name says

press q n s
see Go helper.go:3
ok a panic in another package of the module leads to that line
END

jq -cn '{Package: "p", Test: "TestA\u001b]0;stolen\u0007\u001b[201~\u009b2J\u202e"} as $test |
	($test + {Action: "run"}), ($test + {Action: "fail"}), {Package: "p", Action: "fail"}' >controls.json
explore 120x30 open controls.json <<'END'
see ^›.*TestA\?\]0;stolen\?\?\[201~\?2J\?
press c
copied \A[^\x00-\x1f\x7f-\x9f]*stolen[^\x00-\x1f\x7f-\x9f]*\z
press C
see 1 cause
never-wrote \e\]0;|\e\[201~|\x9b|\x{202e}
ok controls in a saved name reach neither the terminal nor the clipboard
END

echo '{"Action":"pass","Package":"--out=elsewhere"}' >option.json
explore 120x30 open option.json <<'END'
exits 2
see option.json: "--out=elsewhere" is not an import path
ok a saved package cannot pass for an option
END

jq -n '{format: 1, environment: {}, packages: [{package: "p", status: "failing", go: {verdict: "pass"}, cs: {verdict: "fail"},
	waivers: [{test: "TestA", class: "go-toolchain", file: "+!touch owned", line: 1}],
	tests: [{name: "TestA", go: {verdict: "pass"}, cs: {verdict: "fail"}}]}]}' >waiver.json
explore 120x30 open waiver.json <<'END'
see ^›.*TestA
press a
see \+!touch owned is not on this machine
ok a saved waiver cannot give the editor a command
END

jq -cn '{Package: "p", Test: "TestA"} as $test | ($test + {Action: "run"}),
	($test + {Action: "output", Output: "it is wrong\n"}), ($test + {Action: "fail"}), {Package: "p", Action: "fail"}' >plain.json
TMPDIR=$WORK/$'J\xf6rg\\E('
mkdir "$TMPDIR"
TMPDIR=$TMPDIR explore 80x24 open plain.json <<'END'
see ^›.*TestA
press C
see ✗ +1 +it is wrong
ok the name of the temporary folder may have any bytes
END
