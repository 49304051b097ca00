//go:build unix

package consume_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/kafkatest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Each log goes to a partition of its own, a line to a message, as Vector wraps it.
func TestCauseAndSymptomsOnDifferentMembersGiveWhatAnalyzeGives(t *testing.T) {
	t.Parallel()
	const example = "../../examples/connect-tls"
	var analyzed report.Report
	out, _ := command(t, "analyze", "--format", "json", example).Output() // exit code 1 is for its findings
	if err := json.Unmarshal(out, &analyzed); err != nil {
		t.Fatal(err)
	}
	describe := func(f *patterns.Finding) string { return fmt.Sprint(f.Rule, " ", f.Count, f.Allocs, f.CausedBy) }
	if incident := patterns.Incidents(analyzed.Findings)[0]; len(incident) < 3 {
		t.Fatalf("the example's incident has only %d findings", len(incident))
	}

	g := newGroup(t, kafkatest.Start(t, kfake.SeedTopics(4, "logs", "alerts")).ListenAddrs(), "--alerts-topic", "alerts")
	g.startReady(3, 4)
	var records []*kgo.Record
	partition := int32(0)
	err := filepath.WalkDir(example, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			value, _ := json.Marshal(map[string]string{"message": strings.TrimSuffix(line, "\n"), "file": path, "host": "worker-3", "source_type": "file"})
			records = append(records, &kgo.Record{Topic: "logs", Partition: partition, Value: value})
		}
		partition++
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	g.Send(records...)

	g.await("findings", describeAll(analyzed.Findings, describe), func() any { return g.describeFindings(describe) })
	g.await("alerts", map[string]int{analyzed.Findings[0].Title: 1}, g.ids)
	for _, m := range g.members {
		g.await("every member read a part", true, func() any { return m.metric("allocwatch_kafka_messages_total") > 0 })
	}
	var alert alerts.Alert
	record := g.Receive("alerts", 1)[0]
	if err := json.Unmarshal(record.Value, &alert); err != nil || string(record.Key) != alert.ID || alert.Rule != analyzed.Findings[0].Rule {
		t.Errorf("the alerts topic has %s: %.300s (%v)", record.Key, record.Value, err)
	}
}

func otlpRequest(host, line string) []byte {
	field := func(number protowire.Number, parts ...[]byte) []byte {
		var data []byte
		for _, part := range parts {
			data = append(data, part...)
		}
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), data)
	}
	text := func(s string) []byte { return field(1, []byte(s)) }
	at := protowire.AppendFixed64(protowire.AppendTag(nil, 1, protowire.Fixed64Type), uint64(time.Now().UnixNano()))
	return field(1, field(1, field(1, text("host.name"), field(2, text(host)))), field(2, field(2, at, field(5, text(line)))))
}

func TestEveryShapeOfMessage(t *testing.T) {
	t.Parallel()
	g := newGroup(t, kafkatest.Start(t, kfake.SeedTopics(1, "logs", "more")).ListenAddrs(),
		"--topic", "more", "--host-from", "key", "--dead-letter-topic", "rejects", "--config", writeFile(t, "config.yaml", "kafka: {signal_partitions: 3}"))
	g.SendLines("logs", 0, entry(99)) // from before the group
	g.startReady(1, 1)
	keyed := func(key, value string) *kgo.Record {
		return &kgo.Record{Topic: "logs", Key: []byte(key), Value: []byte(value)}
	}
	const avro, truncated = "\x00\x00\x00\x00\x07\x02\x18not a log", `{"message":"cut in the mid`
	inCluster := keyed("by-header", entry(8))
	inCluster.Headers = []kgo.RecordHeader{{Key: "nomad_cluster", Value: []byte("west")}}
	g.Send(
		keyed("raw", entry(0)),
		keyed("several", entry(1)+"\r\n"+entry(1)+"\n"+entry(1)+"\n"),
		keyed("broken", avro),
		keyed("ignored", fmt.Sprintf(`{"log":%q,"@timestamp":%d.5,"_HOSTNAME":"fluent-bit"}`, entry(2), time.Now().Unix())),
		keyed("array", fmt.Sprintf(`[{"message":%q},{"message":%q}]`, entry(3), entry(3))),
		keyed("ignored", string(otlpRequest("protobuf", entry(4)))),
		keyed("otlp-json", fmt.Sprintf(`{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"body":{"stringValue":%q}}]}]}]}`, entry(5))),
		keyed("broken", truncated),
		&kgo.Record{Topic: "logs"},
		// One record in two messages, with another host's line between them.
		keyed("split", logLine("ERROR", "1 error occurred", 6)+` error=`),
		keyed("raw", entry(0)),
		keyed("split", "  | ledger entry refused"),
		keyed("by-field", fmt.Sprintf(`{"message":%q,"nomad_cluster":"east"}`, entry(7))),
		inCluster,
		// As the Fluent Bit config in docs/kafka.md sends a sidecar's line, which names no allocation.
		keyed("ignored", fmt.Sprintf(`{"@timestamp":%d.5,"file":"/opt/nomad/data/alloc/%s/alloc/logs/connect-proxy-api.stderr.0","log":"ledger entry refused","hostname":"tail"}`,
			time.Now().Unix(), allocID(10))),
		&kgo.Record{Topic: "more", Key: []byte("second-topic"), Value: []byte(entry(9))},
	)
	g.await("findings", []string{
		"0: 2 at logs[0]:1 on [raw]", "1: 3 at logs[0]:2 on [several]", "2: 1 at logs[0]:4 on [fluent-bit]", "3: 2 at logs[0]:5 on [array]",
		"4: 1 at logs[0]:6 on [protobuf]", "5: 1 at logs[0]:7 on [otlp-json]", "6: 1 at logs[0]:10 on [split]",
		"7: 1 at logs[0]:13 on [by-field]east", "8: 1 at logs[0]:14 on [by-header]west", "9: 1 at more[0]:0 on [second-topic]",
		"a: 1 at logs[0]:15 on [tail]",
	}, func() any {
		return g.describeFindings(func(f *patterns.Finding) string {
			return fmt.Sprintf("%s: %d at %s:%d on %v%s", f.Title[len(f.Title)-1:], f.Count, f.Evidence[0].Source, f.Evidence[0].Line, f.Nodes, f.Cluster)
		})
	})
	for i, letter := range g.Receive("rejects", 2) {
		if source := string(letter.Headers[0].Value); string(letter.Value) != []string{avro, truncated}[i] || source != []string{"logs[0]:3", "logs[0]:8"}[i] {
			t.Errorf("dead letter %d is %q from %s", i, letter.Value, source)
		}
	}
	if n := g.metric(`allocwatch_drops_total{reason="undecodable"`); n != 2 {
		t.Errorf("%d messages are counted as undecodable", n)
	}
}

