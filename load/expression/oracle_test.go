package expression_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/internal/testutil/script"
)

// grammar has, for each type, the forms of its expressions; those without parts come
// first. N, I, B and S stand for a number, an integer, a boolean and text. It never
// divides by zero, where the two differ on purpose. min, max and ?: keep to one type,
// because expr gives them the type of the branch taken.
var grammar = map[rune][]string{
	'N': {"x", "y", "k", "0.1", "2.5", "(N + N)", "(N - N)", "(N * N)", "(N / (abs(N) + 0.5))", "(N + I)", "(I * N)", "(I / (abs(I) + 1))",
		"(N - N * N + N / 3)", "(-N)", "min(N, N)", "max(N, N, N)", "floor(N)", "ceil(N)", "round(N)", "(B ? N : N)", "(N ** 2)"},
	'I': {"n", "0", "1", "7", "0x10", "(I + I)", "(I - I * 3)", "(I % (abs(I) + 1))", "(-I)", "min(I, I)", "max(I, I)", "(B ? I : I)", "int(x)"},
	'B': {"p", "true", "false", "x < 1", "n >= 2", "(N < N)", "(N <= I)", "(I > I)", "(N >= N)", "(N == N)", "(I != N)", "(I == I)", "(N < N <= N)",
		"(S < S)", "(S == S)", "(B and B)", "(B or B && B)", "(not (B))", "((B) != (B))", "(I in [I, I])"},
	'S': {"s", "'a'", "'b'", "''", "'é'", "(B ? S : S)"},
}

func draw(t *rapid.T, kind rune, depth int) string {
	forms := grammar[kind]
	if depth == 0 {
		forms = forms[:5]
	}
	var text strings.Builder
	for _, r := range forms[rapid.Uint32().Draw(t, "form")*2654435761>>16%uint32(len(forms))] {
		if grammar[r] != nil {
			text.WriteString(draw(t, r, depth-1))
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

func TestAgreesWithTheVirtualMachineOfExpr(t *testing.T) {
	script.Check(t, 3_000, func(t *rapid.T) {
		text := draw(t, rapid.SampledFrom([]rune("NIBS")).Draw(t, "type"), 3)
		in := body{
			x: rapid.Float64Range(-9, 9).Draw(t, "x"), y: rapid.Float64Range(-9, 9).Draw(t, "y"), n: rapid.IntRange(-9, 9).Draw(t, "n"),
			p: rapid.Bool().Draw(t, "p"), s: rapid.SampledFrom([]string{"a", "c"}).Draw(t, "s"),
		}
		want, err := expr.Eval(text, map[string]any{"x": in.x, "y": in.y, "n": in.n, "p": in.p, "s": in.s, "k": 2.0})
		require.NoError(t, err)
		term, errs := parse(text)
		require.Empty(t, errs, text)
		require.Equal(t, want, evaluate(t, term, in), fmt.Sprint(text, " with ", in))
	})
}
