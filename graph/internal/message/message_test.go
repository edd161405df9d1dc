package message

import (
	"slices"
	"strings"
	"testing"
)

func linesFitting(message string, source ...string) (lines []int) {
	for _, match := range Best(New([]string{message}).In("file", []byte(strings.Join(source, "\r\n"))), 5) {
		lines = append(lines, match.Line)
	}
	return lines
}

func TestAStringFitsWhateverItsVariablePartsAre(t *testing.T) {
	const message = `2026-01-02 ERROR: coupon "SPRING-24" has already been redeemed`
	for source, fits := range map[string]bool{
		`return fmt.Errorf("coupon %q has already been redeemed\n", code)`:  true,
		`raise KeyError(f'coupon "{code!r}" has already been redeemed')`:    true,
		`raise E("coupon \"%(code)s\" has already been redeemed" % row)`:    true,
		"throw new Error(`coupon ${c.code} has already been redeemed`)":     true,
		`raise "coupon #{code} has already been redeemed"`:                  true,
		`throw new E("coupon " + code + " has already been redeemed");`:     true,
		`fn f<'a>() { bail!("coupon {} has already been redeemed", code) }`: true,
		`die "coupon $code has already been redeemed"`:                      true,
		`// "coupon %s has already been redeemed"`:                          false,
		`errorf("voucher %s has already been redeemed")`:                    false,
		`errorf("has already been redeemed: coupon %s")`:                    false,
		`errorf("%s has already %s")`:                                       false,
		`errorf("%s: %v %v %v %v")`:                                         false,
	} {
		if got := linesFitting(message, source) != nil; got != fits {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestAnImportPathIsNoMessage(t *testing.T) {
	if linesFitting("FAIL example.com/shop/internal/cart", `import "example.com/shop/internal/cart"`) != nil {
		t.Error("it fits")
	}
}

func TestAScriptWithoutSpacesFits(t *testing.T) {
	if linesFitting("优惠券春季已经被使用", `raise E(f"优惠券{code}已经被使用")`) == nil {
		t.Error("it does not fit")
	}
}

func TestAWrappedErrorHasAStringForEachPart(t *testing.T) {
	got := linesFitting("cannot load the settings: port 99999 is out of the allowed range",
		`wrap("cannot load the settings: %w", err)`, `errors.New("out of the allowed range")`, `errorf("port %d is out of the allowed range", n)`)
	if !slices.Equal(got, []int{3, 1}) {
		t.Errorf("got lines %v", got)
	}
}
