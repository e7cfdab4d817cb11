// Command gridpress makes, verifies, stores and publishes a daily set of Sudoku puzzles.
package main

import (
	"context"
	"os"

	"github.com/gridpress/gridpress/internal/cli"
)

func main() {
	os.Exit(
		cli.Run(context.Background(), os.Args[1:],
			cli.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv}),
	)
}
