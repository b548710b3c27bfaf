//go:build heddle

package scheduler

import (
	"bufio"
	"bytes"
	"strings"
	hooks "testing/weave/access"
)

// The instrumenter knows direct calls on these types by name. This is for those behind the
// interfaces of io and fmt. Package access cannot import them, since their own tests import it.
func init() {
	writing := []string{"Write", "WriteByte", "WriteString", "ReadFrom"}
	reading := []string{"Read", "ReadByte", "ReadRune", "WriteTo"}
	hooks.WrittenBy[bytes.Buffer](append(reading, writing...)...)
	hooks.WrittenBy[strings.Builder](writing...)
	hooks.WrittenBy[bufio.Writer](writing...)
	hooks.WrittenBy[bufio.Reader](reading...)
	hooks.ReadBy[bytes.Buffer]("String")
	hooks.ReadBy[strings.Builder]("String")
}
