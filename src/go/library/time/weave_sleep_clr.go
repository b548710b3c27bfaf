//go:build heddle

package time

import "internal/heddle/weave"

//heddle:divert Sleep
func weaveSleep(d Duration) { weave.Current.Sleep(int64(d)) }
