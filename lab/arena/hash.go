package arena

import (
	"encoding/binary"
	"hash/fnv"
	"math"
)

// Hash digests the time, score, items and rockets, and each bot's body, memory and random stream.
func (m *match) Hash() uint64 {
	var s state
	s.numbers(int(m.now), m.kills[0], m.kills[1])
	for _, back := range m.itemBack {
		s.numbers(int(back))
	}
	for _, r := range m.rockets {
		s.points(r.pos, r.aim)
	}
	for side := range m.bots {
		for _, b := range &m.bots[side] {
			s.points(b.pos, b.facing)
			s.numbers(b.stock[:]...)
			// b is a copy, so this draws nothing from the bot's own stream.
			s.numbers(int(b.loadedAt), int(b.respawnAt), int(b.target), b.dice.IntN(math.MaxInt32))
			for _, known := range b.memory {
				s.points(known.pos)
				s.numbers(int(known.ends))
			}
		}
	}
	digest := fnv.New64a()
	digest.Write(s)
	return digest.Sum64()
}

// state is a match in bytes that are the same on every platform.
type state []byte

func (s *state) numbers(numbers ...int) {
	for _, n := range numbers {
		*s = binary.AppendVarint(*s, int64(n))
	}
}

func (s *state) points(points ...Vec) {
	for _, p := range points {
		*s = binary.BigEndian.AppendUint64(*s, math.Float64bits(p.X))
		*s = binary.BigEndian.AppendUint64(*s, math.Float64bits(p.Y))
	}
}
