package archive

import (
	"fmt"
	"os"
)

// maxSpoolInMemory spares all but the largest archives a temporary file.
const maxSpoolInMemory = 8 << 20

// spool keeps the puzzles of an archive from its reading until each day's turn, which comes in another order.
// Once all is put, get is safe for concurrent use.
type spool struct {
	memory []byte
	// file has what follows the memory.
	file     *os.File
	fileSize int
}

// extent is where something is in a spool.
type extent struct{ offset, size int }

func (s *spool) put(data []byte) (extent, error) {
	at := extent{offset: len(s.memory) + s.fileSize, size: len(data)}
	if s.file == nil && len(s.memory)+len(data) <= maxSpoolInMemory {
		s.memory = append(s.memory, data...)
		return at, nil
	}
	if s.file == nil {
		file, err := os.CreateTemp("", "gridpress-import-")
		if err != nil {
			return at, fmt.Errorf("a large archive needs a temporary file: %w", err)
		}
		s.file = file
		_ = os.Remove(file.Name()) // so that a killed import leaves no puzzles behind; Windows refuses, until close
	}
	s.fileSize += len(data)
	_, err := s.file.Write(data)
	return at, err
}

func (s *spool) get(at extent) ([]byte, error) {
	if at.offset+at.size <= len(s.memory) {
		return s.memory[at.offset : at.offset+at.size], nil
	}
	data := make([]byte, at.size)
	_, err := s.file.ReadAt(data, int64(at.offset-len(s.memory)))
	return data, err
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
