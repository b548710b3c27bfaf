package emit

import (
	"go/ast"
	"go/format"
	"go/printer"
	"go/token"
	"regexp"
	"strings"
	"unicode"
)

// A commentary holds the comments of a stretch of Go that have not been written yet.
type commentary struct {
	comments []*ast.Comment
	last     token.Pos // the end of what was written last
}

var directive = regexp.MustCompile(`^(//(line |extern |export |[a-z0-9]+:[a-z0-9])|/\*line )`)

func commentaryOf(file *ast.File, from, to token.Pos) *commentary {
	c := &commentary{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if from <= comment.Pos() && comment.Pos() < to && !directive.MatchString(comment.Text) {
				c.comments = append(c.comments, comment)
			}
		}
	}
	return c
}

// takeBefore removes the comments that start before a position.
func (c *commentary) takeBefore(pos token.Pos) (taken []*ast.Comment) {
	count := 0
	for count < len(c.comments) && c.comments[count].Pos() < pos {
		count++
	}
	taken, c.comments = c.comments[:count], c.comments[count:]
	return taken
}

// printable drops what would end a C# comment's line, or be taken for a mark.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && (unicode.IsControl(r) || r == '\u2028' || r == '\u2029') {
			return -1
		}
		return r
	}, text)
}

// textOf gives the lines of a comment, without its marks.
func textOf(comment *ast.Comment) (lines []string) {
	if text, isLine := strings.CutPrefix(comment.Text, "//"); isLine {
		return []string{printable(text)}
	}
	for line := range strings.Lines(strings.TrimSpace(comment.Text[2 : len(comment.Text)-2])) {
		lines = append(lines, " "+printable(line))
	}
	return lines
}

func commentText(comment *ast.Comment) string {
	lines := textOf(comment)
	for i, line := range lines {
		if strings.HasPrefix(line, "/") {
			lines[i] = " " + line // three slashes would be documentation
		}
	}
	return mark(comment.Pos()) + "//" + strings.Join(lines, "\n//")
}

// keepGap writes an empty line where the Go has one.
func (f *function) keepGap(pos token.Pos) {
	if len(f.lines) > 0 && f.last.IsValid() && f.lineOf(pos) > f.lineOf(f.last)+1 && f.lines[len(f.lines)-1] != "" {
		f.lines = append(f.lines, "")
	}
	f.last = pos
}

func (f *function) writeCommentsBefore(pos token.Pos) {
	for _, comment := range f.takeBefore(pos) {
		f.keepGap(comment.Pos())
		f.lines, f.last = append(f.lines, commentText(comment)), comment.End()
	}
}

// writeCommentsWithin writes the comments before end that are indented further than start.
func (f *function) writeCommentsWithin(start, end token.Pos) {
	for len(f.comments) > 0 && f.comments[0].Pos() < end && f.position(f.comments[0].Pos()).Column > f.position(start).Column {
		f.writeCommentsBefore(f.comments[0].End())
	}
}

// trailing takes the comments up to the end of the line that ends at a position, but none beyond limit.
func (f *function) trailing(end, limit token.Pos) (text string) {
	for len(f.comments) > 0 && f.lineOf(f.comments[0].Pos()) <= f.lineOf(end) && (!limit.IsValid() || f.comments[0].Pos() < limit) {
		text += " //" + strings.Join(textOf(f.comments[0]), "")
		f.comments = f.comments[1:]
	}
	return text
}

// writeCommentAfter ends the last line with the comment that follows a statement.
func (f *function) writeCommentAfter(end token.Pos) {
	var limit token.Pos
	if f.frame != nil && f.body != nil {
		limit = f.body.Rbrace
	}
	if f.last = end; len(f.lines) > 0 {
		f.lines[len(f.lines)-1] += f.trailing(end, limit)
	}
}

// lead is the line break, and the comments, between two parts of an expression. It is empty if they share a line.
func (f *function) lead(previous, next token.Pos) string {
	if f.lineBreak(previous, next) == "" {
		return ""
	}
	text := f.trailing(previous, next)
	for _, comment := range f.takeBefore(next) {
		text += "\n" + commentText(comment)
	}
	return text + f.lineBreak(previous, next)
}

func (f *function) lineBreak(previous, next token.Pos) string {
	if !previous.IsValid() || f.lineOf(next) <= f.lineOf(previous) {
		return ""
	}
	return "\n" + mark(next)
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// writeDocumentation writes the comments before a declaration: its own as XML, and the others as they are.
func (f *function) writeDocumentation(doc *ast.CommentGroup, pos token.Pos) {
	if doc == nil {
		f.writeCommentsBefore(pos)
		f.keepGap(pos)
		return
	}
	f.writeCommentsBefore(doc.Pos())
	f.keepGap(doc.Pos())
	var lines []string
	for _, comment := range f.takeBefore(doc.End()) {
		lines = append(lines, textOf(comment)...)
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	switch text := xmlEscapes.Replace(strings.Join(lines, "\n///")); len(lines) {
	case 0:
	case 1:
		f.write(doc.Pos(), "/// <summary>%s</summary>", strings.TrimSpace(text))
	default:
		f.write(doc.Pos(), "/// <summary>\n///%s\n/// </summary>", strings.ReplaceAll(text, "\n////", "\n/// /"))
	}
	f.last = pos
}

// quoted shows, as a comment, a declaration that has no C# of its own.
func (f *function) quoted(pos token.Pos, keyword string, spec *ast.TypeSpec) string {
	bare := *spec
	bare.Doc, bare.Comment = nil, nil
	inner := &printer.CommentedNode{Node: &bare}
	for _, comment := range f.takeBefore(spec.End()) {
		inner.Comments = append(inner.Comments, &ast.CommentGroup{List: []*ast.Comment{comment}})
	}
	var text strings.Builder
	if err := format.Node(&text, f.fset, inner); err != nil {
		panic(err)
	}
	var lines []string
	for line := range strings.Lines(keyword + text.String()) {
		lines = append(lines, "// "+printable(strings.ReplaceAll(line, "\t", indentation)))
	}
	return mark(pos) + strings.Join(lines, "\n")
}
