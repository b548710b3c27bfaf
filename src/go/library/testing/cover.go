//go:build heddle

package testing

// Converted tests are never built for coverage, so these answer as Go's do without -cover.

type CoverBlock struct {
	Line0 uint32
	Col0  uint16
	Line1 uint32
	Col1  uint16
	Stmts uint16
}

type Cover struct {
	Mode            string
	Counters        map[string][]uint32
	Blocks          map[string][]CoverBlock
	CoveredPackages string
}

func CoverMode() string { return "" }

func Coverage() float64 { return 0 }

func RegisterCover(Cover) {}
