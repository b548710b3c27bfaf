//go:build heddle

package rand

import _ "runtime" // for the link to runtime.rand
