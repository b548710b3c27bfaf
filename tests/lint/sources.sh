#!/usr/bin/env bash
# Format and lint of the C, Go and shell, and the manual against the program.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
cd "$SOURCE" || exit

mapfile -t c_files < <(find src ui tests -name '*.[ch]')
check "clang-format" clang-format --dry-run --Werror "${c_files[@]}"

# fixtures/runner and fixtures/harness hold Go that is broken on purpose.
check "gofmt" equal "$(gofmt -l src/go fixtures tests 2>&1 | grep -v '^fixtures/harness/')" ""
check "go vet" env -C src/go go vet ./...
check "go vet of the language tools" env -C tests/language go vet ./...
check "go vet of the demo" env -C fixtures/demo go vet ./...
check "go test" env -C src/go go test ./...

mapfile -t scripts < <(grep -rlIE '^(#!.*[/ ](ba)?sh$|# shellcheck shell=)' .ci contrib runtime-cs tests --exclude='*.log')
check "shellcheck" shellcheck --external-sources "${scripts[@]}"

undocumented() {
	local command word
	for command in "" $("$HEDDLE" --help | sed -n '/^commands:/,/^$/ s/^  \([a-z]*\) .*/\1/p'); do
		# shellcheck disable=SC2086 # no command is no argument
		for word in $command $([[ $command == go || $command == search ]] || "$HEDDLE" $command --help | sed '/^as in go help/,$d' | grep -oE '^  --?[a-z][a-z0-9-]*'); do
			sed 's/\\-/-/g' doc/heddle.1 | grep -qE -- "^\.BI? (\"heddle )?$word([\" ]|$)" || echo "$word"
		done
	done | sort -u
}
check "the man page has every command and option" equal "$(undocumented)" ""
check "the man page formats without a warning" equal "$(groff -man -ww -z doc/heddle.1 2>&1)" ""

# doc/guarantees.md names a guard as `e2e/file.sh` "one check", "another".
lost_guards() {
	local word file
	# shellcheck disable=SC2016 # the backquotes are Markdown's
	grep -oE '`(e2e|unit)/[a-z_.]*`|"[^"]*"' doc/guarantees.md | while read -r word; do
		if [[ $word == \`* ]]; then file=tests/${word//\`/}; else grep -qF -- "${word//\"/}" "$file" || echo "$file $word"; fi
	done
}
check "each guard in doc/guarantees.md exists" equal "$(lost_guards)" ""
check "each fault of tests/faults can still be planted" equal "$(tests/faults/run --stale 2>&1)" ""
