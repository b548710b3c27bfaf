package shadow

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAtomicsAreRenamedInAResponseFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), `a "b" \n $c`)
	source := "package p\n\nimport \"sync/atomic\"\n\nvar _ = atomic.AddInt32\n"
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	for release, encode := range map[string]func(string) string{
		"go1.26": strings.NewReplacer(`\`, `\\`).Replace,
		"go1.27": func(word string) string {
			return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`).Replace(word) + `"`
		},
	} {
		t.Run(release, func(t *testing.T) {
			response := filepath.Join(t.TempDir(), "args")
			lines := "-o\n" + encode(dir+"/_pkg_.a") + "\n" + encode(dir+"/p.go") + "\n"
			if err := os.WriteFile(response, []byte(lines), 0o600); err != nil {
				t.Fatal(err)
			}
			arguments, err := CompilerArguments([]string{"@" + response})
			if err != nil || len(arguments) != 3 || arguments[1] != dir+"/_pkg_.a" {
				t.Fatalf("got %q, %v", arguments, err)
			}
			if text, _ := os.ReadFile(arguments[2]); !strings.Contains(string(text), "atomic.WeaveAddInt32") {
				t.Errorf("%s holds %q", arguments[2], text)
			}
		})
	}
}
