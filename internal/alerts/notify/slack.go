package notify

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
)

// Slack's limits: on a header, on a section, and on the pace of one webhook.
const (
	slackHeader  = 150
	slackSection = 3000
	slackPace    = time.Second
)

// Slack posts to an incoming webhook.
type Slack struct {
	Endpoint Endpoint

	mu   sync.Mutex
	last time.Time
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Verbatim bool   `json:"verbatim,omitempty"`
}

// Send implements Sink.
func (s *Slack) Send(ctx context.Context, a *alerts.Alert) error {
	if !sleep(ctx, s.turn()) {
		return ctx.Err()
	}
	title := fmt.Sprintf("[%s] %s", strings.ToUpper(string(a.Severity)), oneLine(a.Title))
	if a.State == alerts.Resolved {
		title = "[RESOLVED] " + oneLine(a.Title)
	}
	blocks := []slackBlock{{"header", slackText{Type: "plain_text", Text: slackEscape(title, slackHeader)}}}
	// Titles and advice hold captured log text, so they go as plain text, where nothing is markup.
	plain := func(label, text string) {
		if text != "" {
			blocks = append(blocks, slackBlock{"section", slackText{Type: "plain_text", Text: slackEscape(label+text, slackSection)}})
		}
	}
	if a.Historical {
		plain("", "This is history: it was logged before allocwatch started.")
	}
	if a.SupersededBy != "" {
		plain("Its cause was found. See alert ", a.SupersededBy)
	}
	if a.State == alerts.Firing {
		plain("Cause: ", a.Cause)
		plain("Fix: ", a.Fix)
		if evidence := evidenceText(a); evidence != "" {
			// A backtick in the log could end the code block.
			code := slackEscape(strings.ReplaceAll(evidence, "`", "ˋ"), slackSection-len("``````"))
			blocks = append(blocks, slackBlock{"section", slackText{"mrkdwn", "```" + code + "```", true}})
		}
		plain("Symptoms:\n", symptomsText(a))
	}
	plain("", where(a))
	if a.URL != "" && len(a.URL) < slackSection/2 {
		link := "<" + slackEscaper.Replace(a.URL) + "|Open in allocwatch>"
		blocks = append(blocks, slackBlock{"section", slackText{"mrkdwn", link, true}})
	}
	return s.Endpoint.postJSON(ctx, map[string]any{
		"text": slackEscape(title, slackSection), "mrkdwn": false, "blocks": blocks, "unfurl_links": false, "unfurl_media": false,
	})
}

// turn books the next free moment, and returns the wait until then.
func (s *Slack) turn() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	wait := max(time.Until(s.last.Add(slackPace)), 0)
	s.last = time.Now().Add(wait)
	return wait
}

func where(a *alerts.Alert) string {
	var parts []string
	add := func(label string, names []string) {
		if len(names) > 0 {
			parts = append(parts, label+" "+some(names, 5))
		}
	}
	add("job", jobsOf(a))
	add("allocation", allocsOf(a))
	add("node", a.Nodes)
	return strings.Join(append(parts, "rule "+a.Rule, fmt.Sprint("count ", a.Count), "alert "+a.ID), " · ")
}

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// slackEscape keeps a logged <!channel> from calling everyone, and cuts between entities.
func slackEscape(s string, limit int) string {
	s = cut(slackEscaper.Replace(printable(s)), limit)
	if at := strings.LastIndexByte(s, '&'); at >= 0 && !strings.Contains(s[at:], ";") {
		return s[:at] + "…"
	}
	return s
}
