package ldflags_test

import (
	"fmt"
	"strings"
	"testing"

	"heddle/ldflags"
)

func TestParse(t *testing.T) {
	for flags, want := range map[string]string{
		`-s -X a.b=1 -X=a/c.d=x=y --X a.b=2`:        `[{ map[a.b:2 a/c.d:x=y]}]`,
		`-X 'a.b=one two' -X "a.c='" -X a.d='x'`:    `[{ map[a.b:one two a.c:' a.d:'x']}]`,
		`-extldflags '-X a.b=1'`:                    `[{ map[]}]`,
		`-X a.b=1;-w`:                               `[{ map[]}]`,
		`-X a.b=1;`:                                 `[{ map[]}]`,
		`./p=-X a.b=1;all=-X a.c=2;./q/...=-X a.b=`: `[{ map[a.c:2]} {./q/... map[a.b:]}]`,
		`-X 'a.b=1`:                                 `is not closed`,
		`-X a=1`:                                    `takes importpath.name=value`,
		`-X`:                                        `takes importpath.name=value`,
		`word`:                                      `neither flags nor`,
	} {
		if got := fmt.Sprint(ldflags.Parse(strings.Split(flags, ";"))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", flags, got, want)
		}
	}
}
