package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchunit"
)

const confidence = 0.95

// Runs holds one side's results, as lines of Go's benchmark format.
type Runs struct {
	Lines    []string `json:"lines"`
	Previous []string `json:"previous"`
}

// An Estimate sums up the samples of one run.
type Estimate struct {
	Samples int     `json:"samples"`
	Median  float64 `json:"median"`
	Text    string  `json:"text"`
	Spread  string  `json:"spread,omitempty"`

	sample *benchmath.Sample
}

// A Side is the latest estimate beside the one before it.
type Side struct {
	*Estimate
	Previous *Estimate `json:"previous,omitempty"`
	Change   string    `json:"change,omitempty"`
	Worse    bool      `json:"worse,omitempty"`
}

// A Figure is one unit of one benchmark.
type Figure struct {
	Benchmark string `json:"benchmark"`
	Unit      string `json:"unit"`
	Go        *Side  `json:"go,omitempty"`
	CSharp    *Side  `json:"cs,omitempty"`
	Ratio     string `json:"ratio,omitempty"`
}

type key struct{ benchmark, unit string }

type samples struct {
	order  []key
	values map[key][]float64
}

func read(lines []string) samples {
	s := samples{values: map[key][]float64{}}
	for reader := benchfmt.NewReader(strings.NewReader(strings.Join(lines, "\n")), ""); reader.Scan(); {
		result, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		for _, value := range result.Values {
			// JSON has no way to write these, and they have no median.
			if math.IsNaN(value.Value) || math.IsInf(value.Value, 0) {
				continue
			}
			k := key{"Benchmark" + result.Name.String(), value.Unit}
			if s.values[k] == nil {
				s.order = append(s.order, k)
			}
			s.values[k] = append(s.values[k], value.Value)
		}
	}
	return s
}

func (s samples) estimate(k key) *Estimate {
	if s.values[k] == nil {
		return nil
	}
	sample := benchmath.NewSample(s.values[k], &benchmath.DefaultThresholds)
	summary := benchmath.AssumeNothing.Summary(sample, confidence)
	e := &Estimate{Samples: len(sample.Values), Median: summary.Center, sample: sample}
	e.Text = benchunit.Scale(e.Median, benchunit.ClassOf(k.unit))
	if spread := summary.PctRangeString(); strings.HasSuffix(spread, "%") {
		e.Spread = spread
	}
	return e
}

func sideOf(k key, now, previous samples) *Side {
	side := &Side{Estimate: now.estimate(k), Previous: previous.estimate(k)}
	if side.Estimate == nil {
		return nil
	}
	if before := side.Previous; before != nil {
		side.Change = benchmath.AssumeNothing.Compare(before.sample, side.sample).FormatDelta(before.Median, side.Median)
		better := benchfmt.UnitMetadataMap{}.GetBetter(k.unit)
		side.Worse = side.Change != "~" && better*cmp.Compare(side.Median, before.Median) < 0
	}
	return side
}

func ratio(goSide, csSide *Side) string {
	if goSide == nil || csSide == nil || goSide.Median == 0 {
		return ""
	}
	text := fmt.Sprintf("%.2fx", csSide.Median/goSide.Median)
	if c := benchmath.AssumeNothing.Compare(goSide.sample, csSide.sample); c.P > c.Alpha {
		return "~" + text
	}
	return text
}

// Statistics judges as benchstat does: by medians, their 95% intervals, and Mann and Whitney's U test.
func Statistics(goRuns, csRuns Runs) []Figure {
	goNow, goBefore := read(goRuns.Lines), read(goRuns.Previous)
	csNow, csBefore := read(csRuns.Lines), read(csRuns.Previous)
	var figures []Figure
	seen := map[key]bool{}
	for _, k := range slices.Concat(goNow.order, csNow.order) {
		if seen[k] {
			continue
		}
		seen[k] = true
		goSide, csSide := sideOf(k, goNow, goBefore), sideOf(k, csNow, csBefore)
		figures = append(figures, Figure{k.benchmark, k.unit, goSide, csSide, ratio(goSide, csSide)})
	}
	return figures
}
