package puzzles

import (
	"runtime"
	"sync"
	"weak"
)

// gridRules is a variant's rules as a Grid holds them, with all that is derived from them. It never changes.
type gridRules struct {
	value   Rules
	text    string
	variant Variant
}

// interned has the rules that some Grid still holds, by their text. Grids with the same rules share
// one pointer, so == on grids compares their rules too.
var interned = struct {
	sync.Mutex
	byText map[string]weak.Pointer[gridRules]
}{byText: map[string]weak.Pointer[gridRules]{}}

// internRules takes canonical rules. It returns nil for the standard ones.
func internRules(r Rules) *gridRules {
	text := r.text()
	if text == "" {
		return nil
	}
	interned.Lock()
	defer interned.Unlock()
	if known := interned.byText[text].Value(); known != nil {
		return known
	}
	rules := &gridRules{value: r, text: text, variant: r.variant()}
	interned.byText[text] = weak.Make(rules)
	runtime.AddCleanup(rules, forgetRules, text)
	return rules
}

func forgetRules(text string) {
	interned.Lock()
	defer interned.Unlock()
	// The same rules may have been interned again since the last grid let go of them.
	if interned.byText[text].Value() == nil {
		delete(interned.byText, text)
	}
}
