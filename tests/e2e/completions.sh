#!/usr/bin/env bash
# The completions for bash and zsh offer what the program takes.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=contrib/completions/heddle
source "$SOURCE/contrib/completions/heddle"

in_bash() {
	COMP_WORDS=("$HEDDLE" "$@")
	COMP_CWORD=$#
	_heddle "$HEDDLE" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	echo "${COMPREPLY[*]}"
}

# Types the words and a tab into a real zsh, which then hands the completed line to a file.
in_zsh() {
	rm -f line
	# shellcheck disable=SC2016 # zsh expands them
	TERM=dumb PATH=$BUILD:$PATH timeout 60 zsh -fc '
		zmodload zsh/zpty && zpty shell zsh -fi
		zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD"
		zpty -w shell "keep() { print -r -- \$BUFFER >line; exit }; zle -N keep; bindkey ! keep; print rea\"\"dy"
		zpty -r shell seen "*ready*"
		zpty -wn shell "heddle $2"$'"'\t!'"'
		zpty -r shell >/dev/null' zsh "$SOURCE/contrib/completions" "$*"
	sed 's/^heddle //; s/ $//' line
}

check "bash completes a command" equal "$(in_bash doc)" doctor
check "bash completes the options of a command" equal "$(in_bash convert --no)" --no-tests
check "and not those of another" equal "$(in_bash convert --jun)" ""
check "bash completes a side" equal "$(in_bash --side b)" both
check "zsh completes a command" equal "$(in_zsh doc)" doctor
check "zsh completes the options of a command" equal "$(in_zsh convert --no)" "convert --no-tests"
check "zsh completes a side" equal "$(in_zsh --side b)" "--side both"
