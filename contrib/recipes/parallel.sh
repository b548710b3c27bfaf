#!/usr/bin/env bash
# Runs the shards of one run under GNU parallel, and merges them.
#
#   parallel.sh SHARDS FOLDER [HEDDLE OPTIONS AND PACKAGES]
#
# FOLDER gets results.json, junit.xml and summary.md, and its earlier results balance the next run.
# To use other machines, set PARALLEL='--sshlogin a,b --workdir .'. Each needs heddle on its PATH
# and the same sources. A shard's results come back on its standard output.
set -euo pipefail

if (($# < 2)); then
	echo "usage: $0 SHARDS FOLDER [HEDDLE OPTIONS AND PACKAGES]" >&2
	exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p "$folder"
# A shard that is left from an earlier run must not stand in for one that fails to start.
rm -f "$folder"/shard-*.{json,out} "$folder"/{junit.xml,summary.md}
if [[ -f $folder/results.json ]]; then
	mv "$folder/results.json" "$folder/timings.json"
fi

options=() transfer=()
if [[ -f $folder/timings.json ]]; then
	options=(--timings "$folder/timings.json")
	[[ ${PARALLEL-} != *--sshlogin* ]] || transfer=(--basefile "$folder/timings.json")
fi

# The shards' exit statuses say less than the merge's, which knows if one is missing.
seq "$shards" | parallel --quote -I '{shard}' "${transfer[@]}" --results "$folder/shard-{shard}.out" \
	heddle --batch --shard "{shard}/$shards" --json - "${options[@]}" "$@" >/dev/null || true

for ((shard = 1; shard <= shards; shard++)); do
	[[ ! -s $folder/shard-$shard.out ]] || mv "$folder/shard-$shard.out" "$folder/shard-$shard.json"
done
rm -f "$folder"/shard-*.out*
heddle report --json "$folder/results.json" --junit "$folder/junit.xml" \
	--markdown "$folder/summary.md" "$folder"/shard-*.json
