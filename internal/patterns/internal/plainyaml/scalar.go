package plainyaml

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// plain reads a scalar with no quotes, on one line. Its caller declines a second line.
func (p *Parser) plain(inFlow bool) *yaml.Node {
	n := p.node(yaml.ScalarNode)
	value, _, _ := strings.Cut(p.restOfLine(), " #")
	if inFlow {
		if end := strings.IndexAny(value, ",[]{}?"); end >= 0 {
			value = value[:end]
		}
	}
	value = strings.TrimRight(value, " ")
	if value == "" || strings.IndexByte("-?:,[]{}#&*!|>%@`", value[0]) >= 0 || strings.Contains(value, ": ") || value[len(value)-1] == ':' {
		return nil
	}
	n.Value, p.at = value, p.at+len(value)
	return n
}

// quoted reads a scalar in quotes, on one line, whose only escapes are those of its quote and the backslash.
func (p *Parser) quoted() *yaml.Node {
	n, line := p.node(yaml.ScalarNode), p.restOfLine()
	quote, start := line[0], 1
	for i := 1; i < len(line); i++ {
		var next byte
		if i+1 < len(line) {
			next = line[i+1]
		}
		switch c := line[i]; {
		case quote == '"' && c == '\\' && next != '"' && next != '\\':
			return nil
		case quote == '"' && c == '\\', quote == '\'' && c == quote && next == quote:
			n.Value, start = n.Value+line[start:i], i+1
			i++
		case c == quote:
			n.Value, p.at = n.Value+line[start:i], p.at+i+1
			return n
		}
	}
	return nil
}

// block reads a folded or literal scalar of one paragraph, whose lines are indented alike.
func (p *Parser) block(indent int) *yaml.Node {
	n, header := p.node(yaml.ScalarNode), p.restOfLine()
	if len(header) > 1 && header[1:] != "-" {
		return nil
	}
	joint := " "
	if header[0] == '|' {
		joint = "\n"
	}
	var space [16]string
	lines, own := space[:0], 0
	for p.nextLine(); p.at < len(p.text); p.nextLine() {
		line := p.restOfLine()
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		if line == "" && strings.HasPrefix(strings.TrimLeft(p.text[p.at:], "\n"), " ") {
			return nil
		}
		if line == "" || spaces <= indent && spaces < len(line) {
			break
		}
		if own != 0 && spaces != own || spaces == len(line) {
			return nil
		}
		lines, own = append(lines, line[spaces:]), spaces
	}
	if len(lines) == 0 {
		return nil
	}
	if n.Value = strings.Join(lines, joint); len(header) == 1 && p.text[p.at-1] == '\n' {
		n.Value += "\n"
	}
	return n
}
