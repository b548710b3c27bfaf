//go:build heddle

package sig

// In Go these only leave marks in the machine code.

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
