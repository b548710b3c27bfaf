// Figures compares converted C# with its Go, and prints the table of doc/conversion.md.
//
//	figures CONVERTED-ROOT PACKAGE...
package main

import (
	"encoding/json"
	"fmt"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"html"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type figures struct {
	Files       []string `json:"production_files"`
	Gotos       int      `json:"extra_gotos"`
	Temporaries int      `json:"temporaries"`

	goLines, csLines, untyped, comments, kept int
}

var (
	onlyBrackets = regexp.MustCompile(`^[\s{}()\[\],;]*$`)
	untyped      = regexp.MustCompile(`\b(GoPtr|Delegate|GoUntyped)\b[^<]|\bGoStruct<|\bGo\.(As|Cast)<|\.(Cast|Typed)<`)
	directive    = regexp.MustCompile(`^//[a-z]+:`)
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// goCodeLines counts the lines that have more than brackets and comments.
func goCodeLines(text []byte) int {
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	tokens.Init(file, text, nil, 0)
	lines := map[int]bool{}
	for pos, kind, _ := tokens.Scan(); kind != token.EOF; pos, kind, _ = tokens.Scan() {
		if !onlyBrackets.MatchString(kind.String()) {
			lines[file.Line(pos)] = true
		}
	}
	return len(lines)
}

func (f *figures) addFile(goPath, csPath string) {
	source, converted := must(os.ReadFile(goPath)), string(must(os.ReadFile(csPath)))
	f.goLines += goCodeLines(source)
	for line := range strings.Lines(converted) {
		if !strings.HasPrefix(strings.TrimSpace(line), "//") && !onlyBrackets.MatchString(line) {
			f.csLines++
			f.untyped += len(untyped.FindAllString(line, -1))
		}
	}
	words := strings.Join(strings.Fields(html.UnescapeString(converted)), " ")
	for _, group := range must(parser.ParseFile(token.NewFileSet(), goPath, source, parser.ParseComments)).Comments {
		for _, comment := range group.List {
			for line := range strings.Lines(strings.TrimSuffix(comment.Text[2:], "*/")) {
				if text := strings.Join(strings.Fields(line), " "); text != "" && !directive.MatchString(comment.Text) {
					if f.comments++; strings.Contains(words, text) {
						f.kept++
					}
				}
			}
		}
	}
}

func main() {
	var total figures
	for _, path := range os.Args[2:] {
		var own figures
		folder := filepath.Join(os.Args[1], path)
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "heddle_manifest.json"))), &own))
		total.Gotos, total.Temporaries = total.Gotos+own.Gotos, total.Temporaries+own.Temporaries
		for _, name := range own.Files {
			total.addFile(filepath.Join(build.Default.GOROOT, "src", path, name), filepath.Join(folder, strings.TrimSuffix(name, ".go")+".cs"))
		}
	}
	per := func(count, whole int) float64 { return 100 * float64(count) / float64(whole) }
	fmt.Printf("| For each 100 of %d lines of Go | |\n|---|--:|\n", total.goLines)
	fmt.Printf("| Lines of C# | %.0f |\n", per(total.csLines, total.goLines))
	fmt.Printf("| `goto` statements where Go has no goto, label or fallthrough | %.2f |\n", per(total.Gotos, total.goLines))
	fmt.Printf("| Temporaries | %.1f |\n", per(total.Temporaries, total.goLines))
	fmt.Printf("| Untyped pointers, slices, maps, channels and functions, structs with numbered fields, and unchecked casts | %.2f |\n", per(total.untyped, total.goLines))
	fmt.Printf("| Lines of comment kept, of each 100 | %.1f |\n", per(total.kept, total.comments))
}
