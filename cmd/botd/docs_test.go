package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// root is the checkout, found before any test changes folder.
var root, _ = filepath.Abs(filepath.Join("..", ".."))

func pages(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*.md"} {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		require.NoError(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			texts[strings.TrimPrefix(filepath.ToSlash(path), filepath.ToSlash(root)+"/")] = strings.ReplaceAll(string(data), "\r\n", "\n")
		}
	}
	require.Contains(t, texts, "docs/tutorial.md")
	return texts
}

var (
	fenced         = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	blockOrHeading = regexp.MustCompile(fenced.String() + `|^#`)
	fileName       = regexp.MustCompile(`^# (\S+\.yaml)\n`)
	shellCommand   = regexp.MustCompile(`(.+?)(?: <<'END'\n((?s:.*?))END)?\n`)
	shellWord      = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(#.*)|(\S+)`)
	link           = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading        = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug      = regexp.MustCompile(`[^\w -]`)
)

// commandLines returns the arguments of each line that runs botd, as a shell would split them.
func commandLines(block string) (lines [][]string) {
	for line := range strings.Lines(strings.ReplaceAll(block, "\\\n", " ")) {
		var words []string
		for _, parts := range shellWord.FindAllStringSubmatch(strings.Replace(strings.TrimPrefix(line, "$ "), "go run ./cmd/botd", "botd", 1), -1) {
			if parts[3] == "" {
				words = append(words, parts[1]+parts[2]+parts[4])
			}
		}
		if len(words) > 0 && words[0] == "botd" {
			lines = append(lines, words[1:])
		}
	}
	return lines
}

// Each page is followed in an empty folder. A yaml block that starts with a file's name
// is saved, an sh block is run, and a text or json block after it in its section must be in its output. A
// console block needs a server or much time, so only its usage is checked.
func TestTheDocsCommandsWork(t *testing.T) {
	for page, text := range pages(t) {
		t.Run(page, func(t *testing.T) {
			folder(t, nil)
			require.NoError(t, os.CopyFS("examples", os.DirFS(filepath.Join(root, "examples"))))
			output := ""
			for _, block := range blockOrHeading.FindAllStringSubmatch(text, -1) {
				previous := output
				switch output = ""; block[1] {
				case "yaml":
					if name := fileName.FindStringSubmatch(block[2]); name != nil {
						require.NoError(t, os.WriteFile(name[1], []byte(block[2]), 0o600))
					}
				case "sh":
					output = runLines(t, block[2])
				case "console":
					for _, args := range commandLines(block[2]) {
						command, rest, err := new(app).rootCommand().Find(args)
						require.NoError(t, err, args)
						assert.NoError(t, command.ParseFlags(rest), args)
					}
				case "text", "json":
					if previous != "" {
						assert.Contains(t, previous, block[2])
					}
				}
			}
		})
	}
}

func runLines(t *testing.T, block string) string {
	var output strings.Builder
	for _, command := range shellCommand.FindAllStringSubmatch(strings.ReplaceAll(block, "\\\n", " "), -1) {
		line, input := command[1], command[2]
		line, file, redirected := strings.Cut(line, " > ")
		var out, messages strings.Builder
		if line == "cat" {
			out.WriteString(input)
		}
		for _, args := range commandLines(line) {
			require.Zero(t, execute(t.Context(), args, strings.NewReader(input), &out, &messages), "%s\n%s%s", line, &out, &messages)
		}
		if output.WriteString(out.String()); redirected {
			require.NoError(t, os.WriteFile(file, []byte(out.String()), 0o600))
		}
	}
	return output.String()
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	for page, text := range texts {
		for _, found := range link.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			target := page
			if found[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(page), found[1]))
			}
			_, err := os.Stat(filepath.Join(root, target))
			assert.NoError(t, err, page)
			anchors := []string{""}
			for _, title := range heading.FindAllStringSubmatch(texts[target], -1) {
				anchors = append(anchors, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, found[2], "%s links to %s", page, target)
		}
	}
}
