package format

import (
	"context"
	"errors"
	"math"
	"slices"

	"streaming/streaming/storage"
)

const (
	// Hadoop's local mode cuts files at localBlock, but lets a last split be slop times that.
	localBlock = 32 << 20
	slop       = 1.1

	finestSplit   = 4 << 20
	coarsestSplit = 64 << 20

	// maxCuts stops a tiny split size from exhausting memory.
	maxCuts = 1_000_000
)

var errTooManySplits = errors.New("it would be cut into over a million splits; raise -splitsize or the lines per map")

// Splits lists the inputs and cuts them into the work of the map tasks, in input order.
// The result depends on the files and the options, never on the machine.
func (in Input) Splits(ctx context.Context, resolver *storage.Resolver, inputs []string) ([]Split, error) {
	if in.HasTables() {
		return in.tableSplits(ctx, resolver)
	}
	if err := in.check(); err != nil {
		return nil, err
	}
	files, err := in.list(ctx, resolver, inputs)
	if err != nil {
		return nil, err
	}
	total := Split{Pieces: files}.Size()
	pieces := make([]Piece, 0, len(files))
	for _, file := range files {
		if in.Kind == NLineInput {
			pieces, err = appendLineGroups(ctx, pieces, file, max(in.LinesPerSplit, 1))
		} else {
			pieces, err = in.appendPieces(ctx, pieces, file, total)
		}
		if err == nil && len(pieces) > len(files)+maxCuts {
			err = errTooManySplits
		}
		if err != nil {
			return nil, file.explain(err)
		}
	}
	return in.group(pieces), nil
}

func (in Input) check() error {
	switch {
	case in.Kind == FixedLengthInput && in.RecordLength <= 0:
		return errors.New("fixed-length input needs -D fixedlengthinputformat.record.length=BYTES")
	case in.Kind == XMLInput:
		_, _, err := in.XML.finders()
		return err
	default:
		return nil
	}
}

// Combines reports whether a split may hold several files.
func (in Input) Combines() bool {
	return in.Kind == CombineTextInput || in.Kind == CombineSequenceInput
}

func (in Input) appendPieces(ctx context.Context, pieces []Piece, file Piece, total int64) ([]Piece, error) {
	size, last := in.pieceSize(file, total)
	if file.FileSize <= last {
		return append(pieces, file), nil
	}
	if ok, err := in.canCut(ctx, file); !ok {
		return append(pieces, file), err
	}
	if file.FileSize/size > maxCuts {
		return nil, errTooManySplits
	}
	piece := file
	for piece.Length = size; file.FileSize-piece.Start > last; piece.Start += piece.Length {
		if left := file.FileSize - piece.Start; in.Combines() && in.SplitSize == 0 && left < 2*size {
			piece.Length = left / 2 // as Hadoop avoids a tiny last piece
		}
		pieces = append(pieces, piece)
	}
	piece.Length = file.FileSize - piece.Start
	return append(pieces, piece), nil
}

// pieceSize returns the size of a file's pieces, and the most that its last piece may have.
func (in Input) pieceSize(file Piece, total int64) (size, last int64) {
	_, local := file.Path.Local()
	switch {
	case in.SplitSize > 0:
		return in.SplitSize, in.SplitSize
	case in.Combines() && in.MaxSplitSize > 0:
		return in.MaxSplitSize, in.MaxSplitSize
	case in.Combines():
		return file.FileSize, file.FileSize
	case in.BlockSize > 0 && in.BlockSize != localBlock && local:
		size = max(in.BlockSize, in.MinSplitSize)
	case in.MinSplitSize >= localBlock || float64(file.FileSize) <= slop*localBlock:
		size = max(localBlock, in.MinSplitSize)
	default:
		count := max(1, in.pieceCount(file.FileSize, total))
		size = (file.FileSize + count - 1) / count
		return size, size
	}
	size = min(size, file.FileSize)
	return size, int64(slop * float64(size))
}

// pieceCount weighs the cost of starting a process against having work for every core.
// Both the number of splits and their size grow as the square root of the input: 100 MB
// gives 16 splits, 1 GB gives 44, and from 8 GiB on each has 64 MiB.
func (in Input) pieceCount(fileSize, total int64) int64 {
	most := fileSize / max(finestSplit, in.MinSplitSize)
	if in.Maps > 0 {
		size := min(float64(total)/float64(in.Maps), coarsestSplit)
		return min(int64(math.Round(float64(fileSize)/size)), most)
	}
	size := min(math.Sqrt(float64(total)*(512<<10)), coarsestSplit)
	count := int64(math.Round(float64(fileSize) / size))
	if min(count, most) < 6 {
		return min(count, most)
	}
	return min(count+2, most) / 4 * 4 // so that two or four cores finish together
}

// canCut says whether a reader can start in the middle of the file.
func (in Input) canCut(ctx context.Context, file Piece) (bool, error) {
	if in.Kind.isSequence() {
		return true, nil
	}
	r, err := in.openPiece(ctx, file, nil)
	if err != nil {
		return false, err
	}
	defer r.close()
	slowXML := in.Kind == XMLInput && in.XML.SlowMatch // only the start is known to be outside CDATA
	return r.seekable && !slowXML, nil
}

// group gives each piece a split, or for the combining formats fills splits up to the maximum size.
func (in Input) group(pieces []Piece) []Split {
	var splits []Split
	var full int64
	switch {
	case !in.Combines():
		splits = make([]Split, 0, len(pieces))
	case in.SplitSize > 0:
		full = in.SplitSize
	case in.MaxSplitSize > 0:
		full = in.MaxSplitSize
	default:
		full = math.MaxInt64
	}
	first, size := 0, int64(0)
	for i, piece := range pieces {
		if size += piece.Length; size >= full || i == len(pieces)-1 {
			splits = append(splits, Split{Pieces: slices.Clip(pieces[first : i+1]), kind: in.Kind})
			first, size = i+1, 0
		}
	}
	return splits
}
