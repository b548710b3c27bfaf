//go:build heddle

package tzdata

import _ "time" // for the link to time.registerLoadFromEmbeddedTZData
