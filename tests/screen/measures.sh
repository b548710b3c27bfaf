#!/usr/bin/env bash
# Coverage and benchmarks: the column, the marks in the source, and their two views.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture measure
export GOMAXPROCS=2 COST=100
editor_does 'echo "// more" >>stack/stack.go'

explore 100x40 --side go --coverprofile "$WORK/c.out" ./stack ./cover <<'END'
see R runs everything
gone Go .* cover$
press j v
see Nothing is measured here yet
press R
see Ran \d+ tests
see Go .* cover *$
see measure/ .* 63.6% *$
see cover .* 66.7% *$
see stack .* 62.5% *$
ok the tree gains a column for packages and folders

press / s t a c k $ Enter
see › .*stack
press v
see The package's tests reached: 62.5% of statements, 4 of 5 exported functions
see › +0.0% +peek.go +0 of 1
see not reached: Stack.Peek
see 4 - +return s.items
press j j
see › +71.4% +stack.go +5 of 7
ok v lists the files, and the exported functions that nothing reached

see ^ +8 \+ +s.items = append
see ^ +12 \+ +if len
see ^ +13 +// Nothing tests this
see ^› ?14 - +panic
styled red func \(hidden
press ]
see ^› ?26 - +func \(hidden\)
press ]
see No more gaps
press [ Enter
see stack.go:14 +The package's tests reached 71.4%
see ^› ?14 - +panic
press ]
see stack.go:26
ok lines are marked as reached or not, here and in the source view, and ] goes to the next gap

press q v Esc
press / T e s t D i s t Enter
see › .*TestDistance
press r
see TestDistance .* 12.5% *$
see stack .* 62.5% *$
press v
see TestDistance reached: 12.5% of statements, 2 of 5 exported functions
press j j
see ^› ?8 - +s.items = append
see ^ +20 \+ +func Distance
ok a test that ran alone has coverage of its own, and the package keeps its figure

press e
see stale
gone 20 \+ +func Distance
ok an edit takes the marks away
press Q
exits 0
END
check "quitting writes the profile" grep -q 'stack/peek.go' "$WORK/c.out"

explore 110x24 --side go -benchtime 1x ./speed <<'END'
see R runs everything
press B
see Benchmarks
see BenchmarkSteps *$
press j r
see BenchmarkSteps-2 +sec/op +101.0n *$
see Go +101.0n of 1 sample *$
gone BenchmarkSizes/
press Enter
see BenchmarkSteps-2 +sec/op +103.5n ±2% +~
see of 6 samples; previous run 101.0n of 1: no clear change
press k r
see BenchmarkSizes/size-2048-2 +sec/op +2.048µ
see BenchmarkSizes/size-2048-2 +widgets/op +3.000
ok B lists the benchmarks, runs them, and gives six samples a spread
press j Enter
see BenchmarkSteps-2 +sec/op +103.5n ±2%
press B
gone Benchmarks
press Q
exits 0
END

COST=200 drive 110x24 "$HEDDLE" --side go -benchtime 1x ./speed <<'END'
see These are the last run's results
press B
see BenchmarkSteps-2 +sec/op +103.5n ±2%
press j Enter
see BenchmarkSteps-2 +sec/op +203.5n ±1% +\+96.62%
styled red (?<=of 6: )\+96.62%
ok figures outlast the explorer, and a slower run stands out
END

explore 120x24 -benchtime 1x ./speed <<'END'
see R runs everything
press B j Enter
see Go +change +C# +change +C#/Go
see BenchmarkSteps-2 +sec/op +103.5n ±2% +103.5n ±2% +~1.00x
see C# +103.5n ±2% of 6 samples
ok with both sides, C# stands beside Go
END
