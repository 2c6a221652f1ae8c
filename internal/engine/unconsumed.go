package engine

// HandleUnconsumed processes a current event that no running behavior has consumed: the
// event waits for its listener, is passed to a fallback, or is dropped.
func (h *AgentHeader) HandleUnconsumed(origin MailOrigin) {
	if h.AwaitsListener(h.Event, true, origin.Kind) {
		h.Block(origin)
		return
	}
	for _, accept := range h.Program().Fallbacks {
		if accept(&h.Root) {
			return
		}
	}
	if h.Flags&EventUsed == 0 {
		h.ReportDropped(h.Handling())
	}
}

// ReportDropped passes an unconsumed message to the agent's handler, or else to its crowd's.
func (h *AgentHeader) ReportDropped(message Message) {
	if extra := h.Extra; extra != nil && extra.Standalone != nil && extra.Standalone.OnDropped != nil {
		extra.Standalone.OnDropped(message)
	} else if host := h.Host(); host != nil {
		host.ReportDropped(h, message)
	}
}
