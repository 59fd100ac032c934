package robocode

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// world is the field and all that both engines keep about it.
type world struct {
	rules   *robocode.Rules
	dice    *rand.Rand
	tanks   []*tank
	bullets []bullet // oldest first

	clock, round, turnNumber int
	shots                    int // fired this round
	quietTurns               int // towards the inactivity drain
}

type tank struct {
	robocode.Tank
	id, team int
	player   robocode.Player
	obs      robocode.Observation // gathers the turn's events
	intent   robocode.Intent
	alive    bool

	last   geom.Vec       // where it stood a turn ago
	beam   sweep          // what its radar covered this turn
	atWall bool           // it had a wall event a turn ago
	jammed bool           // classic: it rammed a turn ago, and cannot turn its hull
	hull   geom.Vec       // classic: the centre of its collision box, which stays behind after a ram
	dealt  []float64      // damage done this round, by the victim's place
	earned robocode.Score // this round
	total  robocode.Score // in the rounds already scored
}

type bullet struct {
	robocode.Bullet
	shooter *tank
	step    geom.Vec
	last    geom.Vec // where it was before its latest step
	spent   bool
}

func newWorld(b Battle) *world {
	w := &world{rules: &b.Rules, dice: rand.New(rand.NewPCG(b.Seed, 0))}
	for i, e := range b.Entrants {
		t := &tank{id: i + 1, team: e.Team, player: e.Player, dealt: make([]float64, len(b.Entrants))}
		t.obs = robocode.Observation{Rules: w.rules, Game: 1, Rounds: b.Rounds, ID: t.id}
		w.tanks = append(w.tanks, t)
	}
	for _, t := range w.tanks {
		for _, mate := range w.tanks {
			if mate != t && t.allied(mate) {
				t.obs.Teammates = append(t.obs.Teammates, mate.id)
			}
		}
	}
	return w
}

// allied reports whether two tanks are on the same side, as a tank is with itself.
func (t *tank) allied(other *tank) bool { return t == other || (t.team != 0 && t.team == other.team) }

// startCell is the side of the squares of which each tank starts in its own.
const startCell = 50

func startGrid(r *robocode.Rules) (columns, rows int) {
	return int(r.Width / startCell), int(r.Height / startCell)
}

func (w *world) startRound() {
	w.round++
	w.clock++
	w.turnNumber, w.shots, w.quietTurns, w.bullets = 0, 0, 0, w.bullets[:0]
	columns, rows := startGrid(w.rules)
	cells := w.dice.Perm(columns * rows)
	within := func(cell int) float64 {
		return float64(cell*startCell) + robocode.TankRadius + w.dice.Float64()*(startCell-2*robocode.TankRadius)
	}
	for i, t := range w.tanks {
		t.place(geom.Vec{X: within(cells[i] % columns), Y: within(cells[i] / columns)}, (2*w.dice.Float64()-1)*math.Pi)
	}
}

// place readies a tank for a round.
func (t *tank) place(pos geom.Vec, heading float64) {
	t.Tank = robocode.Tank{
		Motion: robocode.Motion{Pos: pos, Heading: heading},
		Gun:    heading, Radar: heading, Energy: robocode.StartEnergy, GunHeat: robocode.StartHeat,
	}
	t.alive, t.atWall, t.jammed, t.hull = true, false, false, pos
	t.beam = sweep{end: geom.Polar(heading, robocode.RadarRange)}
	t.intent, t.earned = robocode.Intent{}, robocode.Score{}
	t.obs.ClearEvents()
	clear(t.dealt)
}

func (w *world) startTurn() {
	w.clock++
	w.turnNumber++
	for _, t := range w.tanks {
		t.last, t.atWall = t.Pos, t.obs.HitWall
		t.obs.ClearEvents()
	}
}

