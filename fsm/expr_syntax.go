package fsm

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"golang.org/x/text/unicode/norm"
)

// MaxExpression is the greatest length of an expression, in bytes.
const MaxExpression = 4096

// Everything that the language has. expr's parser accepts far more, some of it
// without a trace in its tree (// starts a comment), so the text is sieved first.
var tokenPattern = regexp.MustCompile(`^(?:` +
	`[\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)*` +
	`|(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?[\pL\pN_]*` +
	`|"[^"\\]*"|'[^'\\]*'` +
	`|//|/\*|\*\*|&&|\|\||[<>=!]=|\S)`)

var mendings = map[string]string{
	"&&": `write "and"`, "&": `write "and"`, "||": `write "or"`, "|": `write "or"`, "!": `write "not"`,
	"=": `write "==" to compare`, "%": "write a fraction as 0.35",
	`"`: "its closing quote is missing", "'": "its closing quote is missing",
	"“": `write a plain "`, "”": `write a plain "`, "‘": `write a plain "`, "’": `write a plain "`,
}

var operators = map[string]op{
	"+": opAdd, "-": opSub, "*": opMul, "/": opDiv, "and": opAnd, "or": opOr,
	"<": opLess, "<=": opAtMost, ">": opGreater, ">=": opAtLeast, "==": opEqual, "!=": opUnequal,
}

// parsed is an expression's tree. In it, each name is a placeholder for one in names,
// so that no word of ours can mean something else to expr.
type parsed struct {
	tree  ast.Node
	names map[string]string
}

func parse(text string) (parsed, error) {
	if len(text) > MaxExpression {
		return parsed{}, fmt.Errorf("an expression is limited to %d bytes; name its parts as conditions", MaxExpression)
	}
	tokens, names, err := sieve(strings.ToLower(norm.NFC.String(text)))
	if err != nil {
		return parsed{}, err
	}
	tree, err := parser.Parse(bracketNots(tokens))
	var syntax *file.Error
	if errors.As(err, &syntax) {
		return parsed{}, fmt.Errorf("cannot read %q: %s", text, syntaxHint(syntax.Message, names))
	} else if err != nil {
		return parsed{}, err
	}
	return parsed{tree.Node, names}, nil
}

var quotedToken = regexp.MustCompile(`\("(.*)"\)`)

func syntaxHint(message string, names map[string]string) string {
	if found := quotedToken.FindStringSubmatch(message); found != nil {
		if name, ok := names[found[1]]; ok {
			found[1] = name
		}
		return fmt.Sprintf("unexpected %q", found[1])
	}
	if strings.Contains(message, "EOF") {
		return "it ends too early"
	}
	return message
}

func sieve(text string) (tokens []string, names map[string]string, err error) {
	names = map[string]string{}
	for text = strings.TrimSpace(text); text != ""; {
		token := tokenPattern.FindString(text)
		text = strings.TrimSpace(text[len(token):])
		_, operator := operators[token]
		switch first := token[0]; {
		case operator, token == "not", token == "true", token == "false", token == "(", token == ")", token == ",":
		case (first == '"' || first == '\'') && len(token) > 1:
		case numberPattern.MatchString(token):
			if !strings.ContainsAny(token, ".e") {
				token += ".0" // so that 010 is ten, and a long number does not overflow
			}
		case namePattern.MatchString(token):
			placeholder := fmt.Sprint("v", len(names))
			names[placeholder], token = token, placeholder
		case mendings[token] != "":
			return nil, nil, fmt.Errorf("%q is not allowed in an expression; %s", token, mendings[token])
		default:
			return nil, nil, fmt.Errorf("%q is not allowed in an expression", token)
		}
		tokens = append(tokens, token)
	}
	return tokens, names, nil
}

var (
	numberPattern = regexp.MustCompile(`^(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$`)
	namePattern   = regexp.MustCompile(`^[\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)*$`)
)

// bracketNots joins the tokens, with brackets that make "not" reach to the next
// "and" or "or". expr's parser would bind it tighter than a comparison.
func bracketNots(tokens []string) string {
	var out strings.Builder
	open := []int{0} // at each depth of brackets, how many of ours await closing
	closeOurs := func() {
		out.WriteString(strings.Repeat(")", open[len(open)-1]))
		open[len(open)-1] = 0
	}
	for _, token := range tokens {
		if token == "and" || token == "or" || token == "," || token == ")" {
			closeOurs()
		}
		out.WriteString(" " + token)
		switch {
		case token == "not":
			out.WriteString("(")
			open[len(open)-1]++
		case token == "(":
			open = append(open, 0)
		case token == ")" && len(open) > 1:
			open = open[:len(open)-1]
		}
	}
	closeOurs()
	return out.String()
}
