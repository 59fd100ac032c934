package daemon

import (
	"cmp"
	"fmt"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/reload"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// Source says where a daemon's bots come from.
type Source struct {
	Links    []Link
	Roster   string    // the path of a roster file, or else
	Bookings []Booking // the servers themselves
	Dirs     []string  // folders whose personalities are known by name
	Sets     []string  // KEY=VALUE, for every bot
}

// lineup is every server with its bots, named and ready to be seated. It is immutable.
type lineup struct {
	venues []venue
	loaded map[reference]*personality.Personality
}

// reference is a character as it was asked for.
type reference struct{ game, character string }

type venue struct {
	Booking
	members []member
}

type member struct {
	name        string
	personality *personality.Personality
}

// Loader returns a function that reads a source afresh, for a [reload.Watcher]. Committing
// what it read makes those the daemon's bots.
func (d *Daemon) Loader(source Source) func() reload.Outcome {
	var inForce *lineup
	return func() reload.Outcome {
		next, files, err := source.load(inForce, true)
		if next == nil {
			return reload.Outcome{Files: files, Err: err}
		}
		return reload.Outcome{Files: files, Err: err, Commit: func() {
			inForce = next
			d.apply(next)
		}}
	}
}

// CheckRoster finds the mistakes in a roster file and its characters, without
// connecting or needing its secrets. Those with a place are an [fsm.Errors].
func CheckRoster(path string, links []Link, dirs []string) error {
	_, _, err := Source{Links: links, Roster: path, Dirs: dirs}.load(nil, false)
	return err
}

// load connects to nothing, and lists the files that matter. A broken personality that the
// earlier lineup had stays as it was there, so a lineup may come with an error; any other mistake gives none.
func (s Source) load(earlier *lineup, secrets bool) (*lineup, []string, error) {
	c := caster{
		Source: s, earlier: cmp.Or(earlier, &lineup{}), libraries: map[string]*personality.Library{},
		lineup: &lineup{loaded: map[reference]*personality.Personality{}},
	}
	bookings, roster := s.Bookings, rosterReader{links: s.Links, secrets: secrets}
	if s.Roster != "" {
		var err error
		bookings, err = roster.read(s.Roster)
		c.Problems.Include(fsm.Pos{}, err)
	}
	for _, booking := range bookings {
		c.book(booking)
	}
	files := roster.files
	for _, library := range c.libraries {
		files = append(files, library.Files()...)
	}
	if len(c.Problems) > 0 {
		c.lineup = nil
	}
	c.Problems.Include(fsm.Pos{}, c.excused.Err())
	return c.lineup, files, c.Err()
}

// caster finds the personality and the name of each bot that is booked.
type caster struct {
	Source
	yamlfile.Reader
	excused         fsm.Errors // mistakes in personalities whose earlier form serves
	earlier, lineup *lineup
	libraries       map[string]*personality.Library // by game
	bots            int
}

func (c *caster) book(b Booking) {
	v := venue{Booking: b}
	trial, err := b.Link.Open(b.URL, b.Options)
	c.Problems.Include(b.at, err)
	taken := map[string]int{}
	for _, group := range b.Groups {
		if c.bots += group.Count; c.bots > MaxBots {
			c.Problems.Add(group.at, "more than the limit of %d bots", MaxBots)
			return
		}
		p := c.cast(b.Link.Game, group)
		if p == nil || err != nil {
			continue
		}
		// Only its game can tell whether a personality's values make sense together.
		_, misfit := trial.Seat(bot.Options{Personality: p})
		c.Problems.Include(group.at, misfit)
		for range group.Count {
			v.members = append(v.members, member{uniqueName(taken, cmp.Or(group.Name, p.Name)), p})
		}
	}
	c.lineup.venues = append(c.lineup.venues, v)
}

// uniqueName numbers the second bot of a name and those after it, so that a greater count renames nobody.
func uniqueName(taken map[string]int, stem string) string {
	name := stem
	for taken[name] > 0 {
		taken[stem]++
		name = fmt.Sprintf("%s-%d", stem, taken[stem])
	}
	taken[name] = 1
	return name
}

// cast returns nil after a mistake.
func (c *caster) cast(game string, group Group) *personality.Personality {
	if c.libraries[game] == nil {
		c.libraries[game] = &personality.Library{Dirs: c.Dirs, Game: game}
	}
	ref := reference{game, group.Character}
	p, err := c.libraries[game].LoadFrom(group.at.File, group.Character)
	// A name that a file declares is lost when the file breaks, and may then find a shipped character.
	if was := c.earlier.loaded[ref]; was != nil && was.Path != "" && (err != nil || p.Path != was.Path) {
		if _, broken := c.libraries[game].Load(was.Path); broken != nil {
			err = broken
		}
	}
	if err == nil {
		err = bot.Fits(p, game)
	}
	if err != nil {
		if p = c.earlier.loaded[ref]; p == nil {
			c.Problems.Include(group.at, err)
			return nil
		}
		c.excused.Include(group.at, err)
	}
	c.lineup.loaded[ref] = p
	if len(group.set) > 0 {
		changed := *p
		if changed.Machine, err = fsm.Compile(c.Settings(p.Machine.Chart(), group.set)); err != nil {
			c.Problems.Include(group.at, err)
			return nil
		}
		p = &changed
	}
	if p, err = p.With(c.Sets...); err != nil {
		c.Problems.Add(group.at, "--set: %v", err)
	}
	return p
}
