//go:build heddle

package testing

import "strconv"

//heddle:divert addLog
func (c *common) weaveAddLog(_, text string) {
	weaveLog(text, func() string {
		file, line := callSite(c.record)
		return file + ":" + strconv.Itoa(line) + ": "
	})
}
