package robocode

import (
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/reference"
)

// traceLine is a frame that an observer of the real server got, or a bot's intent.
type traceLine struct {
	BotID int
	Msg   struct {
		Type      string
		GameSetup struct {
			ArenaWidth, ArenaHeight, GunCoolingRate float64
			MaxInactivityTurns                      int
		}
		Participants []struct{ ID int }
		TurnNumber   int
		BotStates    []traceThing
		BulletStates []traceThing
		Events       []traceThing
		Results      []traceResult
	}
}

// traceThing is a bot, a bullet or an event.
type traceThing struct {
	Type                                                 string
	ID, OwnerID, VictimID, BotID                         int
	ScannedByBotID, ScannedBotID, EnemyCount             int
	X, Y, Direction, GunDirection, RadarDirection, Speed float64
	Energy, GunHeat, Power                               float64
	Rammed                                               bool
	Bullet, HitBullet                                    *traceThing
}

func (b traceThing) motion() robocode.Motion {
	return robocode.Motion{Pos: geom.Vec{X: b.X, Y: b.Y}, Heading: geom.Wrap(geom.Radians(b.Direction)), Speed: b.Speed}
}

func (b traceThing) bullet() robocode.Bullet {
	return robocode.Bullet{Owner: b.OwnerID, Pos: b.motion().Pos, Heading: b.motion().Heading, Power: b.Power}
}

type traceResult struct {
	ID                                        int
	Survival, LastSurvivorBonus, BulletDamage float64
	BulletKillBonus                           float64
	RammingDamage                             float64 `json:"ramDamage"`
	RammingKillBonus                          float64 `json:"ramKillBonus"`
	TotalScore                                float64
}

// wireIntent is all that a bot can order on the server, which is more than an Intent holds.
type wireIntent struct {
	TargetSpeed, TurnRate, GunTurnRate, RadarTurnRate, Firepower        float64
	AdjustGunForBodyTurn, AdjustRadarForGunTurn, AdjustRadarForBodyTurn bool
	Rescan, FireAssist                                                  bool
}

// follower keeps the arena in step with a trace.
type follower struct {
	*tankRoyale
	t        *testing.T
	orders   map[int]*wireIntent // a silent bot's stay in force
	answered map[int]bool
	last     map[int]traceThing
}

// Each round takes only the starting places and the bots' intents from the trace.
func TestReferenceTracesReplay(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(reference.Path(t, "robocode/traces"), "*.observer.jsonl.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			f, turns := follower{t: t}, 0
			for _, text := range reference.Lines(t, file) {
				var line traceLine
				require.NoError(t, json.Unmarshal(text, &line))
				switch line.Msg.Type {
				case "GameStartedEventForObserver":
					f.startGame(line)
				case "BotIntent":
					f.order(line.BotID, text)
				case "TickEventForObserver":
					f.tick(line)
					turns++
				case "RoundEndedEventForObserver", "GameEndedEventForObserver":
					f.checkScores(line.Msg.Results)
				}
			}
			require.Positive(t, turns)
			t.Logf("%d turns", turns)
		})
	}
}

func (f *follower) startGame(line traceLine) {
	s := line.Msg.GameSetup
	rules := robocode.Rules{Width: s.ArenaWidth, Height: s.ArenaHeight, GunCooling: s.GunCoolingRate, InactivityTurns: s.MaxInactivityTurns}
	entrants := slices.Repeat([]Entrant{{Player: drivers.Idle()}}, len(line.Msg.Participants))
	f.tankRoyale = &tankRoyale{world: newWorld(Battle{Rules: rules, Entrants: entrants})}
}

// order lets a second intent in one turn replace only the fields that it has.
func (f *follower) order(id int, text []byte) {
	if !f.answered[id] {
		f.orders[id], f.answered[id] = &wireIntent{FireAssist: true}, true
	}
	require.NoError(f.t, json.Unmarshal(text, &struct{ Msg *wireIntent }{f.orders[id]}))
}

func (f *follower) tick(line traceLine) {
	states := map[int]traceThing{}
	for _, b := range line.Msg.BotStates {
		states[b.ID] = b
	}
	if line.Msg.TurnNumber == 1 {
		f.startRound()
		for _, t := range f.tanks {
			t.place(states[t.id].motion().Pos, states[t.id].motion().Heading)
		}
		place := func(t *tank) int {
			return slices.IndexFunc(line.Msg.BotStates, func(b traceThing) bool { return b.ID == t.id })
		}
		slices.SortFunc(f.tanks, func(a, b *tank) int { return place(a) - place(b) })
		f.start()
		f.orders = map[int]*wireIntent{}
	} else {
		require.False(f.t, f.over(), "round %d goes on after turn %d", f.round, f.turnNumber)
		f.playTurn()
	}
	f.consultPlayers()
	actual := observationsIn(line)
	for _, t := range f.tanks {
		require.Equal(f.t, t.alive || t.obs.Dead, actual[t.id] != nil, "round %d, turn %d: is tank %d there?", f.round, f.turnNumber, t.id)
		if actual[t.id] != nil {
			f.allowForServer(t, states[t.id])
			require.Empty(f.t, difference(actual[t.id], &t.obs), "round %d, turn %d", f.round, f.turnNumber)
		}
	}
	f.answered, f.last = map[int]bool{}, states
}

