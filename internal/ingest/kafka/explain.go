package kafka

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
)

// Errors that callers act on.
var (
	ErrNoTopic  = errors.New("the topic does not exist")
	ErrTooLarge = errors.New("the message is larger than the topic's max.message.bytes")
	// ErrRebalancing is the refusal of a commit by a member that still owns its partitions.
	ErrRebalancing = errors.New("the group is rebalancing")
)

// explain says what was tried, why it failed, and what to change. It returns nil for nil.
func (c *Client) explain(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), c.cause(err))
}

func (c *Client) cause(err error) error {
	if code, ok := errors.AsType[kafkago.Error](err); ok {
		return c.refusal(code)
	}
	if errors.Is(err, protocol.ErrNoTopic) {
		return ErrNoTopic
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w; set kafka.tls.ca_file to the authority that signed the broker's certificate, and kafka.tls.server_name to a name in it", untrusted.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return errors.New("the broker does not speak TLS on this port; remove kafka.tls, or use its TLS listener")
	}
	network, _ := errors.AsType[*net.OpError](err)
	switch {
	case network != nil && network.Op == "dial":
		return fmt.Errorf("%w; check kafka.brokers (--brokers), and that the addresses which the brokers advertise can be reached from here", network)
	case network != nil && network.Op == "remote error":
		return fmt.Errorf("the broker refused the connection with %w; set kafka.tls.cert_file and key_file to a certificate that it trusts", network.Err)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE):
		return errors.New("the broker closed the connection; if it is not restarting, " + c.mismatch())
	case errors.Is(err, context.DeadlineExceeded) || network != nil && network.Timeout():
		return errors.New("the broker did not answer in time; check kafka.brokers (--brokers) and the network")
	}
	return err
}

// mismatch lists the settings over which a broker hangs up without a word.
func (c *Client) mismatch() string {
	login, transport := "whether this listener needs kafka.sasl", "whether it needs kafka.tls"
	if c.config.Mechanism != "" {
		login = "kafka.sasl.password and username for this listener"
	}
	if c.config.TLS != nil {
		transport = "whether it speaks TLS or needs kafka.tls.cert_file"
	}
	return "check " + login + ", and " + transport
}

func (c *Client) refusal(code kafkago.Error) error {
	advice := ""
	switch code {
	case kafkago.UnknownTopicOrPartition:
		return ErrNoTopic
	case kafkago.MessageSizeTooLarge, kafkago.RecordListTooLarge:
		return ErrTooLarge
	case kafkago.RebalanceInProgress:
		return ErrRebalancing
	case kafkago.SASLAuthenticationFailed:
		advice = fmt.Sprintf("; check kafka.sasl.password for the user %q, and kafka.sasl.mechanism", c.config.Username)
	case kafkago.UnsupportedSASLMechanism, kafkago.IllegalSASLState:
		advice = "; set kafka.sasl.mechanism to one that this listener has enabled, or remove kafka.sasl if it has none"
	case kafkago.TopicAuthorizationFailed, kafkago.GroupAuthorizationFailed, kafkago.ClusterAuthorizationFailed:
		advice = "; give this user the ACLs that docs/kafka.md lists"
	case kafkago.InvalidSessionTimeout:
		advice = "; set kafka.session_timeout (--session-timeout) between the brokers' group.min.session.timeout.ms and group.max.session.timeout.ms"
	case kafkago.InconsistentGroupProtocol:
		advice = "; another program uses this group, so choose another kafka.group (--group)"
	case kafkago.NotEnoughReplicas, kafkago.NotEnoughReplicasAfterAppend:
		advice = "; fewer replicas are in sync than the topic's min.insync.replicas"
	}
	return &refusal{code, advice}
}

// needsOperator reports whether a broker refused over a setting, so that trying again will not help.
func needsOperator(err error) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && r.advice != "" && !r.code.Temporary()
}

// A refusal is a broker's error code, without the paragraph that kafka-go adds to it.
type refusal struct {
	code   kafkago.Error
	advice string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("the broker says %q%s", r.code.Title(), r.advice)
}

func (r *refusal) Unwrap() error { return r.code }
