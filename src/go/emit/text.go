package emit

import (
	"fmt"
	"strings"
	"unicode"
)

// Pieces of C# syntax.

// quote writes a C# string literal.
func quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == 0:
			out.WriteString(`\0`)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

func quoteCharacter(r rune) string {
	switch r {
	case '"':
		return `'"'`
	case '\'':
		return `'\''`
	}
	return "'" + strings.TrimSuffix(quote(string(r))[1:], `"`) + "'"
}

func generic(name string, arguments []string) string {
	if len(arguments) == 0 {
		return name
	}
	return name + "<" + strings.Join(arguments, ", ") + ">"
}

func call(function string, arguments ...string) string {
	return function + "(" + strings.Join(arguments, ", ") + ")"
}

func tuple(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return call("", items...)
}

// list joins the items of a literal, on several lines if they are long.
func list(items []string) string {
	const width = 100
	var text strings.Builder
	column := 0
	for i, item := range items {
		if i > 0 && column+len(item) > width {
			text.WriteString(",\n" + indentation)
			column = 0
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(item)
		column += len(item) + len(", ")
	}
	return text.String()
}
