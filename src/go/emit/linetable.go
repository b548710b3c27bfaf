package emit

import (
	"fmt"
	"go/token"
	"hash/fnv"
	"strings"
)

// A lineTable gives the Go line that each line of C# stands for. doc/formats.md describes its text.
// Each line's hash lets a reader find the line again after the file has been edited.
type lineTable struct {
	text   strings.Builder
	goFile string
	column int
}

var withoutBlanks = strings.NewReplacer(" ", "", "\t", "")

func (t *lineTable) startFile(name string) {
	t.heading("> " + name)
	t.goFile = ""
}

func (t *lineTable) heading(text string) {
	t.text.WriteString("\n" + text + "\n")
	t.column = 0
}

func (t *lineTable) add(line string, at token.Position) {
	const entriesPerRow = 16
	if at.Line > 0 && at.Filename != t.goFile {
		t.heading("< " + at.Filename)
		t.goFile = at.Filename
	}
	if t.column++; t.column > entriesPerRow {
		t.text.WriteByte('\n')
		t.column = 1
	} else if t.column > 1 {
		t.text.WriteByte(' ')
	}
	hash := fnv.New32a()
	hash.Write([]byte(withoutBlanks.Replace(line)))
	fmt.Fprintf(&t.text, "%04x%d", hash.Sum32()&0xffff, at.Line)
}

// class is the C# that carries the table into the assembly. A string stays out of the reference assembly, so an edit
// recompiles no importer. Bytes do not, but an assembly has only 16 MB for all its strings.
func (t *lineTable) class(name string) string {
	const maxStringLength = 1 << 20
	literal := `"""` + strings.ReplaceAll(t.text.String(), "\n\n", "\n") + "\n" + `"""`
	bytes := call("System.Text.Encoding.UTF8.GetBytes", literal)
	if len(literal) > maxStringLength {
		bytes = literal + "u8.ToArray()"
	}
	return fmt.Sprintf("\n// The Go line of each line of C#, for stack traces and the source view.\ninternal static class %s\n{\n"+
		"    internal static byte[] Table() => %s;\n}\n", name, bytes)
}
