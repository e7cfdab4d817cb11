// Command bench times gridpress beside sgt-solo and qqwing, as whole processes on
// one thread, and beside its own releases, and prints the ratios.
// Run it from the project's root: make bench.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gridpress/gridpress/puzzles"
)

// race is one job, done by gridpress and by a peer.
type race struct {
	name       string
	puzzles    int
	ours, peer command
	// target is how many times as fast as the peer ours should be.
	target float64
}

func main() {
	hard := flag.String("top1465", corpusPath("top1465.sdm"), "the `file` of hard puzzles to count")
	rated := flag.String("rated", corpusPath("rated.tsv"), "the `file` of puzzles to rate")
	only := flag.String("only", "",
		"run only the races with this `text` in their names, such as jigsaw, pack, year or today")
	flag.Parse()
	if err := run(os.Stdout, *hard, *rated, *only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func corpusPath(name string) string {
	if dir := os.Getenv("GRIDPRESS_TESTDATA"); dir != "" {
		return filepath.Join(dir, "corpus", name)
	}
	return ""
}

func run(out io.Writer, hardFile, ratedFile, only string) error {
	// The runs must use their own databases, and never the user's.
	for _, name := range []string{"DATABASE_URL", "GRIDPRESS_READ_DATABASE_URL", "GRIDPRESS_CONFIG", "GRIDPRESS_SERIES"} {
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "gridpress-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
	gridpress := filepath.Join(dir, "gridpress")
	if output, err := exec.Command("go", "build", "-o", gridpress, "./cmd/gridpress").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	races, err := generationRaces(gridpress)
	if err != nil {
		return err
	}
	for _, job := range []struct {
		verb, file string
		target     float64
	}{{"count", hardFile, 20}, {"rate", ratedFile, 1.0 / 33}} {
		if !strings.Contains(job.verb, only) {
			continue
		}
		r, err := solvingRace(gridpress, job.verb, job.file, job.target)
		if err != nil {
			return err
		}
		races = append(races, r)
	}
	races = slices.DeleteFunc(races, func(r race) bool { return !strings.Contains(r.name, only) })
	if err := printRaces(out, races); err != nil {
		return err
	}
	w := workshop{dir, gridpress}
	for _, job := range []struct {
		name  string
		print func(io.Writer) error
	}{
		{"workers", w.printScaling}, {"killer", w.printKillers}, {"pack", w.printPack}, {"year", w.printYear},
		{"today", w.printToday},
	} {
		if !strings.Contains(job.name, only) {
			continue
		}
		if err := job.print(out); err != nil {
			return err
		}
	}
	return nil
}

// findPeer looks on PATH, and where Debian keeps games.
func findPeer(name string) (string, error) {
	for _, candidate := range []string{name, "/usr/games/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not installed: sudo apt-get install sgt-puzzles qqwing", name)
}

func generating(gridpress, level string, count, workers int, more ...string) command {
	return command{threads: workers, args: append([]string{
		gridpress, "generate", "--level", level, "--count", strconv.Itoa(count),
		"--seed", "1", "--workers", strconv.Itoa(workers),
	}, more...)}
}

// soloKiller is the only killer among Solo's presets. It has no thermos or arrows.
var soloKiller = [4]string{"3x3kda", "3x3kda", "3x3kda", "3x3kda"}

// variantRaces has each kind's peers, numbers of puzzles and targets, from easy to expert.
var variantRaces = []struct {
	name    string
	presets [4]string
	counts  [4]int
	targets [4]float64
}{
	{
		"diagonal",
		[4]string{"3x3xdb", "3x3xdi", "3x3xda", "3x3xde"},
		[4]int{1500, 300, 100, 100},
		[4]float64{3, 3, 3, 3},
	},
	{"jigsaw", [4]string{"9jdb", "9jdi", "9jda", "9jde"}, [4]int{100, 100, 40, 100}, [4]float64{5, 5, 5, 5}},
	{"killer", soloKiller, [4]int{60, 60, 30, 30}, [4]float64{1, 1, 0.1, 0.1}},
	{"thermo", soloKiller, [4]int{30, 30, 30, 30}, [4]float64{0.1, 0.1, 0.1, 0.1}},
	{"arrow", soloKiller, [4]int{30, 30, 30, 30}, [4]float64{0.1, 0.1, 0.1, 0.1}},
}

func generationRaces(gridpress string) ([]race, error) {
	solo, err := findPeer("sgt-solo")
	if err != nil {
		return nil, err
	}
	against := func(level, preset string, count int, target float64) race {
		return race{
			name:    level + " against sgt-solo " + preset,
			puzzles: count,
			target:  target,
			ours:    generating(gridpress, level, count, 1),
			peer:    command{args: []string{solo, "--generate", strconv.Itoa(count), preset}},
		}
	}
	races := []race{
		against("easy", "3x3db", 3000, 10), against("medium", "3x3di", 500, 20),
		against("hard", "3x3da", 200, 30), against("expert", "3x3de", 300, 20),
	}
	advanced := []race{
		against("master", "3x3de", 300, 1), against("diabolical", "3x3de", 300, 1),
		against("extreme", "3x3de", 100, 0.1),
	}
	for _, r := range advanced {
		r.ours.args = append(r.ours.args, "--ladder", "extended")
		races = append(races, r)
	}
	for _, v := range variantRaces {
		for i, level := range []string{"easy", "medium", "hard", "expert"} {
			r := against(level, v.presets[i], v.counts[i], v.targets[i])
			r.name, r.ours = v.name+" "+r.name, generating(gridpress, level, r.puzzles, 1, "--variant", v.name)
			races = append(races, r)
		}
	}
	return races, nil
}

// solvingRace times count or rate beside the count of qqwing.
func solvingRace(gridpress, verb, file string, target float64) (race, error) {
	qqwing, err := findPeer("qqwing")
	if err != nil {
		return race{}, err
	}
	r := race{name: verb + " " + filepath.Base(file) + " against qqwing", target: target}
	var input []byte
	if file != "" {
		input, err = os.ReadFile(file)
	} else {
		r.name = verb + " own evil puzzles against qqwing"
		input, err = exec.Command(gridpress, "generate", "--ladder", "tiers", "--level", "evil",
			"--symmetry", "none", "--count", "1465", "--seed", "1").Output()
	}
	if err != nil {
		return race{}, err
	}
	input = puzzleLines(input)
	if len(input) == 0 {
		return race{}, fmt.Errorf("%s has no line of 81 cells", file)
	}
	r.puzzles = lines(input)
	r.ours = command{args: []string{gridpress, verb}, input: input, threads: 1}
	r.peer = command{args: []string{qqwing, "--solve", "--count-solutions", "--one-line"}, input: input}
	return r, nil
}

// puzzleLines leaves out comments, further columns and blank lines, which are no work, and whose digits qqwing would
// read as cells.
func puzzleLines(text []byte) (kept []byte) {
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(bytes.TrimSpace(line), []byte("\t"))
		if g, err := puzzles.ParseGrid(string(line)); err == nil && g.Shape() == puzzles.Shape9 {
			kept = fmt.Appendln(kept, g)
		}
	}
	return kept
}

func printRaces(out io.Writer, races []race) error {
	if len(races) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "JOB\tPUZZLES\tOURS, MS EACH\tPEER, MS EACH\tRATIO\tTARGET")
	for _, r := range races {
		fmt.Fprintf(os.Stderr, "%s…\n", r.name)
		results, err := medians(r.puzzles, r.ours, r.peer)
		if err != nil {
			return err
		}
		ours, peer := results[0].seconds, results[1].seconds
		each := 1000 / float64(r.puzzles)
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%.2f\t%.3g×\t%s\n",
			r.name, r.puzzles, ours*each, peer*each, peer/ours, verdict(peer/ours, r.target))
	}
	return table.Flush()
}

func verdict(ratio, target float64) string {
	if ratio < target {
		return fmt.Sprintf("%.2g× MISSED", target)
	}
	return fmt.Sprintf("%.2g× met", target)
}

func (w workshop) printScaling(out io.Writer) error {
	gridpress := w.gridpress
	const hardCount, few, many = 3000, 10_000, 500_000
	workers, err := medians(hardCount, generating(gridpress, "hard", hardCount, 1),
		generating(gridpress, "hard", hardCount, 2))
	if err != nil {
		return err
	}
	if workers[0].digest != workers[1].digest {
		return fmt.Errorf("one worker and two gave different puzzles")
	}
	ratio := workers[0].seconds / workers[1].seconds
	fmt.Fprintf(out, "\ntwo workers on %d hard puzzles: %.2f× one, with identical output (target %s)\n",
		hardCount, ratio, verdict(ratio, 1.8))
	for _, count := range []int{few, many} {
		result, err := generating(gridpress, "easy", count, 2).run(count)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "peak memory for %d easy puzzles: %.0f MB\n", count, result.megabytes)
	}
	return nil
}
