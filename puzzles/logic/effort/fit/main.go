// Command fit fits the effort model to players' times, and cross-validates it.
//
//	go run ./puzzles/logic/effort/fit human-times.tsv
//
// It reports on model 1, whose weights both versions use, and then on model 2.
// The file has a header, then a puzzle, its number of players and their mean
// seconds on each line, parted by tabs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/optimize"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic/effort/internal/model"
	"github.com/gridpress/gridpress/puzzles/verify"
)

const folds = 10

type sample struct {
	play    model.Play
	seconds float64
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) != 1 {
		return errors.New("want one argument, the path of the players' times")
	}
	for i, ladder := range []puzzles.Ladder{puzzles.Classic, puzzles.Extended} {
		fmt.Fprintf(out, "model %d: ", i+1)
		if err := report(args[0], ladder, out); err != nil {
			return err
		}
	}
	return nil
}

func report(path string, ladder puzzles.Ladder, out io.Writer) error {
	samples, err := readSamples(path, ladder)
	if err != nil {
		return err
	}
	weights, err := fit(samples)
	if err != nil {
		return err
	}
	fmt.Fprintf(out,
		"%d puzzles\nStart: %.3g, Search: %.3g, Line: %.3g, Naked: %.3g, Patience: %.3g, Stuck: %.3g, Lopsided: %.3g\n",
		len(samples),
		weights.Start, weights.Search, weights.Line, weights.Naked, weights.Patience, weights.Stuck, weights.Lopsided)
	fmt.Fprintf(out, "Spearman, shipped weights: %.3f\n",
		score(samples, func(int) model.Weights { return model.Fitted() }))
	var without [folds]model.Weights
	for fold := range without {
		var training []sample
		for i, s := range samples {
			if i%folds != fold {
				training = append(training, s)
			}
		}
		without[fold], err = fit(training)
		if err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "Spearman, %d-fold cross-validation: %.3f\n",
		folds, score(samples, func(i int) model.Weights { return without[i%folds] }))
	return nil
}

func readSamples(path string, ladder puzzles.Ladder) ([]sample, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var samples []sample
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		var givens string
		var players, seconds float64
		if _, err := fmt.Sscan(line, &givens, &players, &seconds); err != nil || seconds <= 0 {
			return nil, fmt.Errorf("line %d: want a puzzle, its players and their mean seconds", i+2)
		}
		p, err := verify.Verify(verify.Claim{Givens: givens})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
		play, err := model.Observe(context.Background(), p.Givens(), p.Solution(), ladder)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{play, seconds})
	}
	if len(samples) < folds {
		return nil, fmt.Errorf("%d puzzles, want %d or more", len(samples), folds)
	}
	return samples, nil
}

// fit minimises a soft absolute error of log times, since a mean time is thrown far
// by one player who left the clock running. It starts from round numbers, not from
// the shipped weights, which have seen every fold.
func fit(samples []sample) (model.Weights, error) {
	weightsOf := func(x []float64) model.Weights {
		return model.Weights{
			Start: 100 * math.Exp(x[0]), Search: math.Exp(x[1]),
			Line: 0.5 * math.Exp(x[2]), Naked: 0.1 * math.Exp(x[3]),
			Patience: 0.5 * math.Exp(x[4]), Stuck: 10 * math.Exp(x[5]), Lopsided: 0.1 * x[6],
		}
	}
	loss := func(x []float64) (sum float64) {
		weights := weightsOf(x)
		for i := range samples {
			sum += math.Hypot(0.3, math.Log(weights.Seconds(&samples[i].play)/samples[i].seconds))
		}
		return sum
	}
	settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-3, Iterations: 60}}
	result, err := optimize.Minimize(optimize.Problem{Func: loss}, make([]float64, 7), settings,
		&optimize.NelderMead{SimplexSize: 0.5})
	if err != nil {
		return model.Weights{}, err
	}
	return weightsOf(result.X), nil
}

// score is the rank correlation of real times with those that each sample's weights predict.
func score(samples []sample, weightsFor func(i int) model.Weights) float64 {
	predicted, measured := make([]float64, len(samples)), make([]float64, len(samples))
	for i := range samples {
		predicted[i] = weightsFor(i).Seconds(&samples[i].play)
		measured[i] = samples[i].seconds
	}
	return spearman(predicted, measured)
}
