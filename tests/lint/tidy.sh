#!/usr/bin/env bash
# clang-tidy on every C file.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
cd "$SOURCE" || exit

read -r -a flags < <(pkg-config --cflags libuv libcjson nettle libxml-2.0 libpcre2-8 libzip ncursesw vterm | sed 's/-I/-isystem /g')
flags+=(-std=c11 -D_GNU_SOURCE -Isrc -I. -DPKGDATADIR='""' -DPKGLIBEXECDIR='""' -DPACKAGE_VERSION='""' -DPACKAGE_STRING='""')
# The analyzer's default budget for each function would take most of the time that all checks have.
flags+=(-Xclang -analyzer-config -Xclang max-nodes=20000)

# A process for each file: the analyzer's va_list checker carries state from one to the next, and then misreports at random.
tidy() { for file; do clang-tidy --quiet "$file" -- "${flags[@]}"; done 2>&1 | grep -A 3 -E '(error|warning):'; }

for folder in ${TIDY_FOLDERS:-src/* ui tests}; do
	mapfile -t files < <(find "$folder" -name '*.c')
	((${#files[@]} == 0)) || check "clang-tidy $folder" equal "$(tidy "${files[@]}")" ""
done
