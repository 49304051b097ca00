package ruletool

import (
	"regexp"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/redact"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	// fastPhrase is the length from which the scanner finds a literal at full speed.
	fastPhrase     = 11
	maxPhraseWords = 8
)

var (
	// quotedValue is a name in quotes. A longer quotation is a message of its own.
	quotedValue = regexp.MustCompile("\"[^\" ]*\"|'[^' ]*'|`[^` ]*`")
	plainWord   = regexp.MustCompile(`^([A-Za-z]+(['_-][A-Za-z]+)*|i/o)$`)
)

// phrasesOf returns fixed text that tells the record from others: the step that failed, and the end of its error chain.
func phrasesOf(e *parse.Event) []string {
	// Below the first line, only a list is sure to hold the reason. The rest may be a stack trace.
	lines := strings.Split(e.Message, "\n")
	message := lines[0]
	for _, line := range lines[1:] {
		if strings.HasPrefix(strings.TrimSpace(line), "* ") {
			message += "\n" + line
		}
	}
	phrases := append(fixedRuns(message), fixedRuns(e.Field("error")+"\n"+e.Field("err"))...)
	phrases = slices.DeleteFunc(phrases, func(p string) bool { return len(p) < scan.MinLength || !strings.Contains(e.Text, p) })
	if slices.ContainsFunc(phrases, func(p string) bool { return len(p) >= fastPhrase }) {
		phrases = slices.DeleteFunc(phrases, func(p string) bool { return len(p) < fastPhrase })
	}
	if len(phrases) == 0 {
		return nil
	}
	first, last := phrases[0], phrases[len(phrases)-1]
	if strings.Contains(strings.ToLower(first), strings.ToLower(last)) {
		return []string{first}
	}
	return []string{first, last}
}

// fixedRuns returns the runs of plain words, which end at punctuation and at anything that looks like a value.
func fixedRuns(text string) []string {
	var runs, run []string
	end := func() {
		if len(run) > 0 {
			runs, run = append(runs, strings.Join(run[:min(len(run), maxPhraseWords)], " ")), nil
		}
	}
	text = quotedValue.ReplaceAllString(strings.ReplaceAll(text, redact.Marker, "0"), "0")
	for word := range strings.SplitSeq(strings.ReplaceAll(text, "\n", " 0 "), " ") {
		opened := strings.TrimLeft(word, `"'([`)
		bare := strings.TrimRight(opened, `"')].,:;!?`)
		plain := plainWord.MatchString(bare)
		if !plain || opened != word {
			end()
		}
		if plain {
			run = append(run, bare)
		}
		if bare != opened {
			end()
		}
	}
	end()
	return runs
}
