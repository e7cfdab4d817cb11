package desk

import (
	"net/http"
	"strings"
	"time"
)

// What was done travels to the next page in a cookie, which that page spends. In its address, a reload or a bookmark
// would say it again when it was no longer so.
const (
	doneCookie = "gridpress_desk_done"
	doneLife   = time.Minute
)

// confirmations word what was done. Only these texts can appear, whatever the cookie says.
var confirmations = map[string]string{
	"approved":   "Approved.",
	"unapproved": "Approval withdrawn.",
	"locked":     "Locked. Only a correction can change these puzzles now.",
	"unlocked":   "Unlocked.",
	"changed":    "Changed. What was there before is kept in the history.",
	"swapped":    "Swapped.",
	"restored":   "Restored, as a new revision.",
	"dismissed":  "Dismissed, until the puzzle changes again.",
	"exported":   "Downloaded.",
	"withheld":   "It lacks the solutions that are not yet due to readers.",
	"unrecorded": "It could not be recorded, so nobody will be told if it goes stale.",
	"noted":      "Note added.",
	"remade":     "The drafts now suit their dates and the config. What they had before is kept in their history.",
	"withdrawn":  "The approval is withdrawn, since it was for other puzzles. Approve again once you have looked.",
	"reprint":    "A locked day has changed: the printer needs the new puzzle.",
	"spared":     "Left as they were: locked and released days, and puzzles that were brought in.",
	"named":      "Done. Members see the change when they next look.",
	"filled":     "The missing days are made.",
}

// confirmOnNextPage takes keys of confirmations.
func (v *visit) confirmOnNextPage(done ...string) {
	v.setCookie(doneCookie, strings.Join(done, "."), doneLife)
}

// takeConfirmations returns what the last request did, once.
func (v *visit) takeConfirmations() (texts []string) {
	cookie, err := v.r.Cookie(doneCookie)
	if err != nil {
		return nil
	}
	v.setCookie(doneCookie, "", -time.Second)
	if v.r.Method != http.MethodGet { // it would be taken for the answer to this form
		return nil
	}
	for done := range strings.SplitSeq(cookie.Value, ".") {
		if text := confirmations[done]; text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}
