package client

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/wire"
)

const (
	queryPatience = 15 * time.Second
	// joinPatience lets a server's 64 slots fill from one host, at one a second.
	joinPatience = 90 * time.Second
	maxName      = 31
	maxPassword  = 255
)

// Identity is how a server tells one client from another. A client that comes
// back with the same one takes over its old slot and leaves no ghost.
type Identity struct {
	port uint16
	guid string
}

var (
	firstPort  = rand.Uint32()
	identities atomic.Uint32
)

// NewIdentity returns one that no other client of this process has.
func NewIdentity() Identity {
	return Identity{uint16(firstPort + identities.Add(1)), fmt.Sprintf("%016X%016X", rand.Uint64(), rand.Uint64())}
}

// Login is what a client joins with.
type Login struct {
	Identity
	Name, Password string
}

// Query asks a server which map it runs, and refuses one that a bot cannot play on.
func Query(ctx context.Context, address string) (mapName string, err error) {
	s, err := dial(ctx, address)
	if err != nil {
		return "", err
	}
	defer s.close()
	token := strconv.Itoa(int(rand.Int32()))
	var info wire.Info
	err = s.ask(ctx, wire.Connectionless("getinfo "+token), queryPatience, func(reply string) (bool, error) {
		text, ok := strings.CutPrefix(reply, "infoResponse\n")
		info = wire.ParseInfo(text)
		return ok && info["challenge"] == token, nil
	})
	switch {
	case err != nil:
		return "", err
	case info["protocol"] != strconv.Itoa(wire.Protocol):
		return "", refused("the server speaks protocol %q, and botd only %d: run Tremulous 1.2", info["protocol"], wire.Protocol)
	case info["pure"] == "1":
		return "", errPure
	}
	return info["mapname"], nil
}

var errPure = refused("the server is pure, and admits only clients that have its archives: start it with +set sv_pure 0")

func refused(format string, args ...any) error {
	return &link.RefusedError{Reason: fmt.Sprintf(format, args...)}
}

// Dial takes a slot on the server at address. The caller must Close the client.
func Dial(ctx context.Context, address string, login Login) (*Client, error) {
	if login.Password != wire.Plain(login.Password) || len(login.Password) > maxPassword {
		return nil, refused(`the game cannot carry this password: use up to %d ASCII characters, without " \ ; or %%`, maxPassword)
	}
	s, err := dial(ctx, address)
	if err != nil {
		return nil, err
	}
	challenge, err := askChallenge(ctx, s)
	if err == nil {
		err = askSlot(ctx, s, challenge, login)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return &Client{socket: s, channel: wire.Channel{Challenge: challenge, Port: login.port}, heard: time.Now()}, nil
}

func askChallenge(ctx context.Context, s *socket) (challenge int32, err error) {
	nonce := rand.Int32()
	request := wire.Connectionless(fmt.Sprintf("getchallenge %d Tremulous", nonce))
	err = s.ask(ctx, request, joinPatience, func(reply string) (bool, error) {
		var echo int32
		_, err := fmt.Sscanf(reply, "challengeResponse %d %d", &challenge, &echo)
		return err == nil && echo == nonce, refusal(reply)
	})
	return challenge, err
}

func askSlot(ctx context.Context, s *socket, challenge int32, login Login) error {
	name := wire.Plain(login.Name)
	user := wire.Info{
		"protocol": strconv.Itoa(wire.Protocol), "challenge": strconv.Itoa(int(challenge)),
		"qport": strconv.Itoa(int(login.port)), "cl_guid": login.guid,
		"name": name[:min(len(name), maxName)], "rate": "25000", "snaps": "20", "teamoverlay": "1",
	}
	if login.Password != "" {
		user["password"] = login.Password
	}
	return s.ask(ctx, wire.Connect(user), queryPatience, func(reply string) (bool, error) {
		return reply == fmt.Sprintf("connectResponse %d", challenge), refusal(reply)
	})
}

// refusal returns nil unless the reply turns the client away. A full server and a ban may pass by themselves.
func refusal(reply string) error {
	reason, ok := strings.CutPrefix(reply, "print\n")
	if !ok {
		return nil
	}
	reason = strings.TrimSpace(reason)
	switch lower := strings.ToLower(reason); {
	case strings.Contains(lower, "banned"):
		return fmt.Errorf("this host is banned (%q): wait, or use unban on the server's console", reason)
	case strings.Contains(lower, "password"):
		return refused("the server wants another password (%q): give the bots its g_password as their secret", reason)
	case strings.Contains(lower, "full"):
		return fmt.Errorf("the server is full (%q): raise its sv_maxclients, or run fewer bots", reason)
	}
	return fmt.Errorf("the server turned the bot away: %q", reason)
}
