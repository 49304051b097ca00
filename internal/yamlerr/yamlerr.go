// Package yamlerr places a syntax error in YAML. The library often names the line where the enclosing block starts.
package yamlerr

import (
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Explain returns the line at which the text goes wrong, and what the error says and what to do about it.
func Explain(text string, err error) (line int, message string) {
	line, message = 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, found := strings.Cut(message, ": "); found && strings.HasPrefix(place, "line ") {
		line, _ = strconv.Atoi(strings.TrimPrefix(place, "line "))
		message = rest
	}
	// The mistake is in the last line of the shortest start of the text that has the same error.
	lines := strings.SplitAfter(text, "\n")
	if n := sort.Search(len(lines), func(i int) bool { return fails(strings.Join(lines[:i+1], ""), err) }); n < len(lines) {
		line = n + 1
	}
	switch {
	case strings.Contains(message, "mapping values are not allowed"), strings.Contains(message, "did not find expected"):
		message += `; check the indentation, and put a value that holds ": " or starts with a quote or a brace in single quotes`
	case strings.Contains(message, "cannot start any token"), strings.Contains(message, "tab character"):
		message += "; indent with spaces and not tabs, and put a value that starts with a sign in quotes"
	}
	return line, message
}

func fails(text string, want error) bool {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		if err := decoder.Decode(new(yaml.Node)); err != nil {
			return !errors.Is(err, io.EOF) && err.Error() == want.Error()
		}
	}
}
