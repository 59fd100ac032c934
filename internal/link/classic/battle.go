// Package classic plays battles in the real classic Robocode engine, with its
// sandbox on. The engine runs in a Java process, through a small bridge that is
// embedded here as source and compiled on first use.
package classic

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/games/robocode"
)

// NormalAllowance is about what the engine grants a robot for each turn when it
// measures a current machine.
const NormalAllowance = 10 * time.Millisecond

const maxTanks = 100

// Entrant is one side of a battle: players of ours, or one of the engine's robots.
type Entrant struct {
	// Players holds one player, or several that fight as a team.
	Players []robocode.Player
	Label   string // for the Players, in the window
	// Robot is used when there are no Players. It is the path of a robot's or
	// team's jar, or a name such as sample.Walls or "cs.Nene 1.0.5", which is
	// looked for among the installed robots and then in $ROBOCODE_JARS.
	Robot string
}

// Battle is a game to be fought.
type Battle struct {
	Rules    robocode.Rules
	Rounds   int
	Seed     uint64 // repeats the engine's own choices, but not those of robots that roll dice
	Entrants []Entrant
	// Allowance is the wall-clock time after which a robot skips a turn; 0 means NormalAllowance.
	Allowance time.Duration
	Window    bool // show the battle in Robocode's own window
	Log       hclog.Logger
	// Shots, if not nil, is told of every bullet that any tank fires, which no player could know.
	Shots func(Shot)
}

// Shot is a bullet leaving a gun.
type Shot struct {
	Round, Turn    int // of the Observation that it was ordered at
	Owner          int
	Heading, Power float64
}

// Result is how a battle went.
type Result struct {
	Turns int
	Tanks []TankResult // in the order of the entrants, and so of the tanks' IDs
}

// TankResult is how one tank did.
type TankResult struct {
	Name    string // the robot's or team's; empty for a Player
	Entrant int    // its place in Battle.Entrants
	Score   robocode.Score
	Skipped int // turns
	// CPUPerTurn is the CPU time of the robot's thread for each turn that it
	// lived. For a Player it adds that of the Go thread that served it.
	CPUPerTurn time.Duration
}

// Fight plays a battle to its end. Several may run at once, each in a Java
// process of its own. A process is kept warm for a while for the next battle,
// but robots never find data that an earlier battle saved.
func Fight(ctx context.Context, b Battle) (Result, error) {
	if b.Log == nil {
		b.Log = hclog.NewNullLogger()
	}
	if b.Allowance == 0 {
		b.Allowance = NormalAllowance
	}
	if err := b.check(); err != nil {
		return Result{}, err
	}
	in, err := findInstallation()
	if err != nil {
		return Result{}, err
	}
	robots, err := in.lineUp(ctx, b.Entrants)
	if err != nil {
		return Result{}, err
	}
	t := newTable(b, robots)
	if n := len(t.results); n > maxTanks {
		return Result{}, fmt.Errorf("a classic battle holds at most %d tanks, not %d", maxTanks, n)
	}
	j, err := idle.take(ctx, in, b.Window)
	if err != nil {
		return Result{}, err
	}
	release := j.close // also if a player panics
	defer func() { release() }()
	result, err := j.fight(ctx, b.request(robots), robots, t)
	if err == nil {
		release = func() { idle.put(j) }
	}
	return result, err
}

func (b Battle) check() error {
	switch r := b.Rules; {
	case r.Engine != robocode.Classic:
		return fmt.Errorf("the classic engine cannot play by %s rules", r.Engine)
	case b.Rounds < 1:
		return fmt.Errorf("a battle needs at least 1 round, not %d", b.Rounds)
	case len(b.Entrants) < 2:
		return errors.New("a battle needs at least two sides")
	case b.Allowance < time.Millisecond || b.Allowance > time.Hour:
		return fmt.Errorf("the allowance for a turn is 1ms to 1h, not %s", b.Allowance)
	}
	return b.Rules.Check()
}

// request words a battle as Host.java reads it.
func (b Battle) request(robots []robot) string {
	var s strings.Builder
	r := b.Rules
	fmt.Fprintf(&s, "%.0f %.0f %g %d %d %d %d %t", r.Width, r.Height, r.GunCooling, r.InactivityTurns,
		b.Rounds, int64(b.Seed), b.Allowance.Milliseconds(), b.Shots != nil)
	for _, robot := range robots {
		fmt.Fprintf(&s, "\n%s %s", robot.fileName(), robot.name)
	}
	return s.String()
}
