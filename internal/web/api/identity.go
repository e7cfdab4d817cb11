package api

import (
	"errors"
	"net/http"

	"github.com/gridpress/gridpress/internal/public/signed"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/web"
)

// The two are told apart so that a client does not give up a good token that a proxy has stripped.
var (
	errNoToken = web.Problem{
		Status: http.StatusUnauthorized,
		Reason: "no-token",
		Detail: "no Authorization: Bearer header arrived: if one was sent, a proxy has removed it",
	}
	errUnknownToken = web.Problem{Status: http.StatusUnauthorized, Reason: "token", Detail: results.ErrNoPlayer.Error()}
)

// identify returns the player who sent a request, by a token of ours or the publisher's.
func (c call) identify() (results.Player, error) {
	token, hasToken := web.Bearer(c.r)
	if !hasToken {
		return 0, errNoToken
	}
	if signed.IsToken(token) {
		reader, err := c.days.SignedReader(token)
		if err != nil {
			return 0, err
		}
		return c.Results.SignedPlayer(c.ctx, reader.Subject)
	}
	player, err := c.Results.Player(c.ctx, token)
	if errors.Is(err, results.ErrNoPlayer) {
		return 0, errUnknownToken
	}
	return player, err
}

// checkNotErased stops a device that last spoke to an earlier player with the same subject. Ours are known by their
// token, but a publisher's reader is made anew at each first call.
func (c call) checkNotErased(since int64) error {
	if token, _ := web.Bearer(c.r); !signed.IsToken(token) {
		return nil
	}
	erased, err := c.Results.WasErasedSince(c.ctx, c.player, since)
	if erased {
		return errUnknownToken
	}
	return err
}

// asPlayer puts a token before work.
func asPlayer(work func(call) (any, error)) func(call) (any, error) {
	return func(c call) (_ any, err error) {
		c.player, err = c.identify()
		if err != nil {
			return nil, err
		}
		return work(c)
	}
}

func (c call) newPlayer() (any, error) {
	token, err := c.Results.NewPlayer(c.ctx)
	return map[string]string{"token": token}, err
}

func (c call) erase() (any, error) { return done{}, c.Results.Erase(c.ctx, c.player) }

// merge joins the player of another token to the caller. One who is gone has nothing to give, so it is safe to repeat.
func (c call) merge() (any, error) {
	var body struct{ Token string }
	if err := c.read(&body); err != nil {
		return nil, err
	}
	other, err := c.Results.Player(c.ctx, body.Token)
	if errors.Is(err, results.ErrNoPlayer) {
		return done{}, nil
	}
	if err != nil {
		return nil, err
	}
	return done{}, c.Results.Merge(c.ctx, other, c.player)
}
