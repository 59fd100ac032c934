package catalog

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"example.com/botd/bot"
	"example.com/botd/games/colosseum"
	arena "example.com/botd/internal/arena/colosseum"
	states "example.com/botd/states/colosseum"
)

// colosseumGame has one defender meet each attacker in turn. A round is one match against each.
type colosseumGame struct{}

func (colosseumGame) Info() bot.Info {
	return bot.Info{
		Name:      "colosseum",
		Summary:   "Swarm Colosseum: hold a point against a swarm, with twenty interceptors and a gun",
		Charts:    []string{"colosseum", "colosseum-attacker"},
		Character: "warden",
		Against:   []string{"synchronized_ring"},
		Rounds:    1,
	}
}

func (colosseumGame) fit(options bot.Options) (err error) {
	if bot.Fits(options.Personality, "colosseum") == nil {
		_, err = states.NewDefender(options)
	} else {
		_, err = states.NewAttacker(options)
	}
	return err
}

func (colosseumGame) Play(ctx context.Context, match bot.Match) (bot.Result, error) {
	if len(match.Players) != 1 || len(match.Against) == 0 {
		return bot.Result{}, errors.New("colosseum needs exactly one defender, and at least one attacker to play against")
	}
	names, player := roll{}, match.Players[0]
	defender, err := states.NewDefender(bot.Options{Name: names.add(player.Name), Personality: player, Watch: match.Watch})
	if err != nil {
		return bot.Result{}, err
	}
	var all arena.Tally
	var attackers []bot.Standing
	for _, opponent := range match.Against {
		attacker, err := states.NewAttacker(bot.Options{Name: names.add(opponent.Name), Personality: opponent.Personality, Watch: match.Watch})
		if err != nil {
			return bot.Result{}, err
		}
		var own arena.Tally
		if err := playSeries(ctx, match, defender, attacker, &own, &all); err != nil {
			return bot.Result{}, err
		}
		result := attacker.Result(1 - own.MeanScore())
		result.Figures["breaches"] = float64(own.Breaches)
		attackers = append(attackers, result)
	}
	return judgeDefence(defender.Core, all, attackers), nil
}

// playSeries draws its matches' seeds, so that series with neighbouring seeds share no match.
func playSeries(ctx context.Context, match bot.Match, defender colosseum.Player, attacker colosseum.Attacker, tallies ...*arena.Tally) error {
	seeds := rand.NewPCG(match.Seed, 0)
	for range match.Rounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		outcome := arena.Play(seeds.Uint64(), defender, attacker)
		for _, tally := range tallies {
			tally.Add(outcome)
		}
	}
	return nil
}

func judgeDefence(defender *bot.Core, tally arena.Tally, attackers []bot.Standing) bot.Result {
	own, matches := defender.Result(tally.MeanScore()), float64(tally.Matches)
	own.Figures = bot.Figures{
		"score_deviation": tally.ScoreDeviation(),
		"hp":              float64(tally.Sum.HP) / matches,
		"launched":        float64(tally.Sum.Launched) / matches,
		"blast_kills":     float64(tally.Sum.BlastKills) / matches,
		"gun_kills":       float64(tally.Sum.GunKills) / matches,
	}
	return bot.Result{
		Ticks:   tally.Sum.Ticks,
		Outcome: fmt.Sprintf("%s held %d of %d", defender.Name(), tally.Matches-tally.Breaches, tally.Matches),
		Merit:   own.Score,
		Bots:    append([]bot.Standing{own}, attackers...),
		Figures: bot.Figures{"breaches": float64(tally.Breaches), "matches": matches},
	}
}
