package tremulous

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/bsp"
	"example.com/botd/internal/link/tremulous/client"
	"example.com/botd/internal/link/tremulous/nav"
	"example.com/botd/internal/link/tremulous/tremtest"
	"example.com/botd/internal/link/tremulous/wire"
)

// sensesInRoom are those of slot 0, with an ally in slot 1, in a room that ends at x = 400.
func sensesInRoom(t *testing.T) *senses {
	m, err := bsp.Parse(tremtest.Room(0, 0, 400, 200, 100, 100).BSP())
	require.NoError(t, err)
	graph, err := nav.NewGraph(m)
	require.NoError(t, err)
	return newSenses(client.NewGame(&wire.Gamestate{ConfigStrings: map[int]string{
		0: `\g_suddenDeathTime\2`, 22: "1000", 29: "1 0 0", 670: `t\2`, 671: `t\2`, 672: `t\1\model\level4/default`,
	}}), nav.NewNavigator(graph, 1))
}

const smallBox = 15 | 15<<8 | (32+15)<<16

func dragoonAt(x float64) wire.Entity {
	return wire.Entity{Number: 2, Kind: kindPlayer, Misc: teamAliens | int32(tremulous.Dragoon)<<8, Box: smallBox, Position: [3]float64{x, 100, 15}}
}

func TestAWallHidesTheEnemyExceptFromRadar(t *testing.T) {
	for _, c := range []struct {
		x                      float64
		helmet, known, inSight bool
	}{{300, false, true, true}, {600, false, false, false}, {600, true, true, false}, {1200, true, false, false}} {
		egg := wire.Entity{Number: 99, Kind: kindStructure, Model: int32(tremulous.Egg), Box: smallBox, Position: [3]float64{c.x, 50, 15}}
		snapshot := wire.Snapshot{Player: rifleman(), Entities: []wire.Entity{dragoonAt(c.x), egg}}
		if c.helmet {
			snapshot.Player.Upgrades = int32(tremulous.KitOf(tremulous.Helmet))
		}
		o := sensesInRoom(t).observe(&snapshot, 1)
		if !c.known {
			assert.Empty(t, o.Aliens)
			assert.Empty(t, o.Structures)
			continue
		}
		assert.Equal(t, []tremulous.Alien{{ID: 2, Class: tremulous.Dragoon, Pos: geom.Vec3{X: c.x, Y: 100, Z: 15}, InSight: c.inSight}}, o.Aliens)
		assert.Equal(t, c.inSight, o.Structures[0].InSight)
	}
}

func TestTheEyeLeadsARunnerButNotThroughAWall(t *testing.T) {
	for x, want := range map[float64]float64{100: 132, 380: 386} {
		snapshot := wire.Snapshot{Time: 5100, Player: rifleman()}
		snapshot.Player.InputTime, snapshot.Player.Position[0], snapshot.Player.Velocity[0] = 5000, x, 320
		assert.InDelta(t, want, sensesInRoom(t).observe(&snapshot, 1).Self.Eye.X, 0.2)
	}
}

func TestTheDeadSeeNothing(t *testing.T) {
	snapshot := wire.Snapshot{Player: rifleman(), Entities: []wire.Entity{dragoonAt(300)}}
	snapshot.Player.Spectating = true
	assert.Empty(t, sensesInRoom(t).observe(&snapshot, 1).Aliens)
}

func TestAnEventCountsOnce(t *testing.T) {
	s, alien := sensesInRoom(t), dragoonAt(300)
	snapshot := wire.Snapshot{Player: rifleman()}
	s.observe(&snapshot, 1)
	alien.Event, alien.EventArgument = eventPain|1<<8, 90
	snapshot.Entities = []wire.Entity{alien, {Number: 200, Kind: kindDeath, Other: 1}}
	snapshot.Player.Health, snapshot.Player.Attacker = 20, 2

	o := s.observe(&snapshot, 2)
	assert.Equal(t, []int{90, 2}, []int{o.Aliens[0].Pain, o.Self.Attacker})
	assert.Equal(t, []int{1}, o.Deaths)
	o = s.observe(&snapshot, 3)
	assert.Equal(t, []int{0, tremulous.Nobody}, []int{o.Aliens[0].Pain, o.Self.Attacker})
	assert.Empty(t, o.Deaths)
}

func TestHearsTheTeam(t *testing.T) {
	s, snapshot := sensesInRoom(t), wire.Snapshot{Player: rifleman()}
	for _, line := range []string{
		"tinfo 1 0 80 26 1 999 0 1 1 1 7", `chat 1 1 "^1escort ^7me"`, `chat 2 0 "to all"`, `chat 0 1 "itself"`, `chat -1 1 "console"`,
	} {
		s.hear(wire.Words(line))
	}
	o := s.observe(&snapshot, 1)
	assert.Equal(t, []tremulous.Ally{{ID: 1, Health: 80, Weapon: tremulous.CKit, Upgrades: tremulous.KitOf(tremulous.LightArmour)}}, o.Allies)
	assert.Equal(t, []tremulous.Message{{From: 1, Text: "escort me"}}, o.Chat)
	assert.EqualValues(t, 2, o.Stage)

	s.hear(wire.Words("tinfo 1 0 100 0 0"))
	o = s.observe(&snapshot, 2)
	assert.Equal(t, []tremulous.Ally{{ID: 1}}, o.Allies, "waiting to spawn")
	assert.Empty(t, o.Chat)
}

func TestSuddenDeathByTheClockOrByAnnouncement(t *testing.T) {
	s := sensesInRoom(t)
	assert.False(t, s.observe(&wire.Snapshot{Time: 120_950}, 1).SuddenDeath)
	assert.True(t, s.observe(&wire.Snapshot{Time: 121_000}, 2).SuddenDeath)
	s.hear(wire.Words("print \"Beginning Sudden Death.\n\""))
	assert.True(t, s.observe(&wire.Snapshot{}, 3).SuddenDeath)
}
