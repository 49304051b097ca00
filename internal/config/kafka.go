package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

// The places of a Kafka message that can say where its lines are from.
const (
	FromKey    = "key"
	FromHeader = "header:"
)

// Kafka is the way to a cluster, for consume and for sinks of type kafka, and what consume reads there.
type Kafka struct {
	Brokers []string `yaml:"brokers"`
	TLS     KafkaTLS `yaml:"tls"`
	SASL    SASL     `yaml:"sasl"`

	Topics         []string      `yaml:"topics"`
	Group          string        `yaml:"group"`
	FromStart      bool          `yaml:"from_start"`
	SessionTimeout time.Duration `yaml:"session_timeout"`
	Labels         KafkaLabels   `yaml:"labels"`
	// MaxWait is how long one partition can hold up the judging of the others.
	MaxWait time.Duration `yaml:"max_wait"`

	// SignalsTopic and StateTopic are named after the group if empty.
	SignalsTopic    string `yaml:"signals_topic"`
	StateTopic      string `yaml:"state_topic"`
	DeadLetterTopic string `yaml:"dead_letter_topic"`
	// SignalPartitions and Replicas apply when a topic is created.
	SignalPartitions int `yaml:"signal_partitions"`
	Replicas         int `yaml:"replicas"`
}

// KafkaTLS is on if any of it is set.
type KafkaTLS struct {
	Enabled bool `yaml:"enabled"`
	TLS     `yaml:",inline"`
}

// SASL is a login. Its mechanism is empty for none.
type SASL struct {
	Mechanism string `yaml:"mechanism"`
	Username  string `yaml:"username"`
	Password  Secret `yaml:"password"`
}

// KafkaLabels has, for each thing that a message can say about its lines, FromKey, or FromHeader and a name, or nothing.
type KafkaLabels struct {
	Host    string `yaml:"host"`
	Cluster string `yaml:"cluster"`
}

func defaultKafka() Kafka {
	return Kafka{
		Group: "allocwatch", SessionTimeout: 30 * time.Second, MaxWait: 2 * time.Minute, SignalPartitions: 1,
		Labels: KafkaLabels{Host: FromHeader + "host", Cluster: FromHeader + "nomad_cluster"},
	}
}

// Signals is the topic between the two stages of consume.
func (k *Kafka) Signals() string { return cmp.Or(k.SignalsTopic, k.Group+"-signals") }

// State is the topic of the second stage's snapshots.
func (k *Kafka) State() string { return cmp.Or(k.StateTopic, k.Group+"-state") }

// Connection reads the certificates and the password.
func (k *Kafka) Connection() (c kafka.Config, err error) {
	c = kafka.Config{Brokers: k.Brokers, Mechanism: k.SASL.Mechanism, Username: k.SASL.Username}
	if c.Password, err = k.SASL.Password.Reveal(); err != nil {
		return c, within("kafka.sasl.password", err)
	}
	if k.TLS != (KafkaTLS{}) {
		c.TLS, err = k.TLS.Client()
	}
	return c, within("kafka", err)
}

func (k *Kafka) validate(sinks []Sink) error {
	errs := []error{within("kafka.tls", k.TLS.validate()), within("kafka.sasl", k.SASL.validate()), k.Labels.validate()}
	for _, broker := range k.Brokers {
		host, port, err := net.SplitHostPort(broker)
		if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || host == "" || strings.ContainsAny(host, "/, ") {
			errs = append(errs, fmt.Errorf("kafka.brokers (--brokers): %q is not an address; write each as HOST:PORT, such as kafka-1:9092", broker))
		}
	}
	if k.Group == "" {
		errs = append(errs, errors.New("kafka.group (--group) cannot be empty"))
	}
	if k.SessionTimeout < 100*time.Millisecond || k.SessionTimeout > time.Hour {
		errs = append(errs, fmt.Errorf("kafka.session_timeout (--session-timeout): %s is out of range; brokers take 6s to 30m by default", k.SessionTimeout))
	}
	if k.MaxWait < time.Second {
		errs = append(errs, fmt.Errorf("kafka.max_wait: %s is too short; write a duration above the session timeout, such as 2m", k.MaxWait))
	}
	if k.SignalPartitions < 1 || k.Replicas < 0 {
		errs = append(errs, errors.New("kafka.signal_partitions must be at least 1, and kafka.replicas cannot be negative"))
	}
	return errors.Join(append(errs, k.topicMistakes(sinks)...)...)
}

// topicMistakes holds each topic to one use, so that allocwatch never reads what it wrote as logs.
func (k *Kafka) topicMistakes(sinks []Sink) []error {
	var errs []error
	uses := map[string]string{}
	use := func(topic, key string) {
		switch {
		case !isWord(topic, "._-") || len(topic) > 249:
			errs = append(errs, fmt.Errorf("%s: %q is not a topic's name; use up to 249 letters, digits, dots, _ and -", key, topic))
		case uses[topic] != "" && uses[topic] != key:
			errs = append(errs, fmt.Errorf("%s: %s is also %s, which allocwatch writes to; give each its own topic", key, topic, uses[topic]))
		default:
			uses[topic] = key
		}
	}
	use(k.Signals(), "kafka.signals_topic")
	use(k.State(), "kafka.state_topic")
	if k.DeadLetterTopic != "" {
		use(k.DeadLetterTopic, "kafka.dead_letter_topic")
	}
	for i := range sinks {
		if s := &sinks[i]; s.Type == SinkKafka && s.Topic != "" && !s.Disabled {
			if use(s.Topic, "the topic of a kafka sink"); len(k.Brokers) == 0 {
				errs = append(errs, fmt.Errorf("sink %s: set kafka.brokers", s.ID()))
			}
		}
	}
	for _, topic := range k.Topics {
		use(topic, "kafka.topics (--topic)")
	}
	return errs
}

func (s *SASL) validate() error {
	mechanisms := []string{kafka.Plain, kafka.ScramSHA256, kafka.ScramSHA512}
	switch {
	case *s == SASL{}:
	case !slices.Contains(mechanisms, strings.ToUpper(s.Mechanism)):
		return fmt.Errorf("set mechanism to one of %s", strings.Join(mechanisms, ", "))
	case s.Username == "" || s.Password.IsZero():
		return errors.New("set both username and password")
	}
	return nil
}

func (l *KafkaLabels) validate() error {
	var errs []error
	for _, label := range [...][2]string{{"host (--host-from)", l.Host}, {"cluster", l.Cluster}} {
		if from := label[1]; from != "" && from != FromKey && (!strings.HasPrefix(from, FromHeader) || from == FromHeader) {
			errs = append(errs, fmt.Errorf("kafka.labels.%s: %q is not a part of a message; write key or header:NAME", label[0], from))
		}
	}
	return errors.Join(errs...)
}