func (f *follower) playTurn() {
	for _, t := range f.tanks {
		if order := f.orders[t.id]; order != nil && t.enabled() {
			f.translate(t, order)
		}
	}
	f.startTurn()
	f.resolve()
}

// translate turns what only the wire can say into the arena's terms.
func (f *follower) translate(t *tank, order *wireIntent) {
	rate := robocode.TurnRate(f.rules.NextSpeed(t.Speed, order.TargetSpeed))
	hull := geom.Clamp(geom.Radians(order.TurnRate), -rate, rate)
	ownGun, radar := f.rules.Swivel(0, geom.Radians(order.GunTurnRate), geom.Radians(order.RadarTurnRate))
	gun := ownGun
	if !order.AdjustGunForBodyTurn {
		gun += hull
	}
	if order.AdjustRadarForGunTurn {
		radar += hull
	} else {
		radar += gun
	}
	if order.AdjustRadarForBodyTurn {
		radar -= hull
	}
	t.intent = robocode.Intent{Speed: order.TargetSpeed, Turn: hull, GunTurn: gun, RadarTurn: radar}
	if t.GunHeat > 0 || order.Firepower < robocode.MinPower || order.Firepower >= t.Energy {
		return
	}
	t.intent.Fire = order.Firepower
	t.Energy -= max(0, order.Firepower-robocode.MaxPower)
	if was := f.last[t.id]; order.FireAssist && was.GunDirection == was.RadarDirection && len(t.obs.Scans) > 0 {
		aim := t.obs.Scans[0].Pos.Sub(t.Pos).Angle()
		t.Gun, t.intent.GunTurn = aim, gun+t.Gun-aim
	}
}

// allowForServer takes away what a tank here knows, but the observer is not shown:
// the scans of a still radar that did not ask for them, and news of deaths.
func (f *follower) allowForServer(t *tank, now traceThing) {
	was, order := f.last[t.id], f.orders[t.id]
	still := now.X == was.X && now.Y == was.Y && now.Direction == was.Direction &&
		now.GunDirection == was.GunDirection && now.RadarDirection == was.RadarDirection
	if still && (order == nil || !order.Rescan) {
		t.obs.Scans = nil
	}
	t.obs.Deaths = nil
}

func observationsIn(line traceLine) map[int]*robocode.Observation {
	actual := map[int]*robocode.Observation{}
	for _, b := range line.Msg.BotStates {
		actual[b.ID] = &robocode.Observation{Enemies: b.EnemyCount, Self: robocode.Tank{
			Motion: b.motion(), Gun: geom.Radians(b.GunDirection), Radar: geom.Radians(b.RadarDirection), Energy: b.Energy, GunHeat: b.GunHeat,
		}}
	}
	present := maps.Clone(actual)
	of := func(id int) *robocode.Observation {
		if actual[id] == nil {
			actual[id] = new(robocode.Observation) // a dead tank's bullet
		}
		return actual[id]
	}
	for _, b := range line.Msg.BulletStates {
		of(b.OwnerID).Bullets = append(of(b.OwnerID).Bullets, b.bullet())
	}
	for _, e := range line.Msg.Events {
		switch e.Type {
		case "ScannedBotEvent":
			o := of(e.ScannedByBotID)
			o.Scans = append(o.Scans, robocode.Scan{ID: e.ScannedBotID, Motion: e.motion(), Energy: e.Energy})
		case "BulletFiredEvent":
			o := of(e.Bullet.OwnerID)
			o.Fired = append(o.Fired, e.Bullet.bullet())
		case "BulletHitWallEvent":
			o := of(e.Bullet.OwnerID)
			o.Missed = append(o.Missed, e.Bullet.bullet())
		case "BulletHitBotEvent":
			for _, o := range []*robocode.Observation{of(e.Bullet.OwnerID), of(e.VictimID)} {
				o.Hits = append(o.Hits, robocode.Hit{Bullet: e.Bullet.bullet(), Victim: e.VictimID, Energy: e.Energy})
			}
		case "BulletHitBulletEvent":
			for _, pair := range [][2]*traceThing{{e.Bullet, e.HitBullet}, {e.HitBullet, e.Bullet}} {
				o := of(pair[0].OwnerID)
				o.Intercepts = append(o.Intercepts, robocode.Intercept{Own: pair[0].bullet(), Other: pair[1].bullet()})
			}
		case "BotHitBotEvent":
			o := of(e.BotID)
			o.Collisions = append(o.Collisions, robocode.Collision{Other: e.VictimID, Energy: e.Energy, Rammed: e.Rammed})
		case "BotHitWallEvent":
			of(e.VictimID).HitWall = true
		case "BotDeathEvent":
			of(e.VictimID).Dead = true
		}
	}
	return present
}

// checkScores rounds as the server does for sending.
func (f *follower) checkScores(results []traceResult) {
	require.True(f.t, f.over(), "round %d should end at turn %d", f.round, f.turnNumber)
	var simulated []traceResult
	for _, t := range f.tanks {
		s := t.total
		simulated = append(simulated, traceResult{
			t.id, s.Survival, s.LastSurvivor, math.Round(s.BulletDamage), math.Floor(s.BulletKill),
			math.Round(s.RammingDamage), math.Round(s.RammingKill), math.Round(s.Total()),
		})
	}
	require.ElementsMatch(f.t, results, simulated, "round %d", f.round)
}
