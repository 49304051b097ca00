package kafka

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	kafkago "github.com/segmentio/kafka-go"
)

// A balancer spreads each topic evenly, and leaves the partitions of the sticky one where they are.
type balancer struct {
	sticky string
	// count knows the topics that exist. kafka-go passes no partition at all if one topic is missing.
	count func() map[string]int

	mu   sync.Mutex
	held []int
}

// claim is what a member tells the group's leader. Members of all releases must agree on it, so keys may only be added.
type claim struct {
	Held []int `json:"held,omitempty"`
}

func (b *balancer) hold(assigned []kafkago.PartitionAssignment) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held = nil
	for _, a := range assigned {
		b.held = append(b.held, a.ID)
	}
}

// ProtocolName implements kafkago.GroupBalancer. No other program offers it, so none can share the group by mistake.
func (*balancer) ProtocolName() string { return "allocwatch" }

// UserData implements kafkago.GroupBalancer.
func (b *balancer) UserData() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return json.Marshal(claim{b.held})
}

// AssignGroups implements kafkago.GroupBalancer.
func (b *balancer) AssignGroups(members []kafkago.GroupMember, partitions []kafkago.Partition) kafkago.GroupMemberAssignments {
	counts := b.count()
	for _, p := range partitions {
		counts[p.Topic] = max(counts[p.Topic], p.ID+1)
	}
	members = slices.SortedFunc(slices.Values(members), func(a, b kafkago.GroupMember) int { return cmp.Compare(a.ID, b.ID) })
	assigned, load := kafkago.GroupMemberAssignments{}, map[string]int{}
	for _, m := range members {
		assigned[m.ID] = map[string][]int{}
	}
	for _, topic := range slices.Sorted(maps.Keys(counts)) {
		// Members' topics differ while a change of config rolls out.
		takers := slices.DeleteFunc(slices.Clone(members), func(m kafkago.GroupMember) bool { return !slices.Contains(m.Topics, topic) })
		if len(takers) == 0 {
			continue
		}
		owners := map[int]string{}
		if topic == b.sticky {
			owners = claims(takers, counts[topic])
		}
		give := func(id int, member string) {
			assigned[member][topic] = append(assigned[member][topic], id)
			load[member]++
		}
		for _, id := range slices.Sorted(maps.Keys(owners)) {
			give(id, owners[id])
		}
		for id := range counts[topic] {
			if owners[id] == "" {
				give(id, slices.MinFunc(takers, func(a, b kafkago.GroupMember) int {
					return cmp.Or(len(assigned[a.ID][topic])-len(assigned[b.ID][topic]), load[a.ID]-load[b.ID])
				}).ID)
			}
		}
	}
	return assigned
}

// claims grants each member the partitions that it holds, up to its fair share.
func claims(members []kafkago.GroupMember, partitions int) map[int]string {
	owners, share := map[int]string{}, (partitions+len(members)-1)/len(members)
	for _, m := range members {
		var c claim
		_ = json.Unmarshal(m.UserData, &c) // a claim that cannot be read is none
		for _, id := range c.Held[:min(len(c.Held), share)] {
			if id >= 0 && id < partitions && owners[id] == "" {
				owners[id] = m.ID
			}
		}
	}
	return owners
}
