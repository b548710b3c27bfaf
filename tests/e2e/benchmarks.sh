#!/usr/bin/env bash
# Benchmarks: figures that benchstat reads, and statistics that agree with its own.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture measure
M=example.test/measure
export GOMAXPROCS=2

GOWORK=off go -C "$SOURCE/src/go" build -o "$WORK/benchstat" golang.org/x/perf/cmd/benchstat
results_in() { grep -E '^Benchmark.*ns/op' "$1" | sort; }
statistic() {
	package_field $M/speed ".benchmarks.statistics[] | select(.benchmark == \"$1\" and .unit == \"sec/op\") | $2"
}
measure=(-bench . -count 6 -benchtime 1x)

COST=100 go test "${measure[@]}" ./speed >"$WORK/go.txt"
COST=100 batch --side go "${measure[@]}" ./speed
cp "$OUTPUT" "$WORK/old.txt"
check "every result is printed" equal "$(results_in "$OUTPUT" | wc -l)" 18
check "as go test prints it" diff <(results_in "$WORK/go.txt") <(results_in "$OUTPUT")
check "a first run has nothing before it" equal "$(statistic BenchmarkSteps-2 .go.previous)" null

batch --side go ./speed
check "a run without --bench has no figures" equal "$(package_field $M/speed .benchmarks)" null
COST=200 batch --side go "${measure[@]}" --markdown "$WORK/page.md" ./speed
cp "$OUTPUT" "$WORK/new.txt"
read -ra theirs < <("$WORK/benchstat" "$WORK"/{old,new}.txt | grep -m 1 '^Steps-2')
check "medians, spreads and the change are benchstat's" equal "${theirs[*]:1:7}" \
	"$(statistic BenchmarkSteps-2 '.go | "\(.previous.text) ± \(.previous.spread) \(.text) ± \(.spread) \(.change)"')"
check "slower is worse" equal "$(statistic BenchmarkSteps-2 '.go | "\(.change) \(.worse)"')" "+96.62% true"
check "the same is no change" equal "$(statistic BenchmarkSizes/size-2048-2 .go.change)" "~"
check "the console names the change" printed "BenchmarkSteps-2 sec/op: Go 203.5n ±1% (+96.62% on the previous run)"
check "and so does Markdown" grep -qF "203.5n ±1% (+96.62% on the previous run)" "$WORK/page.md"
heddle report "$RESULTS"
check "saved results give the same figures" diff <(results_in "$WORK/new.txt") <(results_in "$OUTPUT")

COST=200 batch --side go -bench Steps -benchtime 1x ./speed
check "one sample has no spread, and shows no change" \
	equal "$(statistic BenchmarkSteps-2 '.go | "\(.samples) \(.spread) \(.change)"')" "1 null ~"
COST=200 batch --side go -cover -bench Steps -benchtime 1x ./speed
check "another kind of build is not a previous run" equal "$(statistic BenchmarkSteps-2 .go.previous)" null

COST=100 batch "${measure[@]}" ./speed ./swapped
cp "$OUTPUT" "$WORK/both.txt"
check "benchstat sets the sides side by side" \
	grep -qE '^Sizes/size-2048-2 +2.048µ ± +0% +2.048µ ± +0% +~' <("$WORK/benchstat" -col side "$WORK/both.txt")
check "C# is compared with Go" equal "$(statistic BenchmarkSizes/size-2048-2 .ratio)" "~1.00x"
check "the run without heddle's tags gives no figures" \
	equal "$(package_field $M/swapped '.benchmarks | [.go, .cs | .lines | length] | join(" ")')" "6 6"

# Each notes when it begins and ends. Only if they take turns do the notes come in pairs.
for name in left right; do
	mkdir $name
	cat >$name/turn_test.go <<-END
		package $name
		import ("os"; "testing"; "time")
		func BenchmarkTurn(b *testing.B) {
			file, _ := os.OpenFile("$WORK/turns", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
			file.WriteString("(")
			time.Sleep(time.Second)
			file.WriteString(")")
		}
	END
done
batch --side go -j 4 -bench . -benchtime 1x ./left ./right
check "packages take turns" equal "$(cat "$WORK/turns")" "()()"
