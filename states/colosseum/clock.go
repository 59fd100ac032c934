package colosseum

import "example.com/botd/bot"

// clock keeps a bot's time rising while the game's tick starts again with each match.
type clock struct {
	now  float64
	tick int
}

// advance moves to the game's tick. If that begins another match it raises new_match and returns true.
func (c *clock) advance(tick int, events *bot.Events) bool {
	restarted := tick <= c.tick
	if restarted {
		c.tick = 0
		events.Raise("new_match")
	}
	c.now += float64(max(tick-c.tick, 0))
	c.tick = tick
	return restarted
}
