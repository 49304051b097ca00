package nomadfeed

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/nomad/api"

	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/nomadtest"
)

// follow runs a feed to the end of the recorded stream, in which one job runs already, one crashes and one finds no room.
func follow(t *testing.T, f *Feed, scope nomad.Scope) (chunks []Chunk) {
	t.Helper()
	client, err := api.NewClient(&api.Config{Address: nomadtest.Serve(t, nomadtest.Load(t, "stream"))})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	err = f.Run(t.Context(), nomad.Stream{Client: client, Scope: scope}, func(c Chunk) error {
		chunks = append(chunks, c)
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "broke") {
		t.Fatalf("the stream ended with %v", err)
	}
	return chunks
}

func linesWith(chunks []Chunk, text string) (lines []string) {
	for _, c := range chunks {
		for line := range strings.Lines(string(c.Lines)) {
			if strings.Contains(line, text) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func TestEachEventComesOnce(t *testing.T) {
	feed := New("")
	chunks := follow(t, feed, nomad.Scope{})
	for text, want := range map[string]int{"Exit Code: 3": 4, `Dimension "memory" exhausted`: 1, "type=Received": 4, "Failed due to unhealthy": 1} {
		if got := linesWith(chunks, text); len(got) != want {
			t.Errorf("%d lines with %s, want %d: %q", len(got), text, want, got)
		}
	}
	history := slices.DeleteFunc(slices.Clone(chunks), func(c Chunk) bool { return !c.History })
	if got := linesWith(history, "job_id="); len(got) == 0 || !slices.Equal(got, linesWith(history, "job_id=search-ui")) {
		t.Errorf("the history is %q", got)
	}
	if again := linesWith(follow(t, feed, nomad.Scope{}), "Task event"); len(again) > 0 {
		t.Errorf("after a reconnection: %q", again)
	}
}

func TestARestartGoesOnFromThePosition(t *testing.T) {
	chunks := follow(t, New("not a position"), nomad.Scope{})
	at := slices.IndexFunc(chunks, func(c Chunk) bool { return strings.Contains(string(c.Lines), "Not Restarting") })
	got, want := linesWith(follow(t, New(chunks[at].Position), nomad.Scope{}), "Exit Code"), linesWith(chunks[at+1:], "Exit Code")
	if len(want) != 2 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAServerLeavesTaskEventsToTheNodes(t *testing.T) {
	chunks := follow(t, New(""), nomad.Scope{NodeID: "another", Cluster: true})
	if events := linesWith(chunks, "Task event"); len(events) > 0 || len(linesWith(chunks, "failed to place")) != 1 {
		t.Errorf("got %q", linesWith(chunks, ""))
	}
}
