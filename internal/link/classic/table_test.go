package classic

import (
	"bytes"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
)

func frame(kind byte, values ...float64) []byte {
	var sent bytes.Buffer
	w := newWire(nil, &sent)
	w.begin(kind)
	w.add(values...)
	_ = w.send() // a buffer takes everything
	return sent.Bytes()
}

// turnOf is tank 1 at (100, 200), its hull facing east and its gun north.
func turnOf(round, turn float64, records ...float64) []byte {
	return frame(turnFrame, append([]float64{7, 1, round, turn, 1, 100, 200, math.Pi / 2, 8, 0, 0, 90, 0.5}, records...)...)
}

var twoResults = frame(resultFrame, 40, 50, 10, 1, 2, 3, 4, 10, 2, 0, 0, 0, 9, 0, 0, 0, 4, 0, 8000)

// serve plays the bridge's side of a duel from a script.
func serve(player robocode.Player, script ...[]byte) (Result, []byte, error) {
	b := Battle{Rules: robocode.ClassicRules(), Rounds: 2, Log: hclog.NewNullLogger(), Entrants: []Entrant{{Players: []robocode.Player{player}}, {}}}
	var replies bytes.Buffer
	result, err := newTable(b, []robot{{tanks: 1}, {title: "a.Foe", tanks: 1}}).serve(newWire(bytes.NewReader(slices.Concat(script...)), &replies))
	return result, replies.Bytes(), err
}

func TestTurnsAndOrdersChangeFrameOfReference(t *testing.T) {
	player := &drivers.Recorder{Player: drivers.Func(func(_ *robocode.Observation, i *robocode.Intent) {
		*i = robocode.Intent{Speed: 100, Turn: 0.1, GunTurn: -0.2, RadarTurn: math.NaN(), Fire: 2}
	})}
	scanToTheRight := []float64{scanRecord, 2, math.Pi / 2, 50, 0, -3, 80}
	result, replies, err := serve(player, turnOf(0, 0, scanToTheRight...), turnOf(0, 3, wallRecord, deadRecord), turnOf(1, 0), twoResults)
	require.NoError(t, err)

	require.Len(t, player.Turns, 3)
	first, second, third := player.Turns[0].Seen, player.Turns[1].Seen, player.Turns[2].Seen
	assert.InDeltaSlice(t, []float64{0, math.Pi / 2, 100, 150}, []float64{first.Self.Heading, first.Self.Gun, first.Scans[0].Pos.X, first.Scans[0].Pos.Y}, 1e-12)
	assert.True(t, second.HitWall && second.Dead && !third.Dead)
	assert.Equal(t, []int{1, 4, 5, 2}, []int{first.Clock, second.Clock, third.Clock, third.Round})
	assert.Equal(t, bytes.Repeat(frame(ordersFrame, 7, 8, -0.1, 0.2, math.Copysign(0, -1), 2), 3), replies)

	assert.Equal(t, 40, result.Turns)
	assert.InDelta(t, 70, result.Tanks[0].Score.Total(), 0)
	assert.Equal(t, 2, result.Tanks[0].Skipped)
	assert.Equal(t, TankResult{Name: "a.Foe", Entrant: 1, Score: robocode.Score{BulletDamage: 9}, CPUPerTurn: 2000}, result.Tanks[1])
}

func TestABattleWithoutAWholeResultFails(t *testing.T) {
	for want, script := range map[string][][]byte{
		io.EOF.Error():        {turnOf(0, 0)},
		"cut short":           {turnOf(0, 0, scanRecord, 2)},
		"unknown kind 99":     {turnOf(0, 0, 99)},
		"too long":            {[]byte("Error: a stray line")},
		"left out a robot":    {turnOf(0, 0), frame(resultFrame, 40)},
		errLeftOut.Error():    {twoResults}, // our robot never had a turn
		"the engine's reason": {append([]byte{failureFrame, 0, 0, 0, 19}, "the engine's reason"...)},
	} {
		_, _, err := serve(drivers.Idle(), script...)
		assert.ErrorContains(t, err, want)
	}
}

func TestImpossibleBattlesAreRefusedBeforeJavaStarts(t *testing.T) {
	for want, spoil := range map[string]func(*Battle){
		"tank-royale rules": func(b *Battle) { b.Rules.Engine = robocode.TankRoyale },
		"at least 1 round":  func(b *Battle) { b.Rounds = 0 },
		"two sides":         func(b *Battle) { b.Entrants = nil },
		"400 to 5000":       func(b *Battle) { b.Rules.Width = 10 },
		"1ms to 1h":         func(b *Battle) { b.Allowance = 1 },
	} {
		b := duel(drivers.Idle(), "sample.Walls")
		spoil(&b)
		_, err := Fight(t.Context(), b)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzFrames(f *testing.F) {
	f.Add(slices.Concat(turnOf(0, 0, hitRecord, 1, 90, 1, 2, 0, 0, 0, 3), twoResults))
	f.Fuzz(func(t *testing.T, script []byte) {
		if result, _, err := serve(drivers.Sentry(), script); err == nil {
			require.Len(t, result.Tanks, 2)
		}
	})
}
