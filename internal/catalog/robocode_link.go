package catalog

import (
	"cmp"
	"math/rand/v2"
	"net/url"
	"os"

	"example.com/botd/bot"
	"example.com/botd/internal/daemon"
	"example.com/botd/internal/link/tankroyale"
)

func tankRoyaleLink() daemon.Link {
	return daemon.Link{
		Game:     "robocode",
		Schemes:  []string{"ws", "wss"},
		Options:  []bot.Option{{Name: "team", Doc: "the name of a team for the bots to fight in"}},
		Launcher: daemon.Launcher{URL: "SERVER_URL", Secret: "SERVER_SECRET", Name: "BOT_NAME"},
		Open: func(address *url.URL, options map[string]string) (daemon.Server, error) {
			profile, err := tankroyale.ReadProfile(os.Getenv)
			if team := options["team"]; team != "" {
				profile.JoinTeam(team)
			}
			return tankRoyaleServer{address.String(), profile}, err
		},
	}
}

type tankRoyaleServer struct {
	address string
	profile tankroyale.Profile
}

func (s tankRoyaleServer) Seat(options bot.Options) (daemon.Seat, error) {
	core, player, err := newTank(options, rand.Uint64())
	if err != nil {
		return daemon.Seat{}, err
	}
	s.profile.Description = cmp.Or(s.profile.Description, options.Personality.Description)
	return daemon.Seat{Bot: core, Connect: tankroyale.NewTank(s.address, s.profile, player).Connect}, nil
}
