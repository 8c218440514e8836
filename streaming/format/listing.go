package format

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/hashicorp/go-multierror"

	"streaming/streaming/codec"
	"streaming/streaming/storage"
)

// listing gathers a job's input files, each as one whole piece.
type listing struct {
	Input
	files []Piece
}

// list expands the inputs in the order given, and each folder by name.
func (in Input) list(ctx context.Context, resolver *storage.Resolver, inputs []string) ([]Piece, error) {
	l := listing{Input: in}
	failures := &multierror.Error{ErrorFormat: linePerError}
	for _, input := range inputs {
		if err := l.addInput(ctx, resolver, input); err != nil {
			failures = multierror.Append(failures, err)
		}
	}
	return l.files, failures.ErrorOrNil()
}

func linePerError(errs []error) string { return errors.Join(errs...).Error() }

func (l *listing) addInput(ctx context.Context, resolver *storage.Resolver, input string) error {
	matches, err := resolver.Glob(ctx, input)
	if errors.Is(err, fs.ErrNotExist) {
		return refusal("Input path does not exist: "+qualified(ctx, resolver, input), resolver.ExplainMissing(input))
	}
	if err != nil {
		return fmt.Errorf("cannot list the input %s: %w", input, err)
	}
	found := false
	for _, match := range matches {
		if isHidden(match) {
			continue
		}
		found = true
		if match.IsDir {
			err = l.addFolder(ctx, match.Path)
		} else {
			err = l.addFile(match)
		}
		if err != nil {
			return err
		}
	}
	if found {
		return nil
	}
	hint := "names that start with _ or . are hidden from jobs"
	if len(matches) == 0 {
		hint = resolver.ExplainMissing(input)
	}
	return refusal("Input Pattern "+qualified(ctx, resolver, input)+" matches 0 files", hint)
}

// refusal joins Hadoop's wording, which scripts look for, with a hint of ours.
func refusal(wording, hint string) error {
	return errors.New(strings.TrimSuffix(wording+"\n"+hint, "\n"))
}

func qualified(ctx context.Context, resolver *storage.Resolver, input string) string {
	if path, err := resolver.Resolve(ctx, input); err == nil {
		return path.URI()
	}
	return input
}

func isHidden(info storage.Info) bool {
	name := info.Path.Base()
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".")
}

func (l *listing) addFolder(ctx context.Context, folder storage.Path) error {
	return folder.Visit(ctx, func(entry storage.Info) error {
		switch {
		case ctx.Err() != nil || isHidden(entry):
			return context.Cause(ctx)
		case !entry.IsDir:
			return l.addFile(entry)
		case !l.Recursive:
			return l.addSubfolder(ctx, entry.Path)
		case entry.IsLink && leadsBack(entry.Path):
			return fmt.Errorf("the link %s leads to a folder that holds it, so the input has no end", entry.Path.URI())
		default:
			return l.addFolder(ctx, entry.Path)
		}
	})
}

// leadsBack says whether a link is to one of the folders through which it was reached.
func leadsBack(link storage.Path) bool {
	stat := func(p storage.Path) fs.FileInfo {
		onDisk, _ := p.Local()
		info, _ := os.Stat(onDisk) // nil is the same as no file
		return info
	}
	target := stat(link)
	for p := link; p != p.Parent(); p = p.Parent() {
		if os.SameFile(target, stat(p.Parent())) {
			return true
		}
	}
	return false
}

func (l *listing) addSubfolder(ctx context.Context, folder storage.Path) error {
	if l.Kind.isSequence() && !l.Combines() {
		if data, err := folder.Join(mapFileData).Stat(ctx); err == nil && !data.IsDir {
			return l.addFile(data)
		}
	}
	if l.IgnoreSubfolders || l.Combines() { // Hadoop's combining formats find no blocks in a folder
		return nil
	}
	return refusal("Not a file: "+folder.URI(), "to read subfolders, add -D mapreduce.input.fileinputformat.input.dir.recursive=true")
}

func (l *listing) addFile(info storage.Info) error {
	file := wholeFile(info)
	if info.Mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0 && info.Path.Name != "/dev/null" {
		return file.explain(errors.New("it is a pipe or a device, which a retried task could not read again; save it to a file first"))
	}
	if err := codec.RefuseName(info.Path.Name); err != nil && !l.Kind.isSequence() {
		return file.explain(err)
	}
	l.files = append(l.files, file)
	return nil
}
