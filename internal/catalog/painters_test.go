package catalog

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/scene"
	"example.com/botd/personality"
)

// matchToRecord is a game's default match, or with names that of a player and its opponent.
func matchToRecord(tb testing.TB, game bot.Game, rounds int, names ...string) bot.Match {
	tb.Helper()
	library := &personality.Library{Game: game.Info().Name}
	if len(names) == 0 {
		names = append([]string{game.Info().Character}, game.Info().Against...)
	}
	player, err := library.Load(names[0])
	require.NoError(tb, err)
	against, err := bot.Opponents(game, library, names[1:], nil)
	require.NoError(tb, err)
	return bot.Match{Seed: 1, Rounds: rounds, Players: []*personality.Personality{player}, Against: against}
}

func playRecorded(tb testing.TB, game bot.Game, match bot.Match, path string) bot.Result {
	tb.Helper()
	rec, err := recording.Start(recording.Options{Path: path})
	require.NoError(tb, err)
	match.Watch = rec.Watch("", Painter)
	result, err := bot.Play(tb.Context(), game, match)
	require.NoError(tb, err)
	require.NoError(tb, rec.Close(result.Outcome))
	return result
}

// drawn checks that each shape has a style and the numbers that its form needs, and notes its layer or name.
func drawn(t *testing.T, stage *scene.Stage, shapes []int32, seen map[string]bool) {
	t.Helper()
	for len(shapes) > 0 {
		if scene.StyleID(shapes[0]) == scene.Blank {
			shapes = shapes[2+shapes[1]:]
			continue
		}
		style, count := stage.Styles[shapes[0]], shapes[1]
		fits := map[scene.Form]bool{
			scene.Glyph: count == 4 && style.Path != "", scene.Lines: count%4 == 0, scene.Tiles: count%4 == 0, scene.Arc: count == 3 || count == 5,
			scene.Profile: count > 5, scene.Tag: count == 4, scene.Figure: count == 1, scene.Focus: count == 3,
		}
		if !fits[style.Form] {
			require.Failf(t, "malformed shape", "%d numbers for %+v", count, style)
		}
		seen[style.Layer], seen[style.Name], shapes = true, true, shapes[2+count:]
	}
}

func TestEveryGameIsPainted(t *testing.T) {
	for name, want := range map[string]struct{ bots, things []string }{
		"robocode":  {[]string{"by-the-book", "by-the-book"}, []string{"enemy waves", "own waves", "danger", "shadows", "bullet", "destination"}},
		"colosseum": {nil, []string{"the asset", "radar tracks", "striker", "interceptor", "pursuit"}},
		"tremulous": {nil, []string{"reactor", "overmind", "aliens", "goal", "aim", "names"}},
	} {
		t.Run(name, func(t *testing.T) {
			game, err := Game(name)
			require.NoError(t, err)
			match, path := matchToRecord(t, game, 1, want.bots...), filepath.Join(t.TempDir(), "match.rec")
			if name == "tremulous" {
				match.Options = map[string]string{"minutes": "3"}
			}
			unrecorded, err := bot.Play(t.Context(), game, match)
			require.NoError(t, err)
			assert.Equal(t, unrecorded, playRecorded(t, game, match, path), "recording must not change a match")

			rec, err := recording.Open(path)
			require.NoError(t, err)
			seen := map[string]bool{}
			for _, track := range rec.Tracks() {
				reel := track.Reel()
				cursor := reel.Cursor()
				for tick, end := reel.Span(); tick < end; tick++ {
					require.NoError(t, cursor.Seek(tick))
					drawn(t, cursor.Stage, cursor.Shapes, seen)
				}
				drawn(t, cursor.Stage, cursor.Stage.Backdrop, seen)
			}
			for _, thing := range want.things {
				assert.True(t, seen[thing], thing)
			}
		})
	}
}
