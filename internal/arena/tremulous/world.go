// Package tremulous is a skirmish of Tremulous on a flat map: humans, who are handed in,
// against scripted aliens. It keeps the game's numbers, and shows each human no more
// than a client of a real server perceives. The same settings give the same match.
package tremulous

import (
	"math"
	"math/rand/v2"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// TicksPerSecond is the rate at which the world moves and players act.
const TicksPerSecond = 10

const (
	tick = 1.0 / TicksPerSecond
	// suddenDeathAt is the share of the time limit after which nothing is built.
	suddenDeathAt = 0.6
	incomeEvery   = 120 // seconds alive
	respawnDelay  = 1.7
	spawnEvery    = 10 // seconds, at each telenode or egg
)

// Settings describe a match.
type Settings struct {
	Level     *Level
	Seed      uint64
	Aliens    int
	TimeLimit float64 // seconds
	Start     float64 // the time that players are told at first, so that it keeps rising over several matches
}

// World is a match in progress.
type World struct {
	settings Settings
	level    *Level
	dice     *rand.Rand
	ticks    int
	now      float64

	humans            []*human // the given players, then the scripted one
	aliens            []*alien
	humanity, brood   side
	structures        []*structure
	standing          []*structure // by cell
	built             int          // structures ever, for their IDs
	missiles          []missile
	nest              nest
	deaths, newDeaths []int // announced in this tick, and to be announced in the next
	chat, newChat     []tremulous.Message

	leadSum  float64 // over the ticks; see Result.Lead
	fullBase float64 // the health of all that the humans start with
	obs      tremulous.Observation
	intent   tremulous.Intent
}

// side is a team's economy.
type side struct {
	income, purse float64 // paid for staying alive; the most that a player can hold
	perStage      float64 // earnings from kills that bring the next stage
	earned        float64
}

func (s *side) stage() tremulous.Stage { return tremulous.Stage(min(3, 1+s.earned/s.perStage)) }

// body is what takes damage: a player or a structure.
type body struct {
	id             int
	pos            geom.Vec
	radius, health float64
	hurtAt         float64
}

func (b *body) alive() bool { return b.health > 0 }

// player is what humans and aliens have in common.
type player struct {
	body
	side     *side
	credits  float64
	payDay   float64
	diedAt   float64
	wounds   []float64 // by the ID of whoever dealt them
	cooldown float64   // seconds until it can attack
	Tally
}

// New sets up a match for the given humans, whom a scripted player joins.
func New(settings Settings, players []tremulous.Player) *World {
	humans := len(players) + 1
	w := &World{
		settings: settings, level: settings.Level, dice: rand.New(rand.NewPCG(settings.Seed, 0)),
		humanity: side{income: 180, purse: 2000, perStage: 1200 * float64(humans)},
		brood:    side{income: evo, purse: 3600, perStage: 2400 * float64(settings.Aliens)},
		nest:     nest{raidAt: waveEvery},
		standing: make([]*structure, len(settings.Level.cells)),
	}
	enrol := func(id int, s *side) player {
		return player{body: body{id: id}, side: s, diedAt: -respawnDelay, wounds: make([]float64, humans+settings.Aliens)}
	}
	for id := range humans {
		h := &human{player: enrol(id, &w.humanity), mind: &patron{w: w}}
		if id < len(players) {
			h.mind = players[id]
		}
		w.humans = append(w.humans, h)
	}
	for i := range settings.Aliens {
		w.aliens = append(w.aliens, &alien{player: enrol(humans+i, &w.brood)})
	}
	for _, s := range w.level.sites {
		if s.kind != 0 {
			w.install(s)
		}
	}
	w.spreadPower()
	return w
}

// Step plays one tick, and reports whether the match goes on.
func (w *World) Step() bool {
	w.deaths, w.newDeaths = w.newDeaths, w.deaths[:0]
	w.chat, w.newChat = w.newChat, w.chat[:0]
	for _, h := range w.humans {
		w.intent.Clear()
		h.mind.Act(w.observe(h), &w.intent)
		w.obey(h, &w.intent)
	}
	for _, a := range w.aliens {
		w.runAlien(a)
	}
	w.flyMissiles()
	w.runStructures()
	w.ticks++
	w.now = float64(w.ticks) / TicksPerSecond
	w.leadSum += w.lead()
	return w.winner() == NoSide && w.now < w.settings.TimeLimit
}

func (w *World) suddenDeath() bool { return w.now >= suddenDeathAt*w.settings.TimeLimit }

// enter brings a dead player back at a free spawn, if it has waited long enough.
func (w *World) enter(p *player, spawn tremulous.Kind) bool {
	if w.now < p.diedAt+respawnDelay {
		return false
	}
	for _, s := range w.structures {
		if s.kind == spawn && s.built && s.alive() && w.now >= s.readyAt {
			// Everybody is there at the start, as on a server where the teams have gathered.
			if w.ticks > 0 {
				s.readyAt = w.now + spawnEvery
			}
			p.pos = s.pos.Add(geom.Polar(2*math.Pi*w.dice.Float64(), cellSize/3))
			p.payDay, p.cooldown = w.now+incomeEvery, 0
			clear(p.wounds)
			return true
		}
	}
	return false
}

// live pays a player's income and readies its weapon.
func (w *World) live(p *player) {
	p.cooldown = max(p.cooldown, 0) - tick
	if w.now >= p.payDay && !w.suddenDeath() {
		p.payDay += incomeEvery
		p.earn(p.side.income)
	}
}

func (p *player) earn(credits float64) {
	p.credits = max(p.credits, min(p.credits+credits, p.side.purse))
}

// wound hurts a player. If that kills it, those who hurt it share its bounty. by is nil for a structure.
func (w *World) wound(p, by *player, damage, fullHealth, bounty float64) {
	if !p.alive() {
		return
	}
	if by != nil && by.side != p.side {
		p.wounds[by.id] += min(damage, p.health)
	}
	if p.health, p.hurtAt = p.health-damage, w.now; p.alive() {
		return
	}
	p.health, p.diedAt, w.newDeaths = 0, w.now, append(w.newDeaths, p.id)
	if p.Deaths++; by != nil && by.side != p.side {
		by.Kills++
	}
	dealt := 0.0
	for _, wound := range p.wounds {
		dealt += wound
	}
	for id, wound := range p.wounds {
		earner, share := w.player(id), bounty*wound/max(dealt, fullHealth)
		earner.earn(share)
		earner.Score += share / creditsPerPoint
		earner.side.earned += share
	}
}

func (w *World) player(id int) *player {
	if id < len(w.humans) {
		return &w.humans[id].player
	}
	return &w.aliens[id-len(w.humans)].player
}

// walk moves a body, which slides along walls and round structures. Players pass through each other.
func (w *World) walk(b *body, by geom.Vec) {
	b.pos = w.level.slide(b.pos, by)
	// A structure stands in the middle of its cell, and is taken to end at the cell's edge.
	s := w.standing[w.level.cellAt(b.pos)]
	if s == nil || !isSolid(s.kind) {
		return
	}
	out := b.pos.Sub(s.pos)
	if overlap := min(s.radius+b.radius, cellSize/2) - out.Len(); overlap > 0 {
		const veer = 0.3 // radians, so that a walker who meets it head on goes round
		b.pos = w.level.slide(b.pos, geom.Polar(out.Angle()+veer, overlap))
	}
}

// points returns health as the game shows it: whole, and above 0 while alive.
func points(health float64) int { return int(math.Ceil(health)) }
