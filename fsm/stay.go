package fsm

// Ends reports whether the row that is firing leaves a state to which an earlier row
// led, and so ends that row's stay. Call it from [Listener.Fired].
func (in *Instance) Ends(firing, earlier RowID) bool {
	var taken *edge
	for _, e := range in.machine.rows[firing].edges {
		if in.inside(e.source) && (taken == nil || taken.source.contains(e.source)) {
			taken = e
		}
	}
	for _, target := range in.machine.rows[earlier].targets {
		if taken != nil && target != taken.domain && taken.domain.contains(target) {
			return true
		}
	}
	return false
}
