// Package kafka reads and writes Kafka through segmentio/kafka-go, without the defaults that lose data there:
// writes wait for every replica, aborted transactions are left out, offsets lost to retention are reported,
// and only the caller commits.
package kafka

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strings"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
)

const (
	clientID       = "allocwatch"
	dialTimeout    = 5 * time.Second
	requestTimeout = 15 * time.Second
	// metadataAge is the longest that a moved leader goes unnoticed. kafka-go also makes it the timeout for metadata.
	metadataAge = 3 * time.Second
)

// The SASL mechanisms.
const (
	Plain       = "PLAIN"
	ScramSHA256 = "SCRAM-SHA-256"
	ScramSHA512 = "SCRAM-SHA-512"
)

// Config is the way to a cluster.
type Config struct {
	Brokers []string
	// TLS is nil for plaintext.
	TLS *tls.Config
	// Mechanism is empty for no SASL.
	Mechanism, Username, Password string
}

// Partition names one partition of a topic.
type Partition struct {
	Topic string
	ID    int
}

func (p Partition) String() string { return fmt.Sprintf("%s[%d]", p.Topic, p.ID) }

// Header is a message's header.
type Header = kafkago.Header

// Message is one record of a partition.
type Message struct {
	Offset int64
	// Stamp is the message's own time in milliseconds since 1970, or 0 or less if it has none.
	Stamp      int64
	Key, Value []byte
	Headers    []Header
}

// Header returns the value of the last header with this name, or nil.
func (m *Message) Header(name string) []byte {
	for i := len(m.Headers) - 1; i >= 0; i-- {
		if m.Headers[i].Key == name {
			return m.Headers[i].Value
		}
	}
	return nil
}

// Client is safe for concurrent use. Its errors say what to change, and hold no secret.
type Client struct {
	config    Config
	transport *kafkago.Transport
	api       *kafkago.Client
}

// NewClient returns a client that knows only these topics. It connects at first use.
func NewClient(config Config, topics ...string) (*Client, error) {
	if len(config.Brokers) == 0 {
		return nil, errors.New("no Kafka broker is given")
	}
	mechanism, err := config.mechanism()
	if err != nil {
		return nil, err
	}
	transport := &kafkago.Transport{
		ClientID: clientID, TLS: config.TLS, SASL: mechanism, DialTimeout: dialTimeout,
		MetadataTTL: metadataAge, MetadataTopics: topics,
	}
	api := &kafkago.Client{Addr: kafkago.TCP(config.Brokers...), Transport: transport, Timeout: requestTimeout}
	return &Client{config: config, transport: transport, api: api}, nil
}

// Close ends the connections. Using the client afterwards opens them again.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

func (c *Config) mechanism() (sasl.Mechanism, error) {
	var algorithm scram.Algorithm
	switch strings.ToUpper(c.Mechanism) {
	case "":
		return nil, nil
	case Plain:
		return plain.Mechanism{Username: c.Username, Password: c.Password}, nil
	case ScramSHA256:
		algorithm = scram.SHA256
	case ScramSHA512:
		algorithm = scram.SHA512
	default:
		return nil, fmt.Errorf("unknown SASL mechanism %q; use %s, %s or %s", c.Mechanism, Plain, ScramSHA256, ScramSHA512)
	}
	mechanism, err := scram.Mechanism(algorithm, c.Username, c.Password)
	if err != nil { // its text quotes the password
		return nil, errors.New("the SASL user name or password holds a character that SCRAM does not allow")
	}
	return mechanism, nil
}

// pause reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
