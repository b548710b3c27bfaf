#!/usr/bin/env bash
# Sizes, locales, colours, the config file, job control, and every way out.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture explorer
batch --side go ./text/words ./faulty
ulimit -c 0

explore 80x24 open "$RESULTS" <<'END'
see ^›.*TestWrong
press G l
see ^(?=.*TestCount).{50}✓ pass.*\n(?=.*Test日本語).{47}✓ pass
see \A(.*\n){23} r run .*\? help +q quit *\n\z
ok at 80x24 wide characters keep the columns straight, over a line of hints

click Test日本語
resize 250x70
see \A.*\n.* Go .*│ Go ✓ pass.*\n.*│  words_test.go:\d+: 全角の文字
see \A(.*\n){69} r run
resize 20x5
see window is too
press j k Tab s q Tab
resize 80x24
see ^›.*Test日本語
ok the layout follows the window's size

resize 40x24
press /
type 一二三四五六七八九十一二三四五六七八九十終a
see …\S*十終a
ok text that is cut at its beginning keeps its end, also among wide characters
END

# Such a window cannot show that the file has been read, but heddle then closes it.
explore 20x5 open "$RESULTS" <<'END'
see window is too
sh while ls -l "/proc/$(pgrep -P $PPID -x heddle)/fd" | grep -qF results.json; do sleep 0.05; done
press Tab y
wrote \e\]52;
resize 80x24
see Copied the Go log
ok keys work in a window that has been too small from the start
END

explore 80x24 open "$RESULTS" <<END
see ^›.*TestWrong
type ?qG
see ^›.*words
never-wrote more below
ok keys that come together are answered with one frame

press g
see \A(.*\n){4}.*TestWrong.*\n.*TestNoisy
type $(printf '\033[<0;20;%s' 5M 5m 6M 6m)
see ^›.*TestNoisy
ok clicks that come together keep their order
END

editor_does true
LINES=12 COLUMNS=50 explore 80x24 open "$RESULTS" <<'END'
see ^›.*TestWrong
press e
wrote (?s)\e\[\?1049l.*\e\[\?1049h
press j
see \A(?=(.*\n){23} r run)(.*\n)*›.*TestNoisy
ok exported LINES and COLUMNS do not shrink the screen after the editor
END

drive 80x24 env PATH=/nowhere "$HEDDLE" open "$RESULTS" <<'END'
see ^›.*TestWrong
type eee
see cannot run sh
press q
exits 0
ok an editor that cannot start is reported, however often it is asked for
END

NO_COLOR=1 explore 80x24 open "$RESULTS" <<'END'
styled reverse ✗ TestWrong
press j
see green plain
never-wrote \e\[([0-9;]*;)?([349][0-7]|[34]8;[0-9;]*)m
ok NO_COLOR leaves symbols and attributes, also in logs
END

LC_ALL=C explore 80x24 open "$RESULTS" <<'END'
see ^> +X TestWrong +X fail
press G l
see \+ Test\?\?\? +\+ pass
never-wrote [^\x00-\x7f]
ok an ASCII locale gets only ASCII
END

explore 80x24 open "$RESULTS" <<'END'
styled plain got 3, want 4
never-wrote \e\[(37|97|40)m
ok text keeps the terminal's own colours, light or dark
END

mkdir -p "$XDG_CONFIG_HOME/heddle"
printf '[keys]\nnext = F5\n[colors]\nfail = blue\n[options]\nascii = yes\n' >"$XDG_CONFIG_HOME/heddle/config"
explore 80x24 open "$RESULTS" <<'END'
styled blue X TestNoisy
see F5 next failure
press n F5
see ^> +X TestNoisy
press ?
see F5 +next failure or match
ok the config file changes keys, colours and symbols, and the help follows
END
printf '[keys]\nnxet = F5\n' >"$XDG_CONFIG_HOME/heddle/config"
explore 200x24 open "$RESULTS" <<'END'
exits 2
see config:2: no action is named "nxet"
ok a mistake in the config file is named with its line
END
rm "$XDG_CONFIG_HOME/heddle/config"

RESULTS=$RESULTS PS1='ready> ' drive 80x24 sh -i <<'END'
see ready>
type "$HEDDLE" open "$RESULTS"
press Enter
see ^›.*TestWrong
press Ctrl-Z
see Stopped(?s).*ready>
resize 100x30
type fg
press Enter
see \A(.*\n){29} r run
press Down
see ^›.*TestNoisy
press q
gone TestNoisy
ok Ctrl-Z gives the shell its terminal, and fg takes it back at its new size
END

for name in TERM HUP INT SEGV ABRT; do
	number=$(kill -l "$name")
	explore 80x24 open "$RESULTS" <<END
see TestWrong
signal $number
exits $((128 + number))
restored
ok the terminal is restored after SIG$name
END
done

heddle ./faulty
check "with no terminal, it is a wrong call" exited 2
check "and it says to use --batch" printed "use --batch"

manual_names_every_action() {
	local name
	while read -r name; do
		grep -qF "| \`$name\` |" "$SOURCE/doc/explorer.md" "$SOURCE/doc/stepper.md" || { echo "$name" && return 1; }
	done < <(sed -n 's/^ACTION([A-Z_]*, "\([^"]*\)".*/\1/p' "$SOURCE/ui/term/actions.def")
}
check "the manual names every action" manual_names_every_action