func TestAStuckPartitionStallsNothingAndIsNoAbsence(t *testing.T) {
	t.Parallel()
	cluster := kafkatest.Start(t, kfake.SeedTopics(3, "logs"))
	g := newGroup(t, cluster.ListenAddrs(), "--config", writeFile(t, "config.yaml", "{kafka: {max_wait: 1s}, alerts: {lateness: 500ms}}"))
	g.startReady(1, 3)
	stuck := cluster.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Fetch}, Topic: "logs", Partitions: []int32{1}, Err: kerr.KafkaStorageError, Count: -1})
	g.await("the partition fails", true, func() any { _, body := g.members[0].get("/readyz"); return strings.Contains(body, "logs[1]") })

	retried := logLine("WARN", "ledger entry retried", 0)
	g.SendLines("logs", 0, logLine("INFO", "ledger question asked", 1), logLine("INFO", "ledger question asked", 2), retried, retried, retried)
	g.SendLines("logs", 1, logLine("INFO", "ledger question answered", 1))
	answered, unanswered := "No answer for "+allocID(1)[:8], "No answer for "+allocID(2)[:8]
	g.await("time goes on without the partition", map[string]int{burstTitle: 3, answered: 1, unanswered: 1}, g.counts)
	g.SendLines("logs", 0, entry(0))
	g.await("alerts while it is stuck", map[string]int{burstTitle: 1, entryTitle(0): 1}, g.ids)

	stuck.Remove()
	g.await("alerts once it is read", map[string]int{burstTitle: 1, entryTitle(0): 1, unanswered: 1}, g.ids)
}

func TestStateAndSignalsFitASmallMessageLimit(t *testing.T) {
	t.Parallel()
	cluster := kafkatest.Start(t, kfake.SeedTopics(1, "logs"))
	for topic, policy := range map[string]string{"allocwatch-signals": "delete", "allocwatch-state": "compact"} {
		if err := cluster.CreateTopic(topic, 1, map[string]string{"max.message.bytes": "3000", "cleanup.policy": policy}); err != nil {
			t.Fatal(err)
		}
	}
	g := newGroup(t, cluster.ListenAddrs(), "--from-start")
	var lines []string
	counts, once := map[string]int{}, map[string]int{}
	for i := range 3000 {
		lines = append(lines, fmt.Sprintf("%s request=%x", entry(i%100), uint64(i)*0x9e3779b97f4a7c15))
		counts[entryTitle(i%100)], once[entryTitle(i%100)] = 30, 1
	}
	g.SendLines("logs", 0, lines...)
	m := g.start()
	g.await("alerts", once, g.ids)
	if size := m.metric("allocwatch_kafka_snapshot_bytes"); size < 3*3000 {
		t.Errorf("a snapshot of %v bytes tests nothing", size)
	}
	g.stop(m, syscall.SIGTERM)

	// Only the snapshot can tell the counts now, and a half-written one follows it.
	g.Send(&kgo.Record{Topic: "allocwatch-state", Key: []byte("0/7/0"), Value: []byte("half"), Headers: []kgo.RecordHeader{
		{Key: "allocwatch-format", Value: []byte("1")}, {Key: "allocwatch-part", Value: []byte("dead 0 2")},
	}})
	cluster.Compact()
	if err := cluster.DeleteRecords("allocwatch-signals", 0, cluster.PartitionInfo("allocwatch-signals", 0).HighWatermark); err != nil {
		t.Fatal(err)
	}
	g.start()
	g.await("counts after the hand-over", counts, g.counts)
}

