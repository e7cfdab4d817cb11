package localpg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

var errNotInstalled = errors.New("no Postgres 14 or later is installed")

// Missing returns the shell command that installs Postgres, or "" if Start would find one.
func Missing(ctx context.Context) (string, error) {
	_, err := findPrograms(ctx, candidateDirs(ctx), 0)
	if command := installCommand(isRoot(), onPath); errors.Is(err, errNotInstalled) && command != "" {
		return command, nil
	}
	return "", err
}

func notInstalled() error {
	command := cmp.Or(
		installCommand(isRoot(), onPath),
		"apt-get install postgresql (Debian, Ubuntu), or brew install postgresql@17 (macOS)",
	)
	if dir := os.Getenv(binVariable); dir != "" {
		return fmt.Errorf(
			"%s is %s, which has no initdb and postgres of version %d or later: correct or unset it; "+
				"to install Postgres, run: %s",
			binVariable,
			dir,
			oldestMajor,
			command,
		)
	}
	return fmt.Errorf(
		"%w; install it with\n    %s\nor set %s to the folder of its programs, or DATABASE_URL to a server",
		errNotInstalled,
		command,
		binVariable,
	)
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// installCommand returns "" where the package manager is not one that we know.
func installCommand(root bool, has func(program string) bool) string {
	sudo := "sudo "
	if root {
		sudo = ""
	}
	switch {
	case has("apt-get"):
		return sudo + "apt-get update && " + sudo + "apt-get install -y postgresql"
	case has("brew"):
		return "brew install postgresql@17"
	case has("dnf") && has("postgres"): // this replaces the older Postgres, so dnf must ask
		return sudo + "dnf module switch-to postgresql:16"
	case has("dnf"): // RHEL 8 and 9 default to versions 10 and 13; Fedora and RHEL 10 have no modules
		return sudo + "dnf module install -y postgresql:16/server || " + sudo + "dnf install -y postgresql-server"
	case has("apk"):
		return sudo + "apk add postgresql"
	case has("pacman"):
		return sudo + "pacman -S postgresql"
	default:
		return ""
	}
}
