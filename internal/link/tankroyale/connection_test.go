package tankroyale

import (
	"math"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link"
)

// echo orders its turn's number as its speed, so that a test can tell which tick was answered.
func echo(o *robocode.Observation, i *robocode.Intent) { i.Speed = float64(o.Turn) }

func (v *visitor) seen(field func(robocode.Observation) int) (values []int) {
	for _, turn := range v.Turns {
		values = append(values, field(turn.Seen))
	}
	return values
}

func turnOf(o robocode.Observation) int { return o.Turn }

func TestATickBecomesAnObservationAndOrdersAnIntent(t *testing.T) {
	s := newStage(t)
	v := s.begin(drivers.Func(func(_ *robocode.Observation, i *robocode.Intent) {
		*i = robocode.Intent{Speed: math.NaN(), Turn: math.Pi / 36, Fire: 7, Colours: robocode.Colours{Body: robocode.RGB(0, 10, 255)}}
	}))
	s.say(`{"type":"SomethingNew","events":3}`, `not JSON`, tickOf(1, 100,
		`{"type":"ScannedBotEvent","scannedBotId":3,"x":1,"y":2,"energy":70}`,
		`{"type":"ScannedBotEvent","scannedBotId":1,"x":3,"y":4,"energy":2}`,
		`{"type":"BulletHitBotEvent","victimId":1,"energy":-2,"bullet":{"bulletId":4,"ownerId":2,"power":1}}`))
	answer := s.hear("BotIntent")
	assert.InDeltaSlice(t, []float64{0, 5, 3}, []any{answer["targetSpeed"], answer["turnRate"], answer["firepower"]}, 1e-12)
	assert.Equal(t, "#000AFF", answer["bodyColor"])

	s.say(tickOf(2, -1), `{"type":"GameEndedEventForBot","results":{"totalScore":3}}`, gameStart)
	s.hear("BotReady") // and no intent from the dead
	require.Error(t, s.hangUp(v, websocket.StatusGoingAway, ""))

	o := v.Turns[0].Seen
	assert.Equal(t, robocode.Rules{Width: 900, Height: 700, GunCooling: 0.2, InactivityTurns: 100}, *o.Rules)
	assert.InDelta(t, -math.Pi/2, o.Self.Heading, 1e-12)
	assert.Equal(t, []bool{false, true}, []bool{o.Scans[0].Teammate, o.Scans[1].Teammate})
	assert.Equal(t, []int{1}, o.Deaths)
	assert.True(t, v.Turns[1].Seen.Dead)
	assert.Equal(t, []link.Phase{link.Waiting, link.Playing, link.Waiting, link.Playing}, v.phases)
}

// thinker stops in each turn until it is let go.
type thinker struct{ busy, proceed chan struct{} }

func newThinker() thinker { return thinker{make(chan struct{}), make(chan struct{})} }

func (p thinker) Act(o *robocode.Observation, i *robocode.Intent) {
	p.busy <- struct{}{}
	<-p.proceed
	echo(o, i)
}

// overtake sends frames while the player thinks, and returns the intents heard from then on.
func (s *stage) overtake(p thinker, frames ...[]string) <-chan any {
	speeds := make(chan any, 10)
	go func() { // pongs arrive only while someone reads
		defer close(speeds)
		for fields := map[string]any{}; wsjson.Read(s.t.Context(), s.socket, &fields) == nil; {
			speeds <- fields["targetSpeed"]
		}
	}()
	for _, batch := range frames {
		<-p.busy
		s.say(batch...)
		s.sync()
		p.proceed <- struct{}{}
	}
	return speeds
}

func TestOnlyTheNewestTickIsAnswered(t *testing.T) {
	s, p := newStage(t), newThinker()
	v := s.begin(p)
	s.say(tickOf(1, 100))
	speeds := s.overtake(p, []string{
		tickOf(2, 100), `{"type":"SkippedTurnEvent","turnNumber":1}`, tickOf(3, 99, `{"type":"BotHitWallEvent"}`), tickOf(4, 99), tickOf(5, 99),
	}, nil, nil)
	assert.InDelta(t, 5, <-speeds, 0)
	require.NoError(t, v.leave())
	assert.Nil(t, <-speeds)
	assert.Equal(t, []int{1, 3, 5}, v.seen(turnOf), "a stale tick is shown only if it has news")
	assert.Equal(t, []int{1, 3, 5}, v.seen(func(o robocode.Observation) int { return o.Clock }))
	assert.EqualValues(t, 1, v.missed.Load())
}

