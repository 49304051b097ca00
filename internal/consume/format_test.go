//go:build unix

package consume_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/allocwatch/allocwatch/internal/kafkatest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

var recordTo = flag.String("record", "", "`file` for the records that this release writes, to keep when the format's number goes up")

// A recording is the group's own topics after recordedInput.
type recording struct {
	Records []recorded `json:"records"`
}

type recorded struct {
	Topic   string            `json:"topic"`
	Key     []byte            `json:"key,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Value   []byte            `json:"value"`
}

func recordedInput() []string {
	lines := []string{
		"2024-02-03T04:05:06.000Z [INFO]  client: started client: node_id=3d0c5be2-77a1-4f08-8c19-e6b2a4d91f50",
		"2024-02-03T04:05:06.500Z [ERROR] client.widget: a trouble that no rule knows: attempt=7",
	}
	for i := range 12 {
		message := []string{"ledger entry refused", "ledger entry refused", "ledger entry retried"}[i%3]
		lines = append(lines, fmt.Sprintf("2024-02-03T04:05:%02d.000Z [ERROR] client.alloc_runner: %s: alloc_id=%s number=%d", 7+i, message, allocID(i%3), i))
	}
	return lines
}

// sendRecorded gives the messages the same time in every run. With a later one they would be those of a new topic.
func sendRecorded(g *group, lines []string) {
	for _, line := range lines {
		g.Send(&kgo.Record{Topic: "logs", Value: []byte(line), Timestamp: time.Date(2024, 2, 3, 4, 6, 0, 0, time.UTC)})
	}
}

var recordedCounts = map[string]int{entryTitle(0): 4, entryTitle(1): 4, burstTitle: 4}

// Every release must read testdata/format-1.json, so that file never changes.
func TestOpensRecordsOfFormat1(t *testing.T) {
	t.Parallel()
	var kept recording
	data, err := os.ReadFile("testdata/format-1.json")
	if err == nil {
		err = json.Unmarshal(data, &kept)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range []string{"allocwatch-signals", "allocwatch-state"} {
		t.Run(topic, func(t *testing.T) {
			t.Parallel()
			g := newGroup(t, kafkatest.Start(t, kfake.SeedTopics(1, "logs", "allocwatch-signals", "allocwatch-state")).ListenAddrs(), "--from-start")
			for _, r := range kept.Records {
				record := &kgo.Record{Topic: r.Topic, Key: r.Key, Value: r.Value}
				for name, value := range r.Headers {
					record.Headers = append(record.Headers, kgo.RecordHeader{Key: name, Value: []byte(value)})
				}
				if r.Topic == topic {
					g.Send(record)
				}
			}
			// What is at the known offsets must be taken for a repeat.
			refused := "2024-02-03T04:05:20.000Z [ERROR] client: ledger entry refused: alloc_id="
			sendRecorded(g, append(slices.Repeat([]string{refused + allocID(6)}, len(recordedInput())), refused+allocID(5)))
			g.start()
			counts, sent := maps.Clone(recordedCounts), map[string]int{entryTitle(5): 1}
			if counts[entryTitle(5)] = 1; topic == "allocwatch-signals" { // the snapshot knows what was sent
				sent[entryTitle(0)], sent[entryTitle(1)], sent[burstTitle] = 1, 1, 1
			}
			g.await("counts", counts, g.counts)
			g.await("alerts", sent, g.ids)
			g.await("evidence", []string{"logs[0]:2 " + recordedInput()[2] + " logs[0]:5 " + recordedInput()[5]}, func() any {
				return g.describeFindings(func(f *patterns.Finding) string {
					if e := f.Evidence; f.Title == entryTitle(0) {
						return fmt.Sprintf("%s:%d %s %s:%d %s", e[0].Source, e[0].Line, e[0].Text, e[1].Source, e[1].Line, e[1].Text)
					}
					return ""
				})
			})
			if _, body := g.members[0].get("/api/v1/findings"); !strings.Contains(body, "a trouble that no rule knows") {
				t.Error("the template is lost")
			}
		})
	}
}

func TestRecord(t *testing.T) {
	if *recordTo == "" {
		t.Skip("needs -record FILE")
	}
	cluster := kafkatest.Start(t, kfake.SeedTopics(1, "logs"))
	for topic, policy := range map[string]string{"allocwatch-signals": "delete", "allocwatch-state": "compact"} {
		if err := cluster.CreateTopic(topic, 1, map[string]string{"max.message.bytes": "1300", "cleanup.policy": policy}); err != nil {
			t.Fatal(err)
		}
	}
	g := newGroup(t, cluster.ListenAddrs(), "--from-start")
	sendRecorded(g, recordedInput())
	m := g.start()
	g.await("counts", recordedCounts, g.counts)
	g.await("alerts", map[string]int{entryTitle(0): 1, entryTitle(1): 1, burstTitle: 1}, g.ids)
	g.stop(m, syscall.SIGTERM)
	var out recording
	for _, topic := range []string{"allocwatch-signals", "allocwatch-state"} {
		for _, r := range kafkatest.Connect(t, cluster.ListenAddrs()).Receive(topic, int(cluster.PartitionInfo(topic, 0).HighWatermark)) {
			headers := map[string]string{}
			for _, h := range r.Headers {
				headers[h.Key] = string(h.Value)
			}
			out.Records = append(out.Records, recorded{topic, r.Key, headers, r.Value})
		}
	}
	data, _ := json.MarshalIndent(out, "", " ")
	if err := os.WriteFile(*recordTo, append(data, '\n'), 0o600); err != nil {
		t.Fatal(err)
	}
}