func TestRetentionIsAGapAndNewPartitionsAreReadWhole(t *testing.T) {
	t.Parallel()
	cluster := kafkatest.Start(t, kfake.SeedTopics(1, "logs"))
	g := newGroup(t, cluster.ListenAddrs())
	g.startReady(1, 1)
	g.stop(g.members[0], syscall.SIGKILL)

	g.SendLines("logs", 0, entry(0), entry(0), entry(0), entry(0), entry(0))
	if err := cluster.DeleteRecords("logs", 0, 3); err != nil {
		t.Fatal(err)
	}
	g.start()
	g.await("counts", map[string]int{entryTitle(0): 2}, g.counts)
	skipped := fmt.Sprint(g.report().Skipped)
	if !strings.Contains(skipped, "logs[0] offsets 0 to 2 were deleted") || g.metric("allocwatch_kafka_lost_messages_total") != 3 || g.metric("allocwatch_gaps_total") != 1 {
		t.Errorf("the gap is reported as %s", skipped)
	}

	grow := kmsg.NewPtrCreatePartitionsRequest()
	grow.Topics = []kmsg.CreatePartitionsRequestTopic{{Topic: "logs", Count: 2}}
	if _, err := grow.RequestWith(t.Context(), g.Client); err != nil {
		t.Fatal(err)
	}
	kafkatest.Connect(t, cluster.ListenAddrs()).SendLines("logs", 1, entry(1))
	g.await("counts with a new partition", map[string]int{entryTitle(0): 2, entryTitle(1): 1}, g.counts)

	if err := cluster.DeleteTopic("logs"); err != nil {
		t.Fatal(err)
	}
	g.await("/readyz names the topic", true, func() any {
		_, body := g.members[0].get("/readyz")
		return strings.Contains(body, "topic logs: the topic does not exist")
	})
	if err := cluster.CreateTopic("logs", 1, nil); err != nil {
		t.Fatal(err)
	}
	kafkatest.Connect(t, cluster.ListenAddrs()).SendLines("logs", 0, entry(2))
	g.await("counts with a new topic", map[string]int{entryTitle(0): 2, entryTitle(1): 1, entryTitle(2): 1}, g.counts)
}

func TestMembersWithDifferentRulesWorkTogether(t *testing.T) {
	t.Parallel()
	const rule = "{id: %s, title: %s, severity: critical, per: cluster, when: '%s', cause: The test wrote it., fix: Count it.}\n---\n"
	newRules := fmt.Sprintf(rule, "kept", "Kept", `has("kept complaint", "kept grievance")`) + fmt.Sprintf(rule, "added", "Added", `has("added complaint")`)
	oldRules := writeFile(t, "old.yaml", fmt.Sprintf(rule, "kept", "Kept", `has("kept complaint")`))
	g := newGroup(t, kafkatest.Start(t, kfake.SeedTopics(2, "logs")).ListenAddrs())
	g.startReady(1, 2, "--rules", oldRules)
	old := g.correlating()
	g.startReady(1, 2, "--rules", writeFile(t, "new.yaml", newRules))
	send := func() {
		for partition := range 2 {
			g.SendLines("logs", partition, logLine("INFO", "kept complaint", 0), logLine("INFO", "added complaint", 0))
		}
	}
	send()
	counts := map[string]int{"Kept": 2}
	g.await("counts by the old rules", counts, g.counts)
	g.await("signals of the rule that it lacks", 1, func() any { return old.metric("allocwatch_kafka_unknown_signals_total") })

	if err := os.WriteFile(oldRules, []byte(newRules), 0o600); err != nil {
		t.Fatal(err)
	}
	_ = old.Process.Signal(syscall.SIGHUP)
	g.await("the reload", 1, func() any { return old.metric(`allocwatch_reloads_total{outcome="ok"}`) })
	send()
	maps.Copy(counts, map[string]int{"Kept": 4, "Added": 2})
	g.await("counts by the new rules", counts, g.counts)
}

func TestARecordOfALaterFormatIsWaitedForAndJunkIsNot(t *testing.T) {
	t.Parallel()
	g := newGroup(t, kafkatest.Start(t, kfake.SeedTopics(1, "logs", "allocwatch-signals")).ListenAddrs())
	inFormat := func(format string) *kgo.Record {
		return &kgo.Record{Topic: "allocwatch-signals", Value: []byte("junk"), Headers: []kgo.RecordHeader{{Key: "allocwatch-format", Value: []byte(format)}}}
	}
	g.Send(inFormat("1"), inFormat(""))
	g.startReady(1, 1)
	g.SendLines("logs", 0, entry(0))
	g.await("counts", map[string]int{entryTitle(0): 1}, g.counts)
	if skipped := g.report().Skipped; len(skipped) != 2 {
		t.Errorf("the junk is reported as %v", skipped)
	}
	g.Send(inFormat("2"))
	g.await("/readyz asks for an upgrade", true, func() any {
		_, body := g.members[0].get("/readyz")
		return strings.Contains(body, "upgrade this member")
	})
}
