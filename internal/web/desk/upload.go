package desk

import (
	"errors"
	"io"
	"runtime/debug"
	"strings"

	"github.com/gridpress/gridpress/puzzles/format"
)

// largeBody is the size from which requests take turns, as reading a file can take several times its size in memory.
const largeBody = 1 << 20

// uploadTurn is held by the one large request that this process is reading.
var uploadTurn = make(chan struct{}, 1)

func (v *visit) awaitUploadTurn() error {
	if size := v.r.ContentLength; size >= 0 && size < largeBody || size > MaxBody {
		return nil
	}
	select {
	case uploadTurn <- struct{}{}:
		// With the usual setting, the buffers that a large file has outgrown would take as much again.
		usual := debug.SetGCPercent(25)
		v.endUpload = func() {
			debug.SetGCPercent(usual)
			debug.FreeOSMemory()
			<-uploadTurn
		}
		return nil
	case <-v.ctx.Done():
		return v.ctx.Err()
	}
}

// readSource reads the field text or the upload file.
func readSource[T any](v *visit, read func(io.Reader) ([]T, error)) ([]T, error) {
	var input io.Reader = strings.NewReader(v.r.Form.Get("text"))
	file, header, err := v.r.FormFile("file")
	if err == nil {
		defer func() { _ = file.Close() }()
		input = file
	}
	switch pasted := v.field("text") != ""; {
	case file == nil && !pasted:
		return nil, errors.New("paste a puzzle or choose a file")
	case file != nil && pasted:
		return nil, errors.New("there is both pasted text and a file: clear the text, or leave the file out")
	case file != nil && header.Size > format.MaxDocument:
		return nil, errors.New("the file is over 16 MiB: split it")
	}
	return read(input)
}
