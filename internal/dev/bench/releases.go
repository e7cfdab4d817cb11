package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// The releases that the present tree is measured against.
const (
	firstRelease = "abb363e"
	lastRelease  = "19a74f1"
)

// workshop is a folder for binaries and databases, with the present binary.
type workshop struct{ dir, gridpress string }

// release builds a release from the project's history, once.
func (w workshop) release(commit string) (string, error) {
	binary, source := filepath.Join(w.dir, "gridpress-"+commit), filepath.Join(w.dir, commit)
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	const script = `mkdir "$2" && git archive "$1" | tar -x -C "$2" && go -C "$2" build -o "$3" ./cmd/gridpress`
	if output, err := exec.Command("sh", "-c", script, "sh", commit, source, binary).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", commit, err, output)
	}
	return binary, nil
}

// withDatabase gives use the flag for a new private database, and stops that afterwards.
func (w workshop) withDatabase(gridpress string, use func(flag string) error) error {
	dir, err := os.MkdirTemp(w.dir, "data")
	if err != nil {
		return err
	}
	flag := "--data-dir=" + filepath.Join(dir, "data")
	// Under root, Postgres runs as another user, who must reach the folder.
	if err := errors.Join(os.Chmod(w.dir, 0o755), os.Chmod(dir, 0o755)); err != nil {
		return err
	}
	return errors.Join(use(flag), exec.Command(gridpress, "db", "stop", flag).Run())
}

// onNewDatabase runs a command once.
func (w workshop) onNewDatabase(gridpress string, args ...string) (measured result, err error) {
	err = w.withDatabase(gridpress, func(flag string) error {
		measured, err = command{args: slices.Concat([]string{gridpress, flag}, args), threads: 2}.run(1)
		return err
	})
	return measured, err
}

func (w workshop) printKillers(out io.Writer) error {
	const count = 60
	before, err := w.release(lastRelease)
	if err != nil {
		return err
	}
	for _, level := range []string{"easy", "medium", "hard", "expert"} {
		results, err := medians(count, generating(w.gridpress, level, count, 1, "--variant", "killer"),
			generating(before, level, count, 1, "--variant", "killer"))
		if err != nil {
			return err
		}
		if results[0].digest != results[1].digest {
			return fmt.Errorf("the %s killers are not those of %s", level, lastRelease)
		}
		ratio := results[1].cpu / results[0].cpu
		fmt.Fprintf(out, "%s killers: %.2f× as fast as %s (target %s)\n", level, ratio, lastRelease, verdict(ratio, 2))
	}
	return nil
}

func (w workshop) printYear(out io.Writer) error {
	before, err := w.release(lastRelease)
	if err != nil {
		return err
	}
	now, nowErr := w.onNewDatabase(w.gridpress, "fill", "--days-ahead=364")
	then, thenErr := w.onNewDatabase(before, "fill", "--days-ahead=364")
	if err := errors.Join(nowErr, thenErr); err != nil {
		return err
	}
	ratio := then.cpu / now.cpu
	fmt.Fprintf(out, "a default year: %.0f s of CPU, %.2f× as fast as %s (target %s)\n",
		now.cpu, ratio, lastRelease, verdict(ratio, 1.5))
	return nil
}

func (w workshop) printToday(out io.Writer) error {
	before, err := w.release(firstRelease)
	if err != nil {
		return err
	}
	var ratio float64
	err = w.serving(w.gridpress, func(now string) error {
		return w.serving(before, func(then string) (err error) {
			ratio, err = rateRatio(now, then)
			return err
		})
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "today: %.2f× the requests a second of %s (target %s)\n", ratio, firstRelease, verdict(ratio, 1))
	return nil
}

// rateRatio loads two URLs in many short turns, as a machine's speed drifts by more than they differ.
func rateRatio(ours, theirs string) (float64, error) {
	ratios := make([]float64, 31)
	for i := range ratios {
		now, nowErr := load(ours)
		then, thenErr := load(theirs)
		if err := errors.Join(nowErr, thenErr); err != nil {
			return 0, err
		}
		ratios[i] = now / then
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2], nil
}

// serving gives use the URL of today on a new server.
func (w workshop) serving(gridpress string, use func(url string) error) error {
	return w.withDatabase(gridpress, func(flag string) error {
		if _, err := (command{args: []string{gridpress, flag, "fill", "--days-ahead=1"}}).run(1); err != nil {
			return err
		}
		serve := exec.Command(gridpress, flag, "serve", "--no-schedule", "--listen=127.0.0.1:0",
			"--desk-listen=127.0.0.1:0")
		addresses, err := serve.StdoutPipe()
		if err := cmp.Or(err, serve.Start()); err != nil {
			return err
		}
		var public string
		_, err = fmt.Fscanf(addresses, "public: %s\n", &public)
		if err == nil {
			err = use(public + "/api/v1/days/today")
		}
		return errors.Join(err, serve.Process.Signal(os.Interrupt), serve.Wait())
	})
}

// load asks for a URL over 32 connections for a second, and returns the answers a second.
func load(url string) (float64, error) {
	const connections, period = 32, time.Second
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}
	defer client.CloseIdleConnections()
	var answers atomic.Int64
	var group errgroup.Group
	end := time.Now().Add(period)
	for range connections {
		group.Go(func() error {
			for time.Now().Before(end) {
				if err := fetch(client, url); err != nil {
					return err
				}
				answers.Add(1)
			}
			return nil
		})
	}
	err := group.Wait()
	return float64(answers.Load()) / period.Seconds(), err
}

func fetch(client *http.Client, url string) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answers %s", url, response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
