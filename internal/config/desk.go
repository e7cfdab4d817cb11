package config

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/gridpress/gridpress/internal/series"
	"go.yaml.in/yaml/v3"
)

var hostName = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)

// Desk is the section desk.
type Desk struct {
	// Hosts are the names by which the desk may be reached, beside localhost and IP addresses.
	Hosts []string
	// OIDC is zero unless editors may sign in through their company's provider.
	OIDC OIDC
}

// OIDC names an OpenID Connect provider, and the desk as its client.
type OIDC struct {
	Issuer, ClientID string
	// Secret comes from the environment. It is empty for a public client.
	Secret string
}

func (o *OIDC) decode(node *yaml.Node) error {
	err := keys{
		"issuer":    scalar(&o.Issuer, series.ParseSecureURL),
		"client_id": scalar(&o.ClientID, parseText),
	}.decode(
		node,
	)
	if err == nil && (o.Issuer == "" || o.ClientID == "") {
		return errors.New("want both issuer and client_id; the secret goes in GRIDPRESS_OIDC_SECRET")
	}
	return err
}

func (d *Desk) keys() keys {
	return keys{"hosts": scalars(&d.Hosts, parseHostName), "oidc": d.OIDC.decode}
}

func parseHostName(text string) (string, error) {
	if !hostName.MatchString(text) {
		return "", fmt.Errorf("want a name such as desk.example.org, with no scheme, port or wildcard, not %.40q", text)
	}
	return text, nil
}
