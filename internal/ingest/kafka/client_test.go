package kafka

import (
	"crypto/tls"
	"errors"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/allocwatch/allocwatch/internal/kafkatest"
)

const password = "correct-horse"

func TestConnects(t *testing.T) {
	ours, theirs := kafkatest.NewCertificate(t), kafkatest.NewCertificate(t)
	start := func(options ...kfake.Opt) []string {
		return kafkatest.Start(t, append(options, kfake.SeedTopics(1, "logs"))...).ListenAddrs()
	}
	plain, secure := start(), start(kfake.TLS(&tls.Config{Certificates: ours.Pair}))
	mutual := start(kfake.TLS(&tls.Config{Certificates: ours.Pair, ClientCAs: ours.Pool, ClientAuth: tls.RequireAndVerifyClientCert}))
	login := start(kfake.TLS(&tls.Config{Certificates: ours.Pair}), kfake.EnableSASL(),
		kfake.Superuser(Plain, "watcher", password), kfake.Superuser(ScramSHA256, "watcher", password), kfake.Superuser(ScramSHA512, "watcher", password))
	stopped := kafkatest.Start(t)
	gone := stopped.ListenAddrs()
	stopped.Close()
	trust := &tls.Config{RootCAs: ours.Pool}

	check := func(config Config, advice string) {
		t.Helper()
		err := connect(t, config).Publish(t.Context(), "logs", Message{Value: []byte("line")})
		if advice == "" && err != nil || advice != "" && (err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "horse")) {
			t.Errorf("got %v, want advice on %q", err, advice)
		}
	}
	check(Config{Brokers: plain}, "")
	check(Config{Brokers: append(gone, plain...)}, "")
	check(Config{Brokers: secure, TLS: trust}, "")
	check(Config{Brokers: mutual, TLS: &tls.Config{RootCAs: ours.Pool, Certificates: ours.Pair}}, "")
	for _, mechanism := range []string{Plain, ScramSHA256, "scram-sha-512"} {
		check(Config{Brokers: login, TLS: trust, Mechanism: mechanism, Username: "watcher", Password: password}, "")
		check(Config{Brokers: login, TLS: trust, Mechanism: mechanism, Username: "watcher", Password: "wrong-horse"}, "kafka.sasl.password")
	}
	check(Config{Brokers: gone}, "kafka.brokers")
	check(Config{Brokers: secure}, "kafka.tls")
	check(Config{Brokers: secure, TLS: &tls.Config{RootCAs: theirs.Pool}}, "kafka.tls.ca_file")
	check(Config{Brokers: mutual, TLS: trust}, "kafka.tls.cert_file")
	check(Config{Brokers: login, TLS: trust}, "kafka.sasl")
}

func TestAPasswordThatSCRAMRefusesIsNotQuoted(t *testing.T) {
	_, err := NewClient(Config{Brokers: []string{"unused:9092"}, Mechanism: ScramSHA256, Username: "watcher", Password: "horse\u0007"})
	if err == nil || strings.Contains(err.Error(), "horse") {
		t.Errorf("got %v", err)
	}
}

func TestEnsureCreatesATopicWithItsSettings(t *testing.T) {
	cluster := kafkatest.Start(t, kfake.NumBrokers(3), kfake.AllowAutoTopicCreation())
	client := connect(t, Config{Brokers: cluster.ListenAddrs()}, "state")
	if _, err := client.Partitions(t.Context(), "logs"); !errors.Is(err, ErrNoTopic) || cluster.TopicInfo("logs") != nil {
		t.Errorf("asking for a missing topic gave %v, or created it", err)
	}
	if err := client.Ensure(t.Context(), Topic{Name: "state", Partitions: 2, Settings: map[string]string{"cleanup.policy": "compact", "max.message.bytes": "1000"}}); err != nil {
		t.Fatal(err)
	}
	n, err := client.Partitions(t.Context(), "state")
	policy, inSync := client.Setting(t.Context(), "state", "cleanup.policy"), client.Setting(t.Context(), "state", "min.insync.replicas")
	if n != 2 || err != nil || policy != "compact" || inSync != "2" {
		t.Errorf("got %d partitions (%v), policy %q and min.insync.replicas %q", n, err, policy, inSync)
	}
	if err := client.Publish(t.Context(), "state", Message{Key: []byte("k"), Value: make([]byte, 2000)}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a message over the limit gave %v", err)
	}
}

func TestEnsureGivesTheCommandsWhenItMayNotCreate(t *testing.T) {
	describe := kfake.ACL{Resource: kmsg.ACLResourceTypeTopic, Name: "*", Pattern: kmsg.ACLResourcePatternTypeLiteral, Operation: kmsg.ACLOperationDescribe, Allow: true}
	brokers := kafkatest.Start(t, kfake.EnableSASL(), kfake.EnableACLs(), kfake.User(Plain, "watcher", password, describe)).ListenAddrs()
	client := connect(t, Config{Brokers: brokers, Mechanism: Plain, Username: "watcher", Password: password}, "state")
	err := client.Ensure(t.Context(), Topic{Name: "state", Partitions: 1, Settings: map[string]string{"cleanup.policy": "compact"}})
	want := "kafka-topics.sh --bootstrap-server " + brokers[0] + " --create --topic state --partitions 1 --replication-factor 1 --config cleanup.policy=compact"
	if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ACLs") {
		t.Errorf("got %v", err)
	}
}
