package bench

import (
	"testing"

	"github.com/wits-go/wits/agent"
)

// Spawn's B/op is the memory of an agent of BTReact, with its pointer to the NPC.
func BenchmarkSpawn(b *testing.B) {
	brain, npc := agent.MustCompile(reactTree()), new(NPC)
	b.ReportAllocs()
	for b.Loop() {
		brain.Spawn(npc)
	}
}
