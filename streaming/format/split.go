package format

import (
	"fmt"
	"strings"

	"streaming/streaming/codec"
	"streaming/streaming/storage"
)

// Piece is a range of one file. A record belongs to the piece in which it starts, so
// the pieces of a file may be cut anywhere.
type Piece struct {
	Path                    storage.Path
	Start, Length, FileSize int64

	// inText means that the range is of whole lines of the decoded text, not of the file.
	inText bool
}

func wholeFile(info storage.Info) Piece {
	return Piece{Path: info.Path, Length: info.Size, FileSize: info.Size}
}

func (p Piece) end() int64 { return p.Start + p.Length }

func (p Piece) whole() bool { return !p.inText && p.Start == 0 && p.Length == p.FileSize }

// Split is the input of one map task.
type Split struct {
	Pieces []Piece
	Table  int // its place in the input's Tables, if there are any

	kind    InputKind
	wrapped bool    // Hadoop hides its file inside a split of another class
	sides   []Split // of a join: one for each table
}

// File returns the piece that a task is told it reads, if there is one.
func (s Split) File() (Piece, bool) {
	if len(s.Pieces) == 0 || s.wrapped {
		return Piece{}, false
	}
	return s.Pieces[0], true
}

// Size returns the number of bytes in the split.
func (s Split) Size() (size int64) {
	for _, p := range s.Pieces {
		size += p.Length
	}
	return size
}

// String describes the split as Hadoop does: file:/data/a.txt:0+1024.
func (s Split) String() string {
	if len(s.Pieces) == 0 {
		return ""
	}
	first := s.Pieces[0]
	text := fmt.Sprintf("%s:%d+%d", first.Path.URI(), first.Start, first.Length)
	if len(s.Pieces) > 1 {
		text += fmt.Sprintf(" and %d more", len(s.Pieces)-1)
	}
	return text
}

// ShellCommand returns a command that prints the split's lines, for running a task by
// hand. Of a SequenceFile it prints every record. With keys, a line that is keyed by its
// offset follows that and a tab.
func (s Split) ShellCommand(keys bool) string {
	commands := make([]string, len(s.Pieces))
	for i, p := range s.Pieces {
		commands[i] = p.shellCommand(s.kind, keys && s.kind.keysByOffset())
	}
	if len(commands) == 1 {
		return commands[0]
	}
	return "{ " + strings.Join(commands, "; ") + "; }"
}

func (p Piece) shellCommand(kind InputKind, offsets bool) string {
	file, local := p.Path.Local()
	tool, compression := "cat", codec.ByFileName(p.Path.Name)
	switch {
	case !local || kind.isSequence() || kind == AutoInput || compression != codec.None && compression != codec.Gzip:
		tool = "streaming fs -text"
		if file = "file:" + file; !local {
			file = p.Path.URI()
		}
	case compression == codec.Gzip:
		tool = "gzip -dc"
	}
	command := tool + " '" + strings.ReplaceAll(file, "'", `'\''`) + "'"
	show := "print"
	if offsets {
		show = fmt.Sprintf(`printf "%%.0f\t%%s\n", %d + n, $0`, p.Start)
	}
	switch {
	case p.inText:
		command = fmt.Sprintf("%s | tail -c +%d | head -c %d", command, p.Start+1, p.Length)
	case p.whole() || kind.isSequence():
	case p.Start == 0:
		return fmt.Sprintf("%s | LC_ALL=C awk '{ %s; n += length + 1 } n > %d { exit }'", command, show, p.Length)
	default:
		return fmt.Sprintf("%s | tail -c +%d | LC_ALL=C awk 'NR > 1 { %s } { n += length + 1 } n > %d { exit }'", command, p.Start+1, show, p.Length)
	}
	if offsets {
		return fmt.Sprintf("%s | LC_ALL=C awk '{ %s; n += length + 1 }'", command, show)
	}
	return command
}
