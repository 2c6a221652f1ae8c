package engine

// SharedKey is a key of a brain that can be bound to a team's key.
type SharedKey interface {
	// Name returns the key's name.
	Name() string
	// Team returns the team whose value the agent uses, or nil.
	Team(agent *AgentHeader) *AgentHeader
	// IsHeldBy reports whether team declares the key.
	IsHeldBy(team *AgentHeader) bool
	// Bind makes agent use the value of team, which must declare the key, or its own value
	// if team is nil. This does not count as a change of the value.
	Bind(agent, team *AgentHeader)
}

// SharedKeyProvider is implemented by an export of a program that has shared keys.
type SharedKeyProvider interface {
	// SharedKeys returns the keys, sorted by name.
	SharedKeys() []SharedKey
}
