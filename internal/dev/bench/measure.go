package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"
)

const rounds = 3

// command is a process to time. A Go program is held to so many threads.
type command struct {
	args    []string
	input   []byte
	threads int
}

type result struct {
	// seconds are by the wall clock, and cpu is the seconds of all threads.
	seconds, cpu, megabytes float64
	digest                  string
}

// tally keeps no output, since a child's peak memory starts from its parent's.
type tally struct {
	hash  hash.Hash
	lines int
}

func (t *tally) Write(p []byte) (int, error) {
	t.lines += lines(p)
	return t.hash.Write(p)
}

func lines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// run times the command by the wall clock, and checks that it answered for every puzzle.
func (c command) run(puzzles int) (result, error) {
	output := &tally{hash: sha256.New()}
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(c.input), output, os.Stderr
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(max(1, c.threads)))
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return result{}, fmt.Errorf("%v: %w", c.args, err)
	}
	seconds := time.Since(start).Seconds()
	if output.lines < puzzles {
		return result{}, fmt.Errorf("%v printed %d lines for %d puzzles", c.args, output.lines, puzzles)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return result{seconds, cpu.Seconds(), peakMegabytes(cmd.ProcessState), string(output.hash.Sum(nil))}, nil
}

// medians runs the commands in turns, so that a slow spell of the machine meets them all.
func medians(puzzles int, commands ...command) ([]result, error) {
	runs := make([][]result, len(commands))
	for range rounds {
		for i, c := range commands {
			r, err := c.run(puzzles)
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], r)
		}
	}
	var middle []result
	for _, results := range runs {
		slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.seconds, b.seconds) })
		middle = append(middle, results[rounds/2])
	}
	return middle, nil
}
