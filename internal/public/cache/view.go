package cache

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/public/signed"
	"github.com/gridpress/gridpress/internal/web"
)

// Subscribers is how a series knows its subscribers, and where others become one.
type Subscribers struct {
	Checker      *signed.Checker
	SubscribeURL string
}

// The reasons of a refusal for a closed issue. After the second, a fresh token may help.
const (
	reasonClosed   = "closed"
	reasonBadToken = "bad-token"
)

// IsClosed reports whether an error is the refusal of a closed issue.
func IsClosed(err error) bool {
	problem, _ := errors.AsType[web.Problem](err)
	return problem.Reason == reasonClosed || problem.Reason == reasonBadToken
}

// View is a series' days as the sender of one request may have them.
type View struct {
	*Days
	// Both are nil for a reader of whom nothing is known.
	w http.ResponseWriter
	r *http.Request
}

// For returns the days with their closed issues open, if the request is a subscriber's. An answer that has such an issue
// is made private here, so no route can forget to. A free issue never waits for a token to be checked.
func (d *Days) For(w http.ResponseWriter, r *http.Request) View { return View{Days: d, w: w, r: r} }

// paywall goes by the latest reading of the database, and not by that of a day, which may be old in an outage.
// There is one by the time that any day has been read.
func (d *Days) paywall() public.Paywall { return d.gate().Paywall(d.clock.Load().Outlook) }

// Find is Days.Find for this reader.
func (v View) Find(name, zone string) (Found, error) {
	found, err := v.lookUp(name, zone)
	if err == nil && v.paywall().Closes(found.Stored().Number) {
		err = v.admit()
	}
	if err != nil {
		return Found{}, err
	}
	return found, nil
}

// FindBegun is Find, but gives of a closed issue the puzzle in one slot, if hasBegun says that the reader had begun it.
func (v View) FindBegun(name, slot string, hasBegun func(public.Puzzle) (bool, error)) (public.Day, error) {
	found, err := v.lookUp(name, "")
	if err != nil {
		return public.Day{}, err
	}
	if !v.paywall().Closes(found.Stored().Number) {
		return found.Day, nil
	}
	refusal := v.admit()
	if refusal == nil {
		return found.Day, nil
	}
	puzzle, has := found.Puzzle(slot)
	if !has {
		return public.Day{}, refusal
	}
	begun, err := hasBegun(puzzle)
	if err != nil || !begun {
		return public.Day{}, cmp.Or(err, refusal)
	}
	web.KeepPrivate(v.w)
	return found.Only(func(p public.Puzzle) bool { return p.Slot == slot }), nil
}

// Page is Days.Page for this reader.
func (v View) Page(s Selection) (Page, error) {
	page, err := v.lookUpPage(s)
	if err != nil {
		return page, err
	}
	paywall := v.paywall()
	if !paywall.IsSet() {
		return page, nil
	}
	if v.w != nil {
		v.w.Header().Add("Vary", "Authorization") // or a cache would give a subscriber the closed list
	}
	isClosed := func(day public.Day) bool { return paywall.Closes(day.Stored().Number) }
	if !slices.ContainsFunc(page.Days, isClosed) {
		return page, nil
	}
	refusal := v.admit()
	if refusal == nil {
		return page, nil
	}
	page.Days = slices.Clone(page.Days)
	for i, day := range page.Days {
		if isClosed(day) {
			page.Days[i] = day.Closed()
		}
	}
	return page, nil
}

// admit lets a subscriber in to a closed issue and makes the answer private, or says why not.
func (v View) admit() error {
	refusal := web.Problem{
		Status: http.StatusUnauthorized, Reason: reasonClosed, Detail: "this issue is for subscribers",
		SubscribeURL: v.Subscribers.SubscribeURL,
	}
	if v.r == nil {
		return refusal
	}
	token, _ := web.Bearer(v.r)
	if !signed.IsToken(token) {
		return refusal
	}
	reader, err := v.Subscribers.Checker.Check(token)
	if err != nil {
		refusal.Detail += ", and " + err.Error()
		// One that is good for another series is of a reader who is signed in, and has not bought this one.
		if _, err := v.SignedReader(token); err != nil {
			refusal.Reason = reasonBadToken
		}
		return refusal
	}
	if !reader.Subscriber {
		refusal.Status = http.StatusForbidden
		return refusal
	}
	web.KeepPrivate(v.w)
	return nil
}

// SignedReader returns the reader of a token that is good for any series. Its error is a web.Problem.
func (c *Cache) SignedReader(token string) (signed.Reader, error) {
	cause := signed.ErrNotSetUp
	for _, days := range c.series {
		reader, err := days.Subscribers.Checker.Check(token)
		if err == nil {
			return reader, nil
		}
		if errors.Is(cause, signed.ErrNotSetUp) {
			cause = err
		}
	}
	return signed.Reader{}, web.Problem{Status: http.StatusUnauthorized, Reason: reasonBadToken, Detail: cause.Error()}
}
