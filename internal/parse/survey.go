package parse

const surveyReach = 16 << 10

// Survey describes a block from a few lines at each end.
type Survey struct {
	// First and Last are the times at its ends, or 0.
	First, Last int64
	// Format, Source and Host are those of a typical line, and Level is the lowest seen.
	Format, Source, Host, Level string
	// Zoneless is set if the first time states no zone, and nothing around it does.
	Zoneless bool
}

// Survey reads up to the given number of records at the start of the block that was parsed last, and the time at its end.
// Its strings hold until the parser is used again.
func (p *Parser) Survey(records int) Survey {
	const undatedLimit = 40
	// A block with no time near its end has, as a rule, none at all.
	if near := len(p.data) - surveyReach; near > p.datedTo {
		p.datedTo = p.lineStart(near)
	}
	s := Survey{Last: p.timeBefore(len(p.data))}
	p.taken = p.taken[:0]
	var keep scratch
	for at, n := 0, 0; at < len(p.data) && (n < records || s.First == 0 && s.Last != 0 && n < undatedLimit); n++ {
		at = p.frameNext(at)
		e := p.parseRecord()
		if e == nil {
			continue
		}
		if s.First == 0 {
			head := &p.record.head
			s.First = e.Time
			s.Zoneless = e.Time != 0 && !head.stamp.zoned && !head.env.stamp.zoned && !p.block.Clock.zoned
		}
		if e.Level != "" && (s.Level == "" || LevelRank(e.Level) < LevelRank(s.Level)) {
			s.Level = e.Level
		}
		if s.Format == "" || e.Format != formatText && e.Format != formatBanner && (s.Format == formatText || s.Format == formatBanner) {
			if s.Format = e.Format; e.Envelope != "" {
				s.Format = e.Envelope
			}
		}
		if s.Source == "" && e.Source != SourceSystemd && e.Source != SourceKernel {
			s.Source = e.Source
		}
		if s.Host == "" {
			keep = append(keep, e.Host...)
			s.Host = view(keep)
		}
	}
	return s
}
