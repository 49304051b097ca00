package notify

import (
	"context"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"strings"
	"syscall"
)

// adviseOnError says what to change after a request that got no answer.
func adviseOnError(err error) string {
	switch text := err.Error(); {
	case is[x509.UnknownAuthorityError](err):
		return "; name the receiver's authority in the sink's tls.ca_file"
	case is[x509.HostnameError](err):
		return "; use a name from the certificate in the URL, or in the sink's tls.server_name"
	case is[x509.CertificateInvalidError](err):
		return "; renew the receiver's certificate, or check this machine's clock"
	case strings.Contains(text, "tls: certificate required") || strings.Contains(text, "tls: bad certificate"):
		return "; the receiver wants a client certificate that it trusts, in the sink's tls.cert_file and tls.key_file"
	case errors.Is(err, http.ErrSchemeMismatch):
		return "; write http:// in the URL"
	case is[*net.DNSError](err):
		return "; check the URL's host name"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "; start the receiver, or check the URL's host and port"
	case errors.Is(err, context.DeadlineExceeded):
		return "; check the way to the receiver, or raise the sink's timeout"
	}
	return ""
}

func is[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

// adviseOnStatus says what to change after a refusal.
func adviseOnStatus(status int, answer string) string {
	switch {
	case wantsHTTPS(status, answer):
		return "; write https:// in the URL"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return "; check the sink's token, headers or key"
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return "; check the URL's path"
	case status/100 == 3:
		return "; redirects are not followed, so use the final URL"
	}
	return ""
}

// wantsHTTPS knows the answers of Go's servers and of nginx to plain text on a TLS port.
func wantsHTTPS(status int, answer string) bool {
	return status == http.StatusBadRequest && (strings.Contains(answer, "to an HTTPS server") || strings.Contains(answer, "to HTTPS port"))
}
