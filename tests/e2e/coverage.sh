#!/usr/bin/env bash
# Coverage: the figures and the profile are go test's, over packages, retries and shards.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture measure
M=example.test/measure

# A profile with each block once. go repeats those that several packages cover.
joined() {
	awk 'NR == 1 { print; mode = $2; next } { sum[$1 " " $2] += $3 }
		END { for (block in sum) print block, (mode == "set" && sum[block] ? 1 : sum[block]) }' "$1" | sort
}
same_profile() { [[ $(wc -l <"$1") -gt 1 ]] && diff <(sort "$1") <(joined "$2"); }
percentages() { sed -nE "s|.*($M/[a-z]+).*coverage: ([0-9.]+%).*|\1 \2|p" "$1" | sort; }
same_percentages() { [[ -n $(percentages "$1") ]] && diff <(percentages "$OUTPUT") <(percentages "$1"); }

packages=(./cover ./coverretry ./leaf ./stack ./untested)
go test -coverprofile="$WORK/go.out" "${packages[@]}" >"$WORK/go.txt"
batch --side go -coverprofile=c.out --markdown "$WORK/page.md" "${packages[@]}"
check "the profile is go's, with the packages that have no tests" same_profile c.out "$WORK/go.out"
check "each package's percentage is go's" same_percentages "$WORK/go.txt"
total=$(go tool cover -func=c.out | awk 'END { print $3 }')
check "the total is that of go tool cover" printed "total coverage: $total of statements"
check "Markdown has the total" \
	contains "$(tr -d '\n' <"$WORK/page.md")" "reached $total of statements (9 of 15).| Package"
# shellcheck disable=SC2016 # the backquotes are Markdown's
check "Markdown names what was not reached" grep -qF '4 of 5 exported functions | `Stack.Peek` |' "$WORK/page.md"
check "exported functions are those that another package can name" \
	equal "$(package_field $M/stack '[.coverage.functions[] | "\(.name)=\(.reached)"] | join(" ")')" \
	"Stack.Peek=false Stack.Push=true Stack.Pop=true Distance=true Nothing=true"

mkdir "$WORK/profiles"
GOFLAGS=-coverprofile=again.out batch --side go -outputdir "$WORK/profiles" "${packages[@]}"
check "GOFLAGS asks for it too, and -outputdir says where" cmp c.out "$WORK/profiles/again.out"

for shard in 1 2; do
	heddle --batch --side go --coverprofile "$WORK/$shard.out" --shard $shard/2 --json "$WORK/$shard.json" "${packages[@]}"
done
heddle report --coverprofile "$WORK/merged.out" "$WORK"/[12].json
check "shards merge" exited 0
check "a shard has a part of the profile" not cmp -s c.out "$WORK/1.out"
check "and the merged profile is the whole" cmp c.out "$WORK/merged.out"

packages=(./cover ./stack ./untested)
go test -covermode=count -coverpkg=./... -coverprofile="$WORK/go.out" "${packages[@]}" >"$WORK/go.txt"
batch --side go -covermode=count -coverpkg=./... -coverprofile=c.out "${packages[@]}"
check "-coverpkg adds up the counts, with a package that no test links" same_profile c.out "$WORK/go.out"
check "its percentages are go's" same_percentages "$WORK/go.txt"
check "and a package's own is beside them" printed "in -coverpkg, 62.5% of its own"
check "heddle's flags for go leave no word in a log" not grep -q WORK= "$RESULTS"

MARK=$WORK/mark batch --side go --retry 1 -coverprofile=c.out ./coverretry
check "a test is retried" equal "$(test_field $M/coverretry TestB .go.flaky)" true
check "and the retry adds to the profile" equal "$(grep -c ' 1 1$' c.out)" 2

CRASH_ONCE=$WORK/crashed batch --side go -cover ./crash
check "a crash leaves no figure, and says so" printed "coverage: not measured"
check "the total says so too" printed "with counts missing from 1 package"
CRASH_ONCE=$WORK/crashed-again batch --side go --retry 1 -cover ./crash
check "a retry after a crash gives a lower bound" printed "coverage: at least 50.0% of statements"

GOFLAGS=-cover batch --side go ./childcover
check "a program that a test builds has somewhere to write its counts" exited 0

batch --cover --coverprofile c.out ./stack ./swapped
check "validated says how much was reached" \
	grep -qE "^validated +$M/stack .*coverage: 62.5% of statements, 4 of 5 exported functions$" "$OUTPUT"
check "and what was not" printed "no test reached Stack.Peek"
check "the run without heddle's tags does not count" equal "$(grep -o 'swapped/.*go' c.out)" swapped/portable.go

heddle --batch --side go -coverprofile=stack/stack.go ./stack
check "a profile replaces no source" printed "which is not a coverage profile"
heddle --batch --side cs -coverprofile=c.out ./stack
check "C# alone has no profile" printed "--coverprofile measures the Go side"
batch --side go ./leaf
check "coverage is measured only when asked for" equal "$(package_field $M/leaf .coverage)" null
heddle report --coverprofile c.out "$RESULTS"
check "results without it make no profile" printed "the files hold no coverage"
check "and leave the earlier profile" grep -q portable.go c.out
