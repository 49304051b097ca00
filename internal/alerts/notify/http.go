package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Endpoint is a receiver's address. Its headers, and all of its URL but the host, are kept out of errors.
type Endpoint struct {
	URL    string
	Header http.Header
	// Client is optional. Redirects are never followed, since they turn a POST into a GET that succeeds.
	Client *http.Client
}

func (e *Endpoint) postJSON(ctx context.Context, value any, secrets ...string) error {
	body, err := json.Marshal(value)
	if err != nil {
		return &Failure{Reason: "encode the alert: " + err.Error(), Permanent: true}
	}
	return e.post(ctx, body, secrets...)
}

func (e *Endpoint) post(ctx context.Context, body []byte, secrets ...string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("the URL is not valid")
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "allocwatch")
	for name, values := range e.Header {
		req.Header[http.CanonicalHeaderKey(name)] = values
	}
	var client http.Client
	if e.Client != nil {
		client = *e.Client
	}
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	resp, err := client.Do(req)
	if err != nil {
		if wrapper, ok := errors.AsType[*url.Error](err); ok {
			err = wrapper.Err
		}
		return fmt.Errorf("post to %s: %s%s", req.URL.Host, e.hide(err.Error(), req, secrets), adviseOnError(err))
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(io.LimitReader(resp.Body, 64<<10)) // the status decides
	if resp.StatusCode/100 == 2 {
		return nil
	}
	reason := fmt.Sprintf("%s answered %d %s", req.URL.Host, resp.StatusCode, http.StatusText(resp.StatusCode))
	if text := oneLine(e.hide(string(answer), req, secrets)); text != "" {
		reason += ": " + cut(text, 200)
	}
	return &Failure{
		Reason: reason + adviseOnStatus(resp.StatusCode, string(answer)),
		// A wrong address or token refuses every alert alike, and they are wanted once it is put right.
		Permanent: resp.StatusCode == http.StatusBadRequest && !wantsHTTPS(resp.StatusCode, string(answer)) ||
			resp.StatusCode == http.StatusRequestEntityTooLarge || resp.StatusCode == http.StatusUnprocessableEntity,
		RetryAfter: retryAfter(resp.Header.Get("Retry-After")),
	}
}

// hide removes the request's secrets from text, because receivers quote what they refuse.
func (e *Endpoint) hide(text string, req *http.Request, secrets []string) string {
	u := req.URL
	if password, ok := u.User.Password(); ok {
		secrets = append(secrets, password)
	}
	if u.User != nil {
		basic := http.Request{Header: http.Header{}}
		password, _ := u.User.Password()
		basic.SetBasicAuth(u.User.Username(), password)
		secrets = append(secrets, strings.TrimPrefix(basic.Header.Get("Authorization"), "Basic "), u.User.Username())
	}
	parts := strings.FieldsFunc(u.EscapedPath()+"/"+u.Path+"/"+u.RawQuery, func(r rune) bool { return strings.ContainsRune("/&=", r) })
	for _, values := range e.Header {
		parts = append(parts, strings.Fields(strings.Join(values, " "))...)
	}
	for _, values := range u.Query() {
		parts = append(parts, values...)
	}
	for _, part := range parts {
		if len(part) > len("alerts") { // shorter ones are words of the address
			secrets = append(secrets, part)
		}
	}
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[redacted]")
		}
	}
	return text
}

func retryAfter(header string) time.Duration {
	const longest = 15 * time.Minute
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return min(time.Duration(seconds)*time.Second, longest)
	}
	if at, err := http.ParseTime(header); err == nil {
		return min(time.Until(at), longest)
	}
	return 0
}
