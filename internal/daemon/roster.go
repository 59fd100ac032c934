package daemon

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/listen"
	"example.com/botd/internal/yamlfile"
)

// rosterReader reads one roster file.
type rosterReader struct {
	yamlfile.Reader
	links   []Link
	secrets bool     // fetch them; a check is often made where they are not
	files   []string // that were read
}

func (r *rosterReader) read(path string) ([]Booking, error) {
	r.files = append(r.files, path)
	file, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	if kind := file.Kind(); kind != yamlfile.Roster && file.Root.Get("bots") == nil && len(file.Root.Pairs) > 1 {
		r.Fail(file.Root, `this looks like a %s; a roster has "servers"`, kind)
		return nil, r.Err()
	}
	root := r.Open(file)
	r.Keys(root, "version", "description", "servers")
	r.Text(root.Get("description"))
	var bookings []Booking
	lines := map[string]int{}
	for _, n := range r.List(r.Need(root, "servers")) {
		booking, ok := r.server(n)
		if !ok {
			continue
		}
		if line, repeated := lines[booking.label()]; repeated {
			r.Fail(n.Get("url"), "the server %s is repeated; it is also on line %d", booking.label(), line)
		}
		lines[booking.label()], bookings = n.At.Line, append(bookings, booking)
	}
	return bookings, r.Err()
}

func (r *rosterReader) server(n *yamlfile.Node) (b Booking, ok bool) {
	if r.Map(n); n.Kind != yamlfile.Map {
		return b, false
	}
	links := r.links
	if address := r.Word(r.Need(n, "url")); address != "" {
		var err error
		b.at = n.Get("url").At
		b.Link, b.URL, err = Locate(r.links, address)
		if r.Problems.Include(b.at, err); err == nil {
			links, ok = []Link{b.Link}, true
		}
	}
	keys := []string{"url", "bots", "secret_env", "secret_file"}
	for _, link := range links {
		for _, option := range link.Options {
			keys = append(keys, fsm.Fold(option.Name))
		}
	}
	r.Keys(r.withoutSecret(n), keys...)
	b.Options, b.Secret = r.options(n, b.Link), r.secret(n)
	for _, item := range r.Several(r.Need(n, "bots")) {
		if group := r.group(item); group.Character != "" {
			b.Groups = append(b.Groups, group)
		}
	}
	return b, ok
}

// withoutSecret reports a secret that was written in the file, and returns the other keys.
func (r *rosterReader) withoutSecret(n *yamlfile.Node) *yamlfile.Node {
	rest := *n
	rest.Pairs = slices.DeleteFunc(slices.Clone(n.Pairs), func(pair yamlfile.Pair) bool {
		inline := fsm.IndexOf([]string{"secret", "password"}, pair.Key) >= 0
		if inline {
			r.Problems.Add(pair.At, "a roster holds no secret; name an environment variable with secret_env, or a file with secret_file")
		}
		return inline
	})
	return &rest
}

func (r *rosterReader) options(server *yamlfile.Node, link Link) map[string]string {
	given := map[string]string{}
	for _, option := range link.Options {
		n := server.Get(fsm.Fold(option.Name))
		switch {
		case n == nil:
			continue
		case option.Switch:
			given[option.Name] = fmt.Sprint(r.Bool(n))
		case len(option.Of) > 0:
			given[option.Name] = r.Value(n, fsm.Decl{Name: option.Name, Type: fsm.Choice, Of: option.Of}).Text
		case slices.Contains(link.Paths, option.Name):
			given[option.Name] = yamlfile.Beside(n.At.File, r.Word(n))
		default:
			given[option.Name] = r.Word(n)
		}
	}
	options, err := bot.Settle(link.Options, given)
	r.Problems.Include(server.At, err)
	return options
}

func (r *rosterReader) secret(server *yamlfile.Node) (secret string) {
	variable, file := server.Get("secret_env"), server.Get("secret_file")
	name, path := strings.TrimPrefix(r.Word(variable), "$"), r.Word(file)
	switch {
	case variable != nil && file != nil:
		r.Fail(file, "give secret_env or secret_file, not both")
	case !r.secrets:
	case name != "":
		// The name is not repeated: it may be the secret itself, typed in the wrong place.
		if secret = os.Getenv(strings.Trim(name, "{}")); secret == "" {
			r.Problems.Include(variable.At, errors.New("the environment variable that secret_env names is not set"))
		}
	case path != "":
		var err error
		path = yamlfile.Beside(file.At.File, path)
		r.files = append(r.files, path)
		secret, err = listen.ReadSecret(path)
		r.Problems.Include(file.At, err)
	}
	return secret
}

// group reads {character, count, name, set}, or a character alone.
func (r *rosterReader) group(n *yamlfile.Node) Group {
	if n.Kind == yamlfile.Scalar {
		return Group{Character: r.Word(n), Count: 1, at: n.At}
	}
	if !r.Keys(n, "character", "count", "name", "set") {
		return Group{}
	}
	group := Group{Character: r.Word(r.Need(n, "character")), Count: 1, Name: r.Word(n.Get("name")), set: r.Map(n.Get("set"))}
	if group.Character != "" {
		group.at = n.Get("character").At
	}
	if group.Name != "" {
		r.Problems.Include(n.Get("name").At, fsm.CheckLabel("bot", group.Name))
	}
	if count := n.Get("count"); count != nil {
		group.Count = int(r.Number(count, fsm.Decl{Name: "count", Type: fsm.Integer, Min: new(0.0), Max: new(float64(MaxBots))}))
	}
	return group
}
