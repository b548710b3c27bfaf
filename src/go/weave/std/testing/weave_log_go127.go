//go:build heddle && go1.27

package testing

//heddle:divert log
func (c *common) weaveAddLog(text string, _ bool) {
	weaveLog(text, func() string { return c.callSite(6) })
}
