package pipeline

import "github.com/allocwatch/allocwatch/internal/parse"

// MatchBriefly is Match for a stream of small blocks. It describes a block by its first record alone.
func (m *Matcher) MatchBriefly(block parse.Block) *Batch {
	return m.match(block, 1, m.options.Rules.Unselective())
}

// Renumber gives each line of a block that began at line 1 its number from the list.
func (b *Batch) Renumber(numbers []int64) { b.shift(0, numbers) }
