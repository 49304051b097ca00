package correlate

import (
	"slices"
	"strings"
)

var (
	// namespaced are the nouns of the nomad command whose objects are in a namespace.
	namespaced = []string{"alloc", "job", "deployment", "eval", "volume", "var", "service"}
	// verbGroups come between a noun and its verb, as in `nomad job periodic force`.
	verbGroups = []string{"periodic", "snapshot", "claim", "tag"}
)

// namespaceOf is the one namespace, other than the default, that all the episodes are known to be in. Else it is "".
func (c *Correlator) namespaceOf(verdicts []*verdict) (namespace string) {
	for _, v := range verdicts {
		for _, at := range v.places {
			a := c.directory.alloc(at.Alloc)
			if a == nil || a.Namespace == "" {
				continue
			}
			if a.Namespace == "default" || namespace != "" && namespace != a.Namespace {
				return ""
			}
			namespace = a.Namespace
		}
	}
	// It came from a log, and goes into a command.
	if strings.Trim(strings.ToLower(namespace), "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return ""
	}
	return namespace
}

// inNamespace gives the flag to each command such as `nomad alloc logs`, which looks only in the default namespace without it.
// The text is one command, or has its commands in backticks.
func inNamespace(text, namespace string) string {
	if namespace == "" {
		return text
	}
	parts := strings.Split(text, "`")
	for i, part := range parts {
		words := strings.Split(part, " ")
		if len(words) < 4 || words[0] != "nomad" || !slices.Contains(namespaced, words[1]) || strings.Contains(part, "-namespace") {
			continue
		}
		at := 3
		if slices.Contains(verbGroups, words[2]) {
			at++
		}
		parts[i] = strings.Join(slices.Insert(words, at, "-namespace="+namespace), " ")
	}
	return strings.Join(parts, "`")
}
