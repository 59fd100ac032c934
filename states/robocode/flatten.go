package robocode

// flattening surfs with the views that learn from where we have been. That is all
// that a learning gun knows of us, so avoiding those places takes its signal away.
func flattening(m *Mind) surfing { return surfing{Mind: m, flatten: true} }
