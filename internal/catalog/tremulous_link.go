package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"os"

	"example.com/botd/bot"
	"example.com/botd/internal/daemon"
	link "example.com/botd/internal/link/tremulous"
	states "example.com/botd/states/tremulous"
)

// tremulousMaps serves every server of the process, through reloads too.
var tremulousMaps link.Atlas

func tremulousLink() daemon.Link {
	return daemon.Link{
		Game:    "tremulous",
		Schemes: []string{"tremulous"},
		Options: []bot.Option{{Name: "maps", Doc: "the folder with the server's maps, as .pk3 or .bsp files"}},
		Paths:   []string{"maps"},
		Open:    openTremulous,
	}
}

func openTremulous(address *url.URL, options map[string]string) (daemon.Server, error) {
	maps := options["maps"]
	if maps == "" {
		return nil, errors.New("the bots need the server's maps: give --maps DIR (in a roster, maps: DIR), such as the server's base folder")
	}
	if _, err := os.Stat(maps); err != nil {
		return nil, fmt.Errorf("maps: %w", err)
	}
	hostPort := net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), link.DefaultPort))
	return tremulousServer{link.NewServer(hostPort, maps, &tremulousMaps), states.NewTeam(rand.Uint64())}, nil
}

// tremulousServer makes one team of all the bots on a server.
type tremulousServer struct {
	server *link.Server
	team   *states.Team
}

func (s tremulousServer) Seat(options bot.Options) (daemon.Seat, error) {
	b, err := s.team.Add(options)
	if err != nil {
		return daemon.Seat{}, err
	}
	return daemon.Seat{Bot: b.Core, Connect: s.server.Seat(b).Connect}, nil
}
