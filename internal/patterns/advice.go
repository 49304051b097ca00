package patterns

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// cutPlaceholder finds the first {{name}} or {{name|text}}. Braces around anything else, such as {{ key "a" }}, are text.
func cutPlaceholder(s string) (before, name, fallback, after string, found bool) {
	for at := 0; ; at++ {
		n := strings.Index(s[at:], "{{")
		if n < 0 {
			return s, "", "", "", false
		}
		at += n
		inner, after, closed := strings.Cut(s[at+2:], "}}")
		name, fallback, hasFallback := strings.Cut(inner, "|")
		if !closed || !isName(name) {
			continue
		}
		if !hasFallback {
			fallback = "<" + name + ">"
		}
		return s[:at], name, fallback, after, true
	}
}

func placeholders(text string) []string {
	var names []string
	for {
		_, name, _, after, found := cutPlaceholder(text)
		if !found {
			return names
		}
		names, text = append(names, name), after
	}
}

// Fill replaces the placeholders in a rule's advice. Value returns "" for what is not known.
func Fill(text string, value func(name string) string) string {
	var out strings.Builder
	for {
		before, name, fallback, after, found := cutPlaceholder(text)
		if !found && out.Len() == 0 {
			return text
		}
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString(cmp.Or(value(name), fallback))
		text = after
	}
}

// Affected reports whether the rule's hint is for this version of a program.
func (r *Rule) Affected(program, version string) bool {
	constraint, named := r.Affects[program]
	holds, _ := satisfies(version, constraint)
	return named && holds
}

// satisfies checks a version against ">= 1.4, < 1.4.5", or several such ranges with "||" between them.
func satisfies(version, constraint string) (holds, valid bool) {
	have, valid := versionNumbers(version)
	for alternative := range strings.SplitSeq(constraint, "||") {
		all := true
		for bound := range strings.SplitSeq(alternative, ",") {
			bound = strings.TrimSpace(bound)
			number := strings.TrimLeft(bound, "<>=! ")
			want, ok := versionNumbers(number)
			order := slices.Compare(have[:], want[:])
			result, known := map[string]bool{
				"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0, "": order == 0, "=": order == 0, "==": order == 0, "!=": order != 0,
			}[strings.TrimSpace(bound[:len(bound)-len(number)])]
			all, valid = all && result, valid && ok && known
		}
		holds = holds || all
	}
	return holds && valid, valid
}

func versionNumbers(version string) (numbers [4]int, ok bool) {
	for i, part := range strings.SplitN(strings.Trim(version, "v."), ".", len(numbers)) {
		var err error
		if numbers[i], err = strconv.Atoi(part); err != nil {
			return numbers, false
		}
	}
	return numbers, true
}
