//go:build heddle

package testing

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

const corpusHeading = "go test fuzz v1"

// readCorpus returns the seeds that go test has stored in dir, which need not exist.
func readCorpus(dir string) ([]seed, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	var seeds []seed
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		path := dir + "/" + entry.Name()
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		values, err := parseSeed(string(content))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		seeds = append(seeds, seed{entry.Name(), values})
	}
	return seeds, nil
}

func parseSeed(content string) ([]any, error) {
	heading, rest, _ := strings.Cut(content, "\n")
	if strings.TrimSuffix(heading, "\r") != corpusHeading {
		return nil, fmt.Errorf("the first line is not %q", corpusHeading)
	}
	var values []any
	for _, line := range strings.Split(rest, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		value, err := parseConversion(line)
		if err != nil {
			return nil, fmt.Errorf("cannot read %q: %w", line, err)
		}
		values = append(values, value)
	}
	return values, nil
}

// parseConversion reads a line such as int8(-3) or []byte("x").
func parseConversion(line string) (any, error) {
	typeName, rest, _ := strings.Cut(line, "(")
	literal, closed := strings.CutSuffix(rest, ")")
	if !closed {
		return nil, errors.New("want a type and a literal in parentheses")
	}
	switch literal = strings.TrimSpace(literal); strings.TrimSpace(typeName) {
	case "string":
		return strconv.Unquote(literal)
	case "[]byte":
		text, err := strconv.Unquote(literal)
		return []byte(text), err
	case "bool":
		return strconv.ParseBool(literal)
	case "float32":
		value, err := strconv.ParseFloat(literal, 32)
		return float32(value), err
	case "float64":
		return strconv.ParseFloat(literal, 64)
	case "math.Float32frombits":
		bits, err := strconv.ParseUint(literal, 0, 32)
		return math.Float32frombits(uint32(bits)), err
	case "math.Float64frombits":
		bits, err := strconv.ParseUint(literal, 0, 64)
		return math.Float64frombits(bits), err
	}
	return parseInteger(strings.TrimSpace(typeName), literal)
}

func parseInteger(typeName, literal string) (any, error) {
	if quoted, isCharacter := strings.CutPrefix(literal, "'"); isCharacter {
		character, _, rest, err := strconv.UnquoteChar(quoted, '\'')
		if err != nil || rest != "'" {
			return nil, strconv.ErrSyntax
		}
		literal = strconv.Itoa(int(character))
	}
	switch typeName {
	case "int":
		return signed[int](literal, 0)
	case "int8":
		return signed[int8](literal, 8)
	case "int16":
		return signed[int16](literal, 16)
	case "int32", "rune":
		return signed[int32](literal, 32)
	case "int64":
		return signed[int64](literal, 64)
	case "uint":
		return unsigned[uint](literal, 0)
	case "uint8", "byte":
		return unsigned[uint8](literal, 8)
	case "uint16":
		return unsigned[uint16](literal, 16)
	case "uint32":
		return unsigned[uint32](literal, 32)
	case "uint64":
		return unsigned[uint64](literal, 64)
	}
	return nil, errors.New("a fuzz target takes no " + typeName)
}

func signed[I int | int8 | int16 | int32 | int64](literal string, bits int) (any, error) {
	value, err := strconv.ParseInt(literal, 0, bits)
	return I(value), err
}

func unsigned[U uint | uint8 | uint16 | uint32 | uint64](literal string, bits int) (any, error) {
	value, err := strconv.ParseUint(literal, 0, bits)
	return U(value), err
}
