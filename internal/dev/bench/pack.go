package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

var packLevels = []string{"gentle", "easy", "medium", "hard", "expert"}

// printPack sets a pack beside generate for the same counts, and beside a pack of a tenth of its size.
func (w workshop) printPack(out io.Writer) error {
	const count = 2000
	var raw float64
	for _, level := range packLevels {
		generated, err := generating(w.gridpress, level, count, 2, "--json").run(count)
		if err != nil {
			return err
		}
		raw += generated.cpu
	}
	large, largeErr := w.makePack(count)
	small, smallErr := w.makePack(count / 10)
	if err := errors.Join(largeErr, smallErr); err != nil {
		return err
	}
	fmt.Fprintf(out, "a pack of %d at each level: %.0f s of CPU in %.0f MB, %.1f× that of generate (limit %s)\n",
		count, large.cpu, large.megabytes, large.cpu/raw, verdictOfLimit(large.cpu/raw, 8))
	fmt.Fprintf(out, "ten times the count: %.1f× the CPU (limit %s)\n",
		large.cpu/small.cpu, verdictOfLimit(large.cpu/small.cpu, 12))
	return nil
}

func (w workshop) makePack(count int) (result, error) {
	config := "packs:\n  bench:\n    sections:\n"
	for _, level := range packLevels {
		config += fmt.Sprintf("      - {name: %s, level: %[1]s, count: %d}\n", level, count)
	}
	path := filepath.Join(w.dir, "pack.yaml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		return result{}, err
	}
	return w.onNewDatabase(w.gridpress, "pack", "--config", path)
}

func verdictOfLimit(ratio, limit float64) string {
	if ratio > limit {
		return fmt.Sprintf("%g× MISSED", limit)
	}
	return fmt.Sprintf("%g× met", limit)
}
