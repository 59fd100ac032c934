package catalog

import (
	"example.com/botd/bot"
	"example.com/botd/internal/painter/colosseum"
	"example.com/botd/internal/painter/robocode"
	"example.com/botd/internal/painter/tremulous"
	"example.com/botd/internal/scene"
)

// Painter returns what draws a bot's game, or nil if that has no picture.
func Painter(core *bot.Core) scene.Painter {
	for _, painterFor := range []func(*bot.Core) scene.Painter{
		colosseum.New,
		robocode.New,
		tremulous.New,
	} {
		if painter := painterFor(core); painter != nil {
			return painter
		}
	}
	return nil
}
