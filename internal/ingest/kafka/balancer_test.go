package kafka

import (
	"fmt"
	"testing"

	kafkago "github.com/segmentio/kafka-go"
)

func TestBalancer(t *testing.T) {
	both := []string{"logs", "signals"}
	check := func(counts map[string]int, want string, members ...kafkago.GroupMember) {
		t.Helper()
		b := &balancer{sticky: "signals", count: func() map[string]int { return counts }}
		if got := fmt.Sprint(b.AssignGroups(members, nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	check(map[string]int{"logs": 3, "signals": 1}, "map[a:map[logs:[0 2]] b:map[logs:[1] signals:[0]]]",
		kafkago.GroupMember{ID: "b", Topics: both}, kafkago.GroupMember{ID: "a", Topics: both})
	check(map[string]int{"logs": 3, "signals": 1}, "map[a:map[logs:[0 2] signals:[0]] b:map[logs:[1]]]",
		kafkago.GroupMember{ID: "a", Topics: both, UserData: []byte(`{"held":[0]}`)}, kafkago.GroupMember{ID: "b", Topics: both, UserData: []byte(`{"held":[0]}`)})
	check(map[string]int{"signals": 4}, "map[a:map[signals:[2 3]] b:map[signals:[0 1]]]",
		kafkago.GroupMember{ID: "a", Topics: both, UserData: []byte("junk")}, kafkago.GroupMember{ID: "b", Topics: both, UserData: []byte(`{"held":[0,1,2,3,9]}`)})
	check(map[string]int{"logs": 2, "more": 2}, "map[a:map[logs:[0]] b:map[logs:[1] more:[0 1]]]",
		kafkago.GroupMember{ID: "a", Topics: both}, kafkago.GroupMember{ID: "b", Topics: []string{"logs", "more"}})
}
