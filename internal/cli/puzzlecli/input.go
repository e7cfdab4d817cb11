package puzzlecli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
)

// errShown is a problem with one puzzle that is already in the results.
var errShown = errors.New("shown")

// found is a puzzle that was read. Its file is named only if there are several.
type found struct {
	format.Entry
	file string
}

// puzzleFunc writes the result for one puzzle.
type puzzleFunc func(out io.Writer, puzzle found) error

// inFile puts a file's name, if any, before a message.
func inFile(file, message string) string {
	if file == "" {
		return message
	}
	return file + ": " + message
}

// eachPuzzle runs a function on each puzzle of the command's FILEs. A problem with
// a puzzle or a file is reported with its place, and does not hide the others.
func eachPuzzle(cmd *cobra.Command, paths []string, do puzzleFunc) (status error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths { // a mistyped name stops the command before any output
		if _, err := os.Stat(path); err != nil && path != "-" {
			return openError(path, err)
		}
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	for _, path := range paths {
		file := ""
		if len(paths) > 1 {
			file = path
		}
		if err := eachInFile(cmd, path, file, out, do); errors.Is(err, exit.ErrReported) {
			status = err
		} else if err != nil {
			return err
		}
	}
	return status
}

func eachInFile(cmd *cobra.Command, path, file string, out *bufio.Writer, do puzzleFunc) (status error) {
	in := cmd.InOrStdin()
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return openError(path, err)
		}
		defer opened.Close() //nolint:errcheck // only read
		in = opened
	}
	for entry, err := range format.Read(flushBeforeRead{in, out}) {
		if err == nil {
			err = do(out, found{entry, file})
			if err == nil {
				continue
			}
			err = fmt.Errorf("line %d: %w", entry.Line, err)
		}
		status = exit.ErrReported
		if errors.Is(err, errShown) {
			continue
		}
		if err := out.Flush(); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "gridpress:", inFile(file, err.Error()))
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return status
}

func openError(path string, err error) error {
	if _, notAGrid := puzzles.ParseGrid(path); notAGrid == nil {
		return exit.Usagef("the argument is a puzzle, but FILE is wanted: " +
			"pipe it in, as in `echo PUZZLE | gridpress check`")
	}
	return exit.Usagef("cannot read %.100q: %w", path, errors.Unwrap(err))
}

// flushBeforeRead shows the answers so far to whoever is typing or piping in the next puzzle.
type flushBeforeRead struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushBeforeRead) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}
