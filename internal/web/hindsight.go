package web

import (
	"example.com/botd/internal/replay"
	"example.com/botd/personality"
)

const mostDifferences = 20

// whatIf compares the bot with itself under the changes in "set". It opens no file.
func whatIf(q question) ([]replay.Difference, error) {
	changed := func(p *personality.Personality) (*personality.Personality, error) { return p.With(q.Form["set"]...) }
	return replay.Compare(q.Context(), q.reel, changed, mostDifferences)
}

// tableCase returns the text of a table test, for the browser to save.
func (p Page) tableCase(q question) (string, error) {
	saved, err := replay.MakeCase(q.Context(), &personality.Library{Dirs: p.Characters}, q.track, q.tick)
	return saved.File(), err
}
