#!/usr/bin/env bash
# Includes point one way, and only platform/ and the sandbox use what only Linux has.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
cd "$SOURCE" || exit

# Lowest first. A file may include from its own folder and those before it.
order=(platform base measure model events weave process cache logs backend run results report pack
	ui/term ui/tree ui/logs ui/source ui/app ui/runs ui/actions ui/stepper ui/views ui cli)
mapfile -t files < <(find src ui -name '*.[ch]' ! -path 'src/go/*' | sort)

# Reads FILE:#include "HEADER" lines.
out_of_order() {
	awk -F '[:"]' -v order="${order[*]}" '
		function layer(path, parts, count) {
			sub(/^src\//, "", path)
			count = split(path, parts, "/")
			return parts[1] == "ui" && count > 2 ? "ui/" parts[2] : parts[1]
		}
		BEGIN { for (i = split(order, names, " "); i > 0; i--) rank[names[i]] = i }
		!(layer($1) in rank) { print $1 " is in a folder that has no place in the order"; next }
		rank[layer($3)] > rank[layer($1)] { print $1 " includes " $3; next }
		$3 ~ /^backend\/.*\// && index($1, "src/" substr($3, 1, match($3, /[^\/]*$/) - 1)) != 1 {
			print $1 " reaches into " $3
		}'
}
check "includes point down, and not into a back end" equal "$(grep -H '^#include "' "${files[@]}" | out_of_order)" ""
check "an include that points up would be found" \
	equal "$(printf '%s\n' 'src/model/a.c:#include "run/b.h"' 'src/run/a.c:#include "backend/go2cs/b.h"' | out_of_order | wc -l)" 2

linux_only='memfd_create|prctl|"/proc|SO_PEERCRED|fallocate|inotify|unshare\(|_COARSE|<linux/'
check "only platform/ and the sandbox use what only Linux has" \
	equal "$(grep -lE "$linux_only" "${files[@]}" | grep -vE '^src/(platform|process/sandbox)/')" ""
