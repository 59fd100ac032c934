package daemon

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

// MaxBots is the most bots that one daemon runs.
const MaxBots = 4096

// Booking asks for bots on one server, as a roster file or a command line does.
type Booking struct {
	Link    Link
	URL     *url.URL
	Options map[string]string // settled
	Secret  string
	Groups  []Group

	at fsm.Pos
}

// Group is some bots of one character.
type Group struct {
	Character string // a name or a path
	Count     int
	Name      string // default: the character's

	at  fsm.Pos // its file is where a path starts
	set []yamlfile.Pair
}

// Locate parses a server's URL, and finds the link that speaks to it.
func Locate(links []Link, address string) (Link, *url.URL, error) {
	var schemes []string
	for _, link := range links {
		schemes = append(schemes, link.Schemes...)
	}
	parsed, err := url.Parse(strings.TrimSpace(address))
	switch {
	case strings.Contains(address, "@"): // and so the text is not repeated
		return Link{}, nil, errors.New("a server's URL must not hold a password; give it as the server's secret")
	case err != nil || parsed.Hostname() == "":
		return Link{}, nil, fmt.Errorf("%.80q is not a server's URL; expected %s://HOST:PORT", address, strings.Join(schemes, "://HOST:PORT or "))
	}
	if port, err := strconv.ParseUint(parsed.Port(), 10, 16); parsed.Port() != "" && (err != nil || port == 0) {
		return Link{}, nil, fmt.Errorf("port %.20s is out of range; allowed: 1 to 65535", parsed.Port())
	}
	for _, link := range links {
		if slices.Contains(link.Schemes, parsed.Scheme) {
			return link, parsed, nil
		}
	}
	return Link{}, nil, fsm.Unknown("kind of server", parsed.Scheme, schemes)
}

// label names the server in logs and metrics. It leaves out a query, which may hold a key.
func (b *Booking) label() string {
	return b.URL.Scheme + "://" + strings.ToLower(b.URL.Host) + strings.TrimSuffix(b.URL.EscapedPath(), "/")
}
