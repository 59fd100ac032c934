package colosseum

import game "example.com/botd/games/colosseum"

// bothLayers fires the two layers on one tick. The first has first call on the launcher.
type bothLayers struct {
	first  firstLayer
	second secondLayer
}

func (s bothLayers) Act(obs *game.Observation, intent *game.Intent) {
	s.first.Act(obs, intent)
	s.second.Act(obs, intent)
}