func TestAPlayerThatIsAlwaysLateIsStillHeard(t *testing.T) {
	s, p := newStage(t), newThinker()
	v := s.begin(p)
	s.say(tickOf(1, 100))
	speeds := s.overtake(p, []string{tickOf(2, 100)}, []string{tickOf(3, 100)}, nil)
	assert.Equal(t, []any{2.0, 3.0}, []any{<-speeds, <-speeds})
	require.NoError(t, v.leave())
}

func TestTheClockRisesThroughAbortsAndReconnections(t *testing.T) {
	s := newStage(t)
	v := s.begin(drivers.Func(echo))
	play := func() {
		for turn := 1; turn <= 2; turn++ {
			s.say(tickOf(turn, 100))
			s.hear("BotIntent")
		}
	}
	play()
	s.say(gameStart)
	s.hear("BotReady")
	play()
	require.NoError(t, s.socket.CloseNow())
	require.ErrorContains(t, <-v.done, "lost the server")

	s.admit(v, "")
	s.say(greetingOf("1.9.0"))
	s.hear("BotHandshake")
	s.say(tickOf(9, 100), gameStart) // a tick outside a game is ignored
	s.hear("BotReady")
	play()

	v.cancel()
	_, _, err := s.socket.Read(t.Context())
	assert.Equal(t, websocket.StatusNormalClosure, websocket.CloseStatus(err))
	require.NoError(t, <-v.done)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6}, v.seen(func(o robocode.Observation) int { return o.Clock }))
	assert.Equal(t, []int{1, 1, 2, 2, 3, 3}, v.seen(func(o robocode.Observation) int { return o.Game }))
}

func TestLeavingDoesNotNeedTheServersConsent(t *testing.T) {
	assert.NoError(t, newStage(t).begin(drivers.Idle()).leave())
}

func TestRefusalsSayWhatToChange(t *testing.T) {
	var refused *link.RefusedError
	s := newStage(t)
	for secret, want := range map[string]string{"": "none was given", "hunter2": "refused the secret"} {
		v := s.admit(newVisitor(s.url, Profile{}, drivers.Idle()), secret)
		s.say(greetingOf("1.1.0"))
		s.hear("BotHandshake")
		require.ErrorAs(t, s.hangUp(v, websocket.StatusPolicyViolation, "Invalid secret"), &refused)
		assert.Contains(t, refused.Reason, want)
		assert.NotContains(t, refused.Reason, "hunter2")
	}
	for _, version := range []string{"0.30.0", "2.0.0", "10.1"} {
		v := s.admit(newVisitor(s.url, Profile{}, drivers.Idle()), "hunter2")
		s.say(greetingOf(version))
		_, _, err := s.socket.Read(t.Context())
		require.Error(t, err, "the secret is kept from such a server")
		require.ErrorAs(t, <-v.done, &refused)
		assert.Contains(t, refused.Reason, version)
	}
}

func TestNonsenseEndsTheConnection(t *testing.T) {
	s := newStage(t)
	for frame, want := range map[string]string{
		`{"type":"TickEventForBot","events":{}}`: "malformed TickEventForBot",
		`{"type":"GameStartedEventForBot"}`:      "cannot be played",
	} {
		v := s.begin(drivers.Idle())
		s.say(frame)
		s.socket.CloseRead(t.Context())
		assert.ErrorContains(t, <-v.done, want)
	}
	web := httptest.NewServer(http.NotFoundHandler())
	defer web.Close()
	assert.ErrorContains(t, <-newVisitor(web.URL, Profile{}, drivers.Idle()).join(t, "", "").done, "cannot reach a Tank Royale server")
}

func FuzzTick(f *testing.F) {
	f.Add([]byte(tickOf(1, 100, `{"type":"BotHitBotEvent","victimId":1,"energy":-1}`, `{"type":"ScannedBotEvent","x":1e308}`)))
	f.Fuzz(func(t *testing.T, frame []byte) {
		if m, _ := decode(frame); m != nil {
			tank := NewTank("", Profile{}, drivers.Sentry())
			tank.act(m)
			require.Positive(t, tank.obs.Clock)
			require.LessOrEqual(t, math.Abs(tank.answer().GunTurn), 180.0)
		}
	})
}
