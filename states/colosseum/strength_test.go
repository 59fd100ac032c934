package colosseum_test

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/internal/reference"
	"example.com/botd/personality"
)

// measuredRow is a pairing as the game's own engine played it: defender, attacker,
// breaches in 100, mean score and its deviation.
var measuredRow = regexp.MustCompile(`^\| ([a-z_]+) \| ([a-z_]+) \| (\d+) \| ([\d.]+) \| ([\d.]+) \|`)

func TestReferenceArenaAgreesWithTheOriginalEngine(t *testing.T) {
	const theirs, ours = 100.0, 60.0
	compared := 0
	for _, line := range reference.Lines(t, reference.Path(t, "colosseum/rules.md")) {
		row := measuredRow.FindStringSubmatch(string(line))
		if row == nil {
			continue
		}
		defender := strings.Replace(row[1], "convergence_blast_scheduler", "by-the-book", 1)
		if _, err := library.Load(defender); errors.Is(err, personality.ErrUnknown) {
			continue
		}
		number := func(column int) float64 {
			x, err := strconv.ParseFloat(row[column], 64)
			require.NoError(t, err)
			return x
		}
		tally := series(ours, newDefender(t, defender), newAttacker(t, row[2]))
		pooled := (number(3) + float64(tally.Breaches)) / (theirs + ours)
		breachError := math.Sqrt(pooled * (1 - pooled) * (1/theirs + 1/ours))
		scoreError := math.Hypot(number(5)/math.Sqrt(theirs), tally.ScoreDeviation()/math.Sqrt(ours))
		assert.InDelta(t, number(3)/theirs, float64(tally.Breaches)/ours, max(3*breachError, 0.03), "breaches: %s", line)
		assert.InDelta(t, number(4), tally.MeanScore(), max(3*scoreError, 0.02), "score: %s", line)
		compared++
	}
	assert.Positive(t, compared)
}

// duel returns the breaches and the summed mean scores of a defender over several attackers.
func duel(t *testing.T, defender string, attackers ...game.Attacker) (breaches int, score float64) {
	t.Helper()
	for _, attacker := range attackers {
		tally := series(15, newDefender(t, defender), attacker)
		breaches, score = breaches+tally.Breaches, score+tally.MeanScore()
	}
	return breaches, score
}

func assertWardenHalvesTheBreaches(t *testing.T, attackers ...game.Attacker) {
	t.Helper()
	bookBreaches, bookScore := duel(t, "by-the-book", attackers...)
	breaches, score := duel(t, "warden", attackers...)
	assert.Less(t, 2*breaches, bookBreaches)
	assert.Greater(t, score, bookScore)
}

func TestWardenOutdoesTheBookAgainstThePublishedAttackers(t *testing.T) {
	var attackers []game.Attacker
	for _, name := range []string{"rush", "multi_axis", "decoy_screen", "synchronized_ring", "interleaved_shell_ring", "depth_shell_saturation"} {
		attackers = append(attackers, newAttacker(t, name))
	}
	assertWardenHalvesTheBreaches(t, attackers...)
}

func TestWardenOutdoesTheBookAgainstTheCorrectedShells(t *testing.T) {
	assertWardenHalvesTheBreaches(t, newAttacker(t, "interleaved_shell_ring_corrected"), newAttacker(t, "depth_shell_saturation_corrected"))
}

// swerving is a ring whose drones, once inside 170, fly at an angle to the asset.
type swerving struct {
	ring  game.Attacker
	angle func(tick int, drone game.Drone) float64
}

func (s swerving) Act(obs *game.AttackerObservation, intent *game.AttackerIntent) {
	s.ring.Act(obs, intent)
	for _, drone := range obs.Drones {
		if drone.Pos.Len() < 170 {
			ahead := geom.Polar(drone.Pos.Angle()+math.Pi+s.angle(obs.Tick, drone), 2*game.DroneSpeed)
			intent.Steer = append(intent.Steer, game.Steer{Drone: drone.ID, Waypoint: drone.Pos.Add(ahead)})
		}
	}
}

func TestWardenOutdoesTheBookAgainstDronesThatDoNotFlyStraight(t *testing.T) {
	spiral := func(int, game.Drone) float64 { return 0.6 }
	zigzag := func(tick int, drone game.Drone) float64 { return 0.6 - 1.2*float64((tick+int(drone.ID))/3%2) }
	feint := func(tick int, _ game.Drone) float64 {
		if tick > 108 && tick < 140 {
			return math.Pi
		}
		return 0
	}
	for name, angle := range map[string]func(int, game.Drone) float64{"spiral": spiral, "zigzag": zigzag, "feint": feint} {
		t.Run(name, func(t *testing.T) {
			assertWardenHalvesTheBreaches(t, swerving{newAttacker(t, "synchronized_ring"), angle})
		})
	}
}
