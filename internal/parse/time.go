package parse

import (
	"strings"
	"time"
)

// A stamp is a time as a log wrote it.
type stamp struct {
	wall     int64 // nanoseconds since 1970, taking a time with no zone as UTC; 0 if there is none
	zoned    bool
	yearless bool // wall is in placeholderYear
}

// placeholderYear is a leap year, so that it has every day.
const placeholderYear = 2000

// Clock is what a log's fully dated records tell about its syslog times, which have no year or zone.
type Clock struct {
	near   int64 // a time in the log
	offset int64 // of syslog times from UTC
	zoned  bool
}

// resolve takes the record's own time if it has a zone, else its envelope's, else its own in the default zone.
func (p *Parser) resolve(own, outer stamp) int64 {
	switch {
	case own.zoned && !own.yearless:
		return own.wall
	case outer.zoned:
		return outer.wall
	case own.wall == 0 || own.yearless && outer.wall != 0:
		own = outer
	}
	if own.wall == 0 {
		return 0
	}
	clock := p.block.Clock
	if own.yearless {
		own.wall = p.withYear(own.wall)
	}
	if clock.zoned && outer.wall != 0 {
		return own.wall - clock.offset
	}
	if zone := p.options.Zone; zone != nil && zone != time.UTC {
		t := time.Unix(0, own.wall).UTC()
		return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone).UnixNano()
	}
	return own.wall
}

// withYear puts a time in the year that is nearest to the log's dated records, or the latest before it was written.
func (p *Parser) withYear(wall int64) int64 {
	const day = 24 * time.Hour
	latest := p.block.Origin.Written.Add(2 * day)
	if near := p.block.Clock.near; near != 0 {
		latest = time.Unix(0, near).Add(300 * day)
	} else if p.block.Origin.Written.IsZero() {
		latest = p.created.Add(30 * day)
	}
	return notAfter(wall, latest)
}

func notAfter(wall int64, latest time.Time) int64 {
	t := time.Unix(0, wall).UTC()
	years := latest.Year() - placeholderYear
	if t.AddDate(years, 0, 0).After(latest) {
		years--
	}
	return t.AddDate(years, 0, 0).UnixNano()
}

// Calibrate learns the year and zone of a log's syslog times from its first lines.
func (p *Parser) Calibrate(head []byte) Clock {
	p.open(Block{Data: head})
	var l line
	for at, n := 0, 0; at < len(p.data) && n < 200; at, n = l.end, n+1 {
		p.scratch = p.scratch[:0]
		p.readLine(&l, at)
		if l.stamp.wall == 0 || l.stamp.yearless {
			continue
		}
		if l.env.stamp.wall == 0 || l.env.stamp.zoned {
			if n > 20 {
				return Clock{near: l.stamp.wall}
			}
			continue
		}
		clock, outer := Clock{near: l.stamp.wall}, l.env.stamp.wall
		if l.env.stamp.yearless {
			outer = notAfter(outer, time.Unix(0, l.stamp.wall).Add(48*time.Hour))
		}
		if offset := time.Duration(outer - l.stamp.wall).Round(15 * time.Minute); l.stamp.zoned && offset.Abs() <= 14*time.Hour {
			clock.offset, clock.zoned = int64(offset), true
		}
		return clock
	}
	return Clock{}
}

// two reads two digits, or returns a number that no part of a date can be.
func two(s string, at int) int {
	if a, b := s[at]-'0', s[at+1]-'0'; a < 10 && b < 10 {
		return int(a)*10 + int(b)
	}
	return 9999
}

// readTime reads the time that s starts with. Its length is 0 if there is none.
func readTime(s string) (stamp, int) {
	if len(s) < 15 {
		return stamp{}, 0
	}
	if !isDigit(s[0]) {
		return readNamedTime(s)
	}
	switch {
	case len(s) >= 19 && (s[4] == '-' || s[4] == '/') && s[7] == s[4] && (s[10] == 'T' || s[10] == ' '):
		return readClock(s, 11, two(s, 0)*100+two(s, 2), two(s, 5), two(s, 8))
	case s[2] == '/' && s[5] == '/' && s[8] == ' ':
		// The nomad command wrote 01/02/06 before 0.8.
		month, day := two(s, 0), two(s, 3)
		if month > 12 {
			month, day = day, month
		}
		return readClock(s, 9, 2000+two(s, 6), month, day)
	}
	return stamp{}, 0
}

