// Package layout holds the test of which package may import which; see docs/architecture.md.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "example.com/botd/"

	engine        = `scoring|fsm`
	personalities = engine + `|transitions|characters|personality|internal/yamlfile`
	public        = engine + `|transitions|transitions/tabletest|personality|bot|league|games/geom`
	// Shared code knows no particular game. Its packages lie directly under internal.
	shared = public + `|internal/[^/]+`
	// $1 is the folder that the importer's pattern captured.
	ownGame = `games/geom|games/$1`
)

// The first rule whose importer fits decides. Tests may import anything.
var rules = []struct{ importer, may string }{
	{`scoring|characters|games/geom`, ``},
	{`scoring/.+`, `games/.+|scoring/.+`},
	{`fsm`, `scoring`},
	{`internal/yamlfile`, engine},
	{`transitions|personality|transitions/tabletest|bot`, personalities},
	{`games/[^/]+`, `games/geom`},
	{`states/([^/]+).*`, personalities + `|bot|scoring/.+|states/$1/.+|` + ownGame},
	{`internal/arena/([^/]+).*`, `internal/arena/$1.*|` + ownGame},
	{`internal/link/([^/]+).*`, `games/.+|internal/link|internal/link/$1.*|internal/reference`},
	{`internal/painter/([^/]+)`, public + `|scoring/.+|internal/scene|states/$1|` + ownGame},
	{`internal/catalog|cmd/botd|tools/.+`, `.+`},
	{`examples/([^/]+).*`, public + `|examples/$1/.+`},
	{`internal/.+|league.*`, shared},
}

func allowed(importer, imported string) bool {
	if imported == "internal/catalog" {
		return importer == "cmd/botd" || strings.HasPrefix(importer, "tools/")
	}
	for _, rule := range rules {
		if pattern := regexp.MustCompile(`^(?:` + rule.importer + `)$`); pattern.MatchString(importer) {
			own := pattern.FindStringSubmatch(importer)
			return regexp.MustCompile(`^(?:` + strings.ReplaceAll(rule.may, "$1", own[len(own)-1]) + `)$`).MatchString(imported)
		}
	}
	return false
}

func TestImportsFollowTheDesign(t *testing.T) {
	tree, seen := os.DirFS("../.."), map[[2]string]bool{}
	require.NoError(t, fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if pair := [2]string{path.Dir(name), imported}; ours && !seen[pair] {
				seen[pair] = true
				assert.True(t, allowed(pair[0], imported), "%s may not import %s", name, imported)
			}
			assert.NotEqual(t, "C", imported, "%s uses cgo", name)
		}
		return nil
	}))
	assert.True(t, seen[[2]string{"fsm", "scoring"}], "the walk found the tree")
}

func TestTheRulesForbid(t *testing.T) {
	for importer, imported := range map[string]string{
		"fsm": "internal/yamlfile", "scoring": "games/geom", "internal/arena/robocode": "states/robocode", "internal/link/classic": "bot",
		"internal/daemon": "games/robocode", "internal/web": "internal/catalog", "states/tremulous": "games/robocode",
		"examples/forager": "internal/report", "unlisted": "fsm",
	} {
		assert.False(t, allowed(importer, imported), "%s importing %s", importer, imported)
	}
}
