package compute

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/gridpress/gridpress/internal/web"
)

const maxBody = 16 << 10

// Refusal is a problem that the catalogues word for readers, as "error." and its reason.
func Refusal(status int, reason, detail string) web.Problem {
	problem := web.Problem{Status: status, Reason: reason, Detail: detail}
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		problem.RetryAfter = 1
	}
	return problem
}

// The refusals that the computing routes share.
var (
	ErrBusy      = Refusal(http.StatusTooManyRequests, "busy", "too many requests are computing: try again shortly")
	ErrLarge     = Refusal(http.StatusRequestEntityTooLarge, "large", "the request is over 16 KiB: send one puzzle")
	ErrSlow      = Impossible("slow", "that takes too long here: use the gridpress command")
	ErrMissing   = Refusal(http.StatusNotFound, "missing", "no such puzzle is released")
	ErrWithheld  = Refusal(http.StatusForbidden, "withheld", "this puzzle's hints and its replay are withheld")
	ErrCorrected = Refusal(http.StatusConflict, "corrected", "this puzzle has been corrected: load it again")
	ErrSizes     = Refusal(http.StatusBadRequest, "grid", "the position and the givens differ in size")
)

// Malformed refuses a request that cannot be read.
func Malformed(reason string, err error) web.Problem {
	return Refusal(http.StatusBadRequest, reason, err.Error())
}

// Impossible refuses a request that can be read, and has no answer.
func Impossible(reason, detail string) web.Problem {
	return Refusal(http.StatusUnprocessableEntity, reason, detail)
}

// ReadBody decodes a request's JSON, or returns a refusal.
func ReadBody(w http.ResponseWriter, r *http.Request, body any) error {
	if r.ContentLength > maxBody {
		return ErrLarge
	}
	text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return ErrLarge
	}
	if err == nil {
		err = json.Unmarshal(text, body)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return Malformed("request", fmt.Errorf("%s is a JSON %s: want a string", wrong.Field, wrong.Value))
	}
	if err != nil {
		return Malformed("request", errors.New("the body is not a JSON object"))
	}
	return nil
}