// consultPlayers shows each tank its turn and takes its orders for the next.
func (w *world) consultPlayers() {
	for i := range w.bullets {
		b := &w.bullets[i]
		b.shooter.obs.Bullets = append(b.shooter.obs.Bullets, b.Bullet)
	}
	for _, t := range w.tanks {
		if !t.alive && !t.obs.Dead {
			continue
		}
		o := &t.obs
		o.Clock, o.Round, o.Turn = w.clock, w.round, w.turnNumber
		o.Self, o.Enemies = t.Tank, w.enemiesOf(t)
		t.intent = robocode.Intent{}
		t.player.Act(o, &t.intent)
		t.intent.Tidy()
	}
}

func (w *world) enemiesOf(t *tank) int {
	n := 0
	for _, other := range w.tanks {
		if other.alive && !t.allied(other) {
			n++
		}
	}
	return n
}

// decided reports whether at most one side is alive.
func (w *world) decided() bool {
	for _, t := range w.tanks {
		if t.alive {
			return w.enemiesOf(t) == 0
		}
	}
	return true
}

// fire launches the shot that a tank has ordered, if it can, and returns its power.
func (w *world) fire(t *tank) float64 {
	power := w.rules.Shot(t.intent.Fire, t.Energy, t.GunHeat)
	if power == 0 {
		return 0
	}
	w.shots++
	shot := robocode.Bullet{ID: w.shots, Owner: t.id, Pos: t.Pos, Heading: t.Gun, Power: power}
	w.bullets = append(w.bullets, bullet{
		Bullet: shot, shooter: t, last: t.Pos, step: geom.Polar(t.Gun, robocode.BulletSpeed(power)),
	})
	t.obs.Fired = append(t.obs.Fired, shot)
	return power
}

// advance moves a bullet one step, and spends it if that brings it within margin of a wall.
func (w *world) advance(b *bullet, margin float64) {
	b.last, b.Pos = b.Pos, b.Pos.Add(b.step)
	if p := b.Pos; p.X <= margin || p.Y <= margin || p.X >= w.rules.Width-margin || p.Y >= w.rules.Height-margin {
		b.spent = true
		b.shooter.obs.Missed = append(b.shooter.obs.Missed, b.Bullet)
	}
}

func (w *world) dropSpentBullets() {
	for i := len(w.bullets) - 1; i >= 0; i-- {
		if w.bullets[i].spent {
			w.bullets = slices.Delete(w.bullets, i, i+1)
		}
	}
}

// near is a cheap test that rules out most pairs of bullets before Crosses.
func near(a, b *bullet) bool {
	const reach = 2 * 20 // two steps of the fastest bullet
	return math.Abs(a.Pos.X-b.Pos.X) <= reach && math.Abs(a.Pos.Y-b.Pos.Y) <= reach
}

// intercept destroys two bullets that have met.
func intercept(a, b *bullet) {
	a.spent, b.spent = true, true
	a.shooter.obs.Intercepts = append(a.shooter.obs.Intercepts, robocode.Intercept{Own: a.Bullet, Other: b.Bullet})
	b.shooter.obs.Intercepts = append(b.shooter.obs.Intercepts, robocode.Intercept{Own: b.Bullet, Other: a.Bullet})
}

// reportHit spends a bullet and tells both tanks of the hit.
func reportHit(b *bullet, victim *tank) {
	b.spent = true
	hit := robocode.Hit{Bullet: b.Bullet, Victim: victim.id, Energy: victim.Energy}
	b.shooter.obs.Hits = append(b.shooter.obs.Hits, hit)
	victim.obs.Hits = append(victim.obs.Hits, hit)
}

func (t *tank) reportCollision(other *tank, rammed bool) {
	t.obs.Collisions = append(t.obs.Collisions, robocode.Collision{Other: other.id, Energy: other.Energy, Rammed: rammed})
}

// drivingInto reports whether the other tank is within 90 degrees of this one's way.
func (t *tank) drivingInto(other *tank) bool {
	return geom.Polar(t.Heading, t.Speed).Dot(other.Pos.Sub(t.Pos)) > 0
}

func (w *world) result() Result {
	r := Result{Turns: w.clock}
	for _, t := range w.tanks {
		r.Scores = append(r.Scores, t.total)
	}
	return r
}
