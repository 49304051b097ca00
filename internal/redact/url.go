package redact

import "strings"

// userInfo hides the password of a URL whose "://" is at i.
func (sc *scanner) userInfo(i int) {
	s := sc.s
	start, colonMark, atMark := 0, ":", "@"
	switch rest := s[i:]; {
	case strings.HasPrefix(rest, "://"):
		start = i + 3
	case strings.HasPrefix(rest, `:\/\/`):
		start = i + 5
	case s[i] == '%' && hasPrefixFold(rest, "%3A%2F%2F"):
		start, colonMark, atMark = i+9, rest[:3], "%40"
	default:
		return
	}
	url := s[start:min(len(s), start+4*glance)]
	if end := strings.IndexAny(url, " \t\r\n\"<>"); end >= 0 {
		url = url[:end]
	}
	if next := strings.Index(url, "://"); next >= 0 {
		url = url[:next]
	}
	authority := url
	if end := strings.IndexAny(url, "/?#"); end >= 0 {
		authority = url[:end]
	}
	colon, end := strings.Index(authority, colonMark), strings.LastIndex(authority, atMark)
	if end < 0 && colon >= 0 && url[0] != '[' {
		// What follows the colon is no port, so it is a password with a slash that nobody escaped.
		if port := span(url, colon+1, digit); port < len(authority) && class[url[port]] != 0 {
			end = strings.Index(url, atMark)
		}
	}
	if end < 0 {
		return
	}
	if colon >= 0 && colon < end && end < len(authority) && !strings.ContainsAny(authority[end:], ".:") {
		// What looks like a host with no domain may be more of a password that has both marks.
		if later := strings.LastIndex(url, atMark); later > end && url[later-1] != '/' && !strings.HasPrefix(url[later:], "@sha256:") {
			end = later
		}
	}
	user := url[:end]
	if colon >= 0 && colon < end {
		user = url[:colon]
	}
	if looksRandom(user) || isUUID(user) || hasTokenPrefix(user) {
		sc.hide(start, start+end)
	} else if from := len(user) + len(colonMark); from < end && !isPlaceholder(url[from:end]) {
		sc.hide(start+from, start+end)
	}
}

// dataSource hides the password before the "@" at i, where no "://" leads it:
// MySQL's user:password@tcp(host), Oracle's thin:user/password@host, and a bare user:password@host.
func (sc *scanner) dataSource(i int) {
	start := max(0, i-glance)
	start += strings.LastIndexAny(sc.s[start:i], " \t\r\n\"'") + 1
	start += strings.LastIndex(sc.s[start:i], `\n`) + 1
	login, host := sc.s[start:i], sc.s[i+1:]
	_, secret, _ := strings.Cut(login, ":")
	switch {
	case strings.Contains(login, "jdbc:oracle:"):
		_, secret, _ = strings.Cut(login, "/")
	case strings.HasPrefix(secret, "/"):
		return
	case strings.HasPrefix(host, "tcp("), strings.HasPrefix(host, "unix("):
	case strings.HasPrefix(host, "sha256:"), strings.ContainsAny(secret, "./"), count(secret, upper) == 0, !looksGenerated(secret):
		return // an image's tag, or a mail address
	}
	sc.hide(i-len(secret), i)
}

// secretPaths are followed by a secret. Consul's /acl/token/ is not: it takes an accessor ID.
var secretPaths = [...]string{
	"/acl/info/", "/acl/clone/", "/acl/destroy/",
	"/token/lookup/", "/token/renew/", "/token/revoke/", "/token/revoke-orphan/",
}

// urlPath hides a secret in the path that goes on at i.
func (sc *scanner) urlPath(i int) {
	s := sc.s
	switch at(s, i+1) {
	case 'a', 't':
		for _, path := range secretPaths {
			if from := i + len(path); strings.HasPrefix(s[i:], path) {
				sc.hide(from, from+len(strings.TrimRight(s[from:span(s, from, word)], ".")))
			}
		}
	}
	if strings.HasPrefix(s[i:], "/bot") && strings.HasSuffix(s[:i], "api.telegram.org") {
		if colon := span(s, i+len("/bot"), digit); at(s, colon) == ':' {
			sc.hide(colon+1, span(s, colon+1, word))
		}
	}
	for _, hook := range [...]string{"hooks.slack.com", "discord.com/api"} {
		if at(s, i-1) == hook[len(hook)-1] && strings.HasSuffix(s[:i], hook) {
			if from := span(s, i+1, letter); at(s, from) == '/' {
				sc.hide(from+1, span(s, from+1, word|base64))
			}
		}
	}
}