// readNamedTime reads "Jan  2 15:04:05", "Jan 02, '06 15:04:05 -0700", and either or an ISO date after a weekday.
func readNamedTime(s string) (stamp, int) {
	if s[3] != ' ' || s[0]-'A' >= 26 {
		return stamp{}, 0
	}
	month := strings.Index("JanFebMarAprMayJunJulAugSepOctNovDec", s[:3])
	if month < 0 || month%3 != 0 {
		if day := strings.Index("MonTueWedThuFriSatSun", s[:3]); day >= 0 && day%3 == 0 && isDigit(s[4]) {
			if t, n := readTime(s[4:]); n > 0 {
				return t, n + 4
			}
		}
		return stamp{}, 0
	}
	at := len(s) - len(trimLeft(s[3:]))
	digits := digitsLen(s[at:])
	if digits == 0 || digits > 2 || at+digits+9 > len(s) {
		return stamp{}, 0
	}
	day := int(s[at] - '0')
	if digits == 2 {
		day = two(s, at)
	}
	at += digits
	if strings.HasPrefix(s[at:], ", '") {
		return readClock(s, at+6, 2000+two(s, at+3), month/3+1, day)
	}
	t, n := readClock(s, at+1, placeholderYear, month/3+1, day)
	t.yearless, t.zoned = n > 0, false
	return t, n
}

// readClock reads the time of day at s[at:], with any fraction and zone.
func readClock(s string, at, year, month, day int) (stamp, int) {
	if len(s) < at+8 || s[at+2] != ':' || s[at+5] != ':' {
		return stamp{}, 0
	}
	hour, minute, second := two(s, at), two(s, at+3), two(s, at+6)
	if year < 1971 || year > 2200 || month < 1 || month > 12 || day < 1 || day > 31 || hour > 23 || minute > 59 || second > 60 {
		return stamp{}, 0
	}
	at += 8
	nanos := int64(0)
	if at+1 < len(s) && (s[at] == '.' || s[at] == ',') && isDigit(s[at+1]) {
		scale := int64(1e9)
		for at++; at < len(s) && isDigit(s[at]); at++ {
			scale /= 10
			nanos += int64(s[at]-'0') * scale
		}
	}
	offset, size := readZone(s[at:])
	seconds := daysSinceEpoch(year, month, day)*86400 + int64(hour*3600+minute*60+second-offset)
	t := stamp{wall: seconds*1e9 + nanos, zoned: size > 0}
	if size == 0 && len(s) >= at+4 && s[at] == ' ' {
		// An abbreviation such as IST names several zones, so it is only passed over.
		name := s[at+1 : at+1+wordLen(s[at+1:])]
		if len(name) >= 3 && len(name) <= 4 && name[len(name)-1] == 'T' && strings.ToUpper(name) == name && name != "GET" && name != "PUT" && name != "POST" {
			size = 1 + len(name)
		}
	}
	return t, at + size
}

func readZone(s string) (seconds, size int) {
	if len(s) > 0 && s[0] == 'Z' {
		return 0, 1
	}
	if len(s) > 3 && s[0] == ' ' {
		if s[1:4] == "UTC" || s[1:4] == "GMT" {
			return 0, 4
		}
		s, size = s[1:], 1
	}
	if len(s) < 5 || s[0] != '+' && s[0] != '-' {
		return 0, 0
	}
	minutesAt := 3
	if s[3] == ':' && len(s) > 5 {
		minutesAt = 4
	}
	hours, minutes := two(s, 1), two(s, minutesAt)
	if hours > 14 || minutes > 59 {
		return 0, 0
	}
	seconds = hours*3600 + minutes*60
	if s[0] == '-' {
		seconds = -seconds
	}
	return seconds, size + minutesAt + 2
}

func daysSinceEpoch(year, month, day int) int64 {
	// Years start in March here, which puts the leap day last.
	if month <= 2 {
		year, month = year-1, month+12
	}
	return int64(365*year + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + day - 719469)
}

// readTimeValue reads a JSON value: a time as text, or seconds to nanoseconds since 1970.
func readTimeValue(s string) stamp {
	if t, n := readTime(s); n > 0 {
		return t
	}
	whole := digitsLen(s)
	if whole < 10 || whole > 19 || whole%3 != 1 || s[0] > '7' {
		return stamp{}
	}
	var nanos int64
	digits := 0
	for i := 0; i < len(s) && digits < 19 && (isDigit(s[i]) || i == whole && s[i] == '.'); i++ {
		if s[i] != '.' {
			nanos, digits = nanos*10+int64(s[i]-'0'), digits+1
		}
	}
	for ; digits < 19; digits++ {
		nanos *= 10
	}
	return stamp{wall: nanos, zoned: nanos != 0}
}
