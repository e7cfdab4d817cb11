package monitor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/text"
)

const callTimeout = 5 * time.Second

// teamsURL matches the webhooks of Microsoft Teams: those of its workflows, and of its older connectors.
var teamsURL = regexp.MustCompile(
	`^https?://[^/]*\.(logic\.azure\.com|powerplatform\.com|webhook\.office\.com)[:/]|/workflows/\w+/triggers/|/webhookb2/`,
)

// payload adds to an alert what the chat service needs. Slack shows text, and Discord content. Teams wants a card
// among the attachments, which Discord would refuse.
func payload(alert Alert, address, format string) any {
	type object = map[string]any
	body := struct {
		Alert
		Content     string   `json:"content"`
		Mentions    object   `json:"allowed_mentions"`
		Type        string   `json:"type,omitempty"`
		Attachments []object `json:"attachments,omitempty"`
	}{Alert: alert, Content: fmt.Sprintf("%.2000s", alert.Text), Mentions: object{"parse": []string{}}}
	if format == "teams" || format != "json" && teamsURL.MatchString(address) {
		body.Type, body.Attachments = "message", []object{{
			"contentType": "application/vnd.microsoft.card.adaptive",
			"content": object{"type": "AdaptiveCard", "version": "1.2", "body": []object{
				{
					"type": "RichTextBlock",
					"inlines": []object{
						{"type": "TextRun", "text": alert.Text},
					}, // which, unlike a TextBlock, reads no Markdown
				},
			}},
		}}
	}
	return body
}

// Heartbeat pings an address, if there is one, to say that the runs are going well.
func Heartbeat(ctx context.Context, address string, logger *slog.Logger) {
	if address == "" {
		return
	}
	if err := call(ctx, address, nil); err != nil && ctx.Err() == nil {
		logger.Warn("heartbeat_url did not take the ping", "error", err)
	}
}

// call posts an alert or, given none, sends a GET. Its error holds no part of the URL.
func call(ctx context.Context, address string, alert any) error {
	method, body := http.MethodGet, new(bytes.Buffer)
	if alert != nil {
		method = http.MethodPost
		if err := json.NewEncoder(body).Encode(alert); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return errors.New("the URL cannot be read")
	}
	request.Close = true
	request.Header.Set("User-Agent", "gridpress")
	if alert != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	// A redirect would turn the POST into a GET, and hand the URL on as the referrer.
	client := http.Client{
		Timeout:       callTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return withoutURL(err, request.URL)
	}
	_ = response.Body.Close() // only the status counts
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}

// withoutURL drops the host's name too, since some services keep the secret there.
func withoutURL(err error, address *url.URL) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	// A peer that does not speak HTTP may echo the path.
	return errors.New(text.Scrub(err.Error(), address.Hostname(), strings.TrimPrefix(address.RequestURI(), "/")))
}
