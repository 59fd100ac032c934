package catalog

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"example.com/botd/bot"
	"example.com/botd/games/tremulous"
	arena "example.com/botd/internal/arena/tremulous"
	states "example.com/botd/states/tremulous"
)

const (
	largestTremulousTeam  = 32
	longestTremulousMatch = 120 // minutes
)

// tremulousGame has the players, repeated in turn until the team is full, face scripted
// aliens. A round is one match.
type tremulousGame struct{}

func (tremulousGame) Info() bot.Info {
	return bot.Info{
		Name:      "tremulous",
		Summary:   "Tremulous: a team of humans holds its base and attacks the aliens' nest",
		Charts:    []string{"tremulous"},
		Character: "soldier",
		Rounds:    1,
		Options: []bot.Option{
			{Name: "map", Default: "depot", Of: arena.Maps(), Doc: "the map"},
			{Name: "team-size", Default: "4", Doc: "how many bots join the scripted player; the characters are repeated to fill the team"},
			{Name: "aliens", Default: "5", Doc: "how many aliens"},
			{Name: "minutes", Default: "20", Doc: "the time limit; sudden death begins at three fifths of it"},
		},
	}
}

func (tremulousGame) fit(options bot.Options) error {
	_, err := states.NewTeam(0).Add(options)
	return err
}

func (tremulousGame) Play(ctx context.Context, match bot.Match) (bot.Result, error) {
	settings, size, err := skirmishSettings(match)
	if err != nil {
		return bot.Result{}, err
	}
	team, names := states.NewTeam(match.Seed), roll{}
	series := skirmishes{bots: make([]*states.Bot, size), tallies: make([]arena.Tally, size)}
	players := make([]tremulous.Player, size)
	for i := range players {
		p := match.Players[i%len(match.Players)]
		if series.bots[i], err = team.Add(bot.Options{Name: names.add(p.Name), Personality: p, Watch: match.Watch}); err != nil {
			return bot.Result{}, err
		}
		players[i] = series.bots[i]
	}
	seeds := rand.NewPCG(match.Seed, 0)
	for range match.Rounds {
		settings.Seed, settings.Start = seeds.Uint64(), float64(series.ticks)/arena.TicksPerSecond
		world := arena.New(settings, players)
		for world.Step() {
			if err := ctx.Err(); err != nil {
				return bot.Result{}, err
			}
		}
		series.add(world.Result())
	}
	return series.result(), nil
}

func skirmishSettings(match bot.Match) (settings arena.Settings, teamSize int, err error) {
	var problems []error
	count := func(option string, most int) int {
		n, err := strconv.Atoi(match.Options[option])
		if err != nil || n < 1 || n > most {
			problems = append(problems, fmt.Errorf("%s must be a whole number from 1 to %d, not %q", option, most, match.Options[option]))
		}
		return n
	}
	if len(match.Against) > 0 {
		problems = append(problems, errors.New("tremulous has no opponents to choose: its aliens are scripted, and --aliens sets their number"))
	}
	if len(match.Players) > largestTremulousTeam {
		problems = append(problems, fmt.Errorf("a team has at most %d bots", largestTremulousTeam))
	}
	teamSize = max(len(match.Players), count("team-size", largestTremulousTeam))
	settings.Aliens, settings.TimeLimit = count("aliens", largestTremulousTeam), 60*float64(count("minutes", longestTremulousMatch))
	settings.Level, err = arena.Map(match.Options["map"])
	return settings, teamSize, errors.Join(append(problems, err)...)
}

// skirmishes adds up one team's matches.
type skirmishes struct {
	bots    []*states.Bot
	tallies []arena.Tally
	wins    [arena.Aliens + 1]int
	matches int
	ticks   int
	merit   float64
}

func (s *skirmishes) add(r arena.Result) {
	s.matches++
	s.wins[r.Winner]++
	s.ticks += r.Ticks
	// Victory alone is a coin's toss between close characters, while the lead and the exchange
	// move with every fight. Those alone would reward a team that never leaves its base.
	if s.merit += 12.5*(r.Lead+1) + 25*r.Exchange; r.Winner == arena.Humans {
		s.merit += 50
	}
	for i, tally := range r.Players {
		sum := &s.tallies[i]
		sum.Score, sum.Kills, sum.Deaths = sum.Score+tally.Score, sum.Kills+tally.Kills, sum.Deaths+tally.Deaths
	}
}

func (s *skirmishes) result() bot.Result {
	humans, aliens, draws := s.wins[arena.Humans], s.wins[arena.Aliens], s.wins[arena.NoSide]
	result := bot.Result{
		Ticks: s.ticks, Merit: s.merit / float64(s.matches),
		Outcome: fmt.Sprintf("humans won %d of %d matches", humans, s.matches),
		Figures: bot.Figures{"human_wins": float64(humans), "alien_wins": float64(aliens), "draws": float64(draws)},
	}
	if length := time.Duration(s.ticks/arena.TicksPerSecond) * time.Second; s.matches == 1 {
		result.Outcome = fmt.Sprint([...]string{"a draw", "humans win", "aliens win"}[humans+2*aliens], " after ", length)
	}
	for i, b := range s.bots {
		own := b.Result(math.Round(s.tallies[i].Score))
		own.Figures = bot.Figures{"kills": float64(s.tallies[i].Kills), "deaths": float64(s.tallies[i].Deaths)}
		result.Bots = append(result.Bots, own)
	}
	return result
}
