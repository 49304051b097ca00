package parse

import (
	"slices"
	"strings"
	"testing"
)

const longLine = `2031-03-01T10:00:00.000Z [ERROR] client.alloc_runner.task_runner: prestart failed: ` +
	`alloc_id=0b6e2c1a-77d0-41c2-9a55-3f1c8e0d4b21 task=quotes error="prestart hook \"artifacts\" failed: ` +
	`failed to download artifact \"https://files.shop.test/quotes-9.tgz\": bad response code: 404"`

func wrapAt(line string, width int) string {
	var out strings.Builder
	for ; len(line) > width; line = line[width:] {
		out.WriteString(line[:width] + "\n")
	}
	return out.String() + line + "\n"
}

func wrapWords(line string, width int, space string) string {
	var out strings.Builder
	for len(line) > width {
		at := strings.LastIndexByte(line[:width], ' ')
		out.WriteString(line[:at] + space + "\n")
		line = line[at+1:]
	}
	return out.String() + line + "\n"
}

func TestRejoinMendsWrappedLines(t *testing.T) {
	for _, width := range []int{80, 100, 120, 132, 160, 200} {
		for name, wrapped := range map[string]string{
			"terminal": wrapAt(longLine, width), "words": wrapWords(longLine, width, ""), "words and space": wrapWords(longLine, width, " "),
		} {
			if name == "words" && width > 120 {
				continue // two or three lines cannot show whether a space was dropped
			}
			text, numbers := NewParser(Options{}).Rejoin([]byte("It says:\n" + wrapped + "Any idea?\n"))
			want := []int64{1, 2, int64(2 + strings.Count(wrapped, "\n"))}
			if string(text) != "It says:\n"+longLine+"\nAny idea?\n" || !slices.Equal(numbers, want) {
				t.Errorf("%s at %d: lines %v of\n%s", name, width, numbers, text)
			}
		}
	}
}

func TestRejoinLeavesWholeRecordsAlone(t *testing.T) {
	for _, paste := range []string{
		longLine + "\nThis is what I see.\n",
		longLine + "\n" + longLine + "\n",
		"2031-03-01T10:00:00.000Z [WARN]  client: rpc failed, and here is a good deal more: error=\"1 error occurred:\n\t* no servers\n\n\"\n",
		"2031-03-01T10:00:00.000Z [WARN]  client: rpc failed, and here is a good deal more:\n  error=\n  | no servers\n  \n",
		"Prose that is long enough to have been wrapped by something, with an \"open quote\nand a second line.\n",
	} {
		if text, _ := NewParser(Options{}).Rejoin([]byte(paste)); text != nil {
			t.Errorf("%q became %q", paste, text)
		}
	}
}

func TestRejoinUndoesTypesetting(t *testing.T) {
	const plain, quoting = `[WARN] client: can't start: error="no route"` + "\n", `{"@message":"it said “no”"}` + "\n"
	text, numbers := NewParser(Options{}).Rejoin([]byte("[WARN]\u00a0client:\u00a0can’t sta\u200brt: error=“no\u202froute”\n" + quoting))
	if string(text) != plain+quoting || !slices.Equal(numbers, []int64{1, 2}) {
		t.Errorf("lines %v of\n%s", numbers, text)
	}
}
