// Package plainyaml reads the everyday part of YAML several times as fast as the full parser, which start-up waits for.
// It declines whatever else it meets, mistakes included, and the caller then asks the full parser.
package plainyaml

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// maxDepth is more than any rule needs, and keeps odd input off the stack.
const maxDepth = 16

// Parser reads documents. Its zero value is ready.
type Parser struct {
	text            string
	at              int
	line, lineStart int
	depth           int
	nodes           []*yaml.Node
	used            int
	open            []*yaml.Node // the children of the collections that are being read
}

// Mapping returns the document's top mapping, or nil. The nodes have a kind, a value, content and a place, but no tag.
// They hold until the next call.
func (p *Parser) Mapping(text string) *yaml.Node {
	p.text, p.at, p.line, p.lineStart, p.depth, p.open = text, 0, 1, 0, 0, p.open[:0]
	if p.used = 0; !isOrdinary(text) || p.nextIndent() != 0 {
		return nil
	}
	if top := p.mapping(0); p.nextIndent() < 0 {
		return top
	}
	return nil
}

// isOrdinary rules out tabs, control characters, and the line breaks and marks that Unicode adds.
func isOrdinary(text string) bool {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c-' ' > '~'-' ' && c != '\n' {
			r, size := utf8.DecodeRuneInString(text[i:])
			if r <= 0xa0 || r == 0x2028 || r == 0x2029 || r >= 0xfeff {
				return false
			}
			i += size - 1
		}
	}
	return true
}

func (p *Parser) node(kind yaml.Kind) *yaml.Node {
	if p.used == len(p.nodes) {
		p.nodes = append(p.nodes, &yaml.Node{})
	}
	n := p.nodes[p.used]
	p.used, n.Value, n.Content = p.used+1, "", n.Content[:0]
	n.Kind, n.Line, n.Column = kind, p.line, utf8.RuneCountInString(p.text[p.lineStart:p.at])+1
	return n
}

// closed gives a collection the children that were read since it began.
func (p *Parser) closed(n *yaml.Node, from int) *yaml.Node {
	n.Content, p.open = append(n.Content, p.open[from:]...), p.open[:from]
	return n
}

func (p *Parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return '\n'
}

func (p *Parser) restOfLine() string {
	line, _, _ := strings.Cut(p.text[p.at:], "\n")
	return line
}

func (p *Parser) skipSpaces() {
	for p.peek() == ' ' {
		p.at++
	}
}

func (p *Parser) nextLine() {
	p.at = min(p.at+len(p.restOfLine())+1, len(p.text))
	p.line, p.lineStart = p.line+1, p.at
}

// endLine moves to the next line, if this one has no more than a comment left.
func (p *Parser) endLine() bool {
	if p.skipSpaces(); p.peek() != '\n' && (p.peek() != '#' || p.text[p.at-1] != ' ') {
		return false
	}
	p.nextLine()
	return true
}

// nextIndent moves from a line's start to the next content, and returns its column, or -1 at the end.
func (p *Parser) nextIndent() int {
	for p.at < len(p.text) {
		if p.skipSpaces(); p.peek() != '\n' && p.peek() != '#' {
			return p.at - p.lineStart
		}
		p.nextLine()
	}
	return -1
}

func (p *Parser) atItem() bool { return strings.HasPrefix(p.text[p.at:], "- ") }

// keyLength is the length of the simple key that starts here, or 0.
func (p *Parser) keyLength() int {
	rest, n := p.text[p.at:], 0
	for n < min(len(rest), 100) && ((rest[n]|0x20)-'a' < 26 || rest[n] == '_' || n > 0 && rest[n]-'0' < 10) {
		n++
	}
	if n+1 < len(rest) && rest[n] == ':' && (rest[n+1] == ' ' || rest[n+1] == '\n') {
		return n
	}
	return 0
}

func (p *Parser) key() bool {
	n := p.keyLength()
	key := p.node(yaml.ScalarNode)
	key.Value, p.open = p.text[p.at:p.at+n], append(p.open, key)
	p.at += n + 1
	return n > 0
}

// add keeps a child, and reports whether there was one.
func (p *Parser) add(child *yaml.Node) bool {
	p.open = append(p.open, child)
	return child != nil
}

func (p *Parser) mapping(indent int) *yaml.Node {
	n, from := p.node(yaml.MappingNode), len(p.open)
	for p.depth++; p.depth < maxDepth && p.key() && p.add(p.valueOfKey(indent)); {
		if next := p.nextIndent(); next < indent {
			p.depth--
			return p.closed(n, from)
		} else if next > indent {
			break
		}
	}
	return nil
}

func (p *Parser) valueOfKey(indent int) *yaml.Node {
	if !p.endLine() {
		return p.inline(indent)
	}
	switch next := p.nextIndent(); {
	case next >= indent && p.atItem():
		return p.sequence(next)
	case next > indent:
		return p.mapping(next)
	}
	return nil
}

func (p *Parser) sequence(indent int) *yaml.Node {
	n, from := p.node(yaml.SequenceNode), len(p.open)
	for {
		p.at++
		var item *yaml.Node
		if p.skipSpaces(); p.keyLength() > 0 {
			item = p.mapping(p.at - p.lineStart)
		} else {
			item = p.inline(indent)
		}
		if !p.add(item) {
			return nil
		}
		if p.nextIndent() != indent || !p.atItem() {
			return p.closed(n, from)
		}
	}
}

// inline reads a value that starts on the line of its key or dash, and ends that value's last line.
func (p *Parser) inline(indent int) *yaml.Node {
	if c := p.peek(); c == '>' || c == '|' {
		return p.block(indent)
	}
	if n := p.flowValue(indent, false); n != nil && p.endLine() {
		return n
	}
	return nil
}

func (p *Parser) flowValue(indent int, inFlow bool) *yaml.Node {
	switch p.peek() {
	case '[':
		return p.flow(yaml.SequenceNode, ']', indent)
	case '{':
		return p.flow(yaml.MappingNode, '}', indent)
	case '\'', '"':
		return p.quoted()
	}
	return p.plain(inFlow)
}

func (p *Parser) flow(kind yaml.Kind, end byte, indent int) *yaml.Node {
	n, from := p.node(kind), len(p.open)
	skip := func() bool {
		for p.skipSpaces(); p.peek() == '\n' && p.at < len(p.text); p.skipSpaces() {
			p.nextLine()
		}
		return p.at-p.lineStart > indent || p.peek() == end
	}
	p.at++
	for p.depth++; p.depth < maxDepth && skip(); p.at++ {
		if p.peek() != end {
			if kind == yaml.MappingNode && (!p.key() || !skip()) || !p.add(p.flowValue(indent, true)) || !skip() {
				break
			}
		}
		if p.peek() == end {
			p.at, p.depth = p.at+1, p.depth-1
			return p.closed(n, from)
		}
		if p.peek() != ',' {
			break
		}
	}
	return nil
}
