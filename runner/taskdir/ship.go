package taskdir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"streaming/streaming"
	"streaming/streaming/storage"
)

func (t *Template) ship(ctx context.Context, resolver *storage.Resolver) error {
	for _, list := range []struct {
		shipments []streaming.Shipment
		place     func(context.Context, storage.Info, string) error
	}{{t.job.Files, t.shipFile}, {t.job.Archives, t.shipArchive}} {
		for _, s := range list.shipments {
			found, err := expand(ctx, resolver, s)
			if err != nil {
				return err
			}
			for _, info := range found {
				link := s.Link
				if link == "" || link == path.Base(s.URI) {
					link = info.Path.Base()
				}
				if err := list.place(ctx, info, filepath.Clean(link)); err != nil {
					return fmt.Errorf("cannot ship %s: %w", info.Path, err)
				}
			}
		}
	}
	return nil
}

// expand takes a URI as a glob only if no file has that very name.
func expand(ctx context.Context, resolver *storage.Resolver, s streaming.Shipment) ([]storage.Info, error) {
	literal, err := resolver.Resolve(ctx, s.URI)
	if err != nil {
		return nil, err
	}
	if info, err := literal.Stat(ctx); err == nil {
		return []storage.Info{info}, nil
	}
	found, err := resolver.Glob(ctx, s.URI)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(found) == 0 {
		message := fmt.Sprintf("cannot ship %s: it does not exist", literal)
		if hint := resolver.ExplainMissing(s.URI); hint != "" {
			message += "; " + hint
		}
		return nil, usage("%s", message)
	}
	return found, err
}

// register reserves a name in the task folder. It reports false if e has it already.
func (t *Template) register(name string, e entry) (bool, error) {
	if name == "." || name == ".." || strings.Contains(name, "/") {
		return false, usage("the link name %q must be a plain file name", name)
	}
	other := t.entries[name]
	if other == nil {
		t.entries[name] = &e
	} else if *other != e {
		return false, usage("%s", nameTaken(other, name))
	}
	return other == nil, nil
}

func nameTaken(by *entry, name string) string {
	return fmt.Sprintf("%s is shipped as %s too; give one of them another name, as in -files 'PATH#NAME'", by.origin, name)
}

func (t *Template) shipFile(ctx context.Context, info storage.Info, name string) error {
	if first := t.entries[name]; first != nil && first.unpackedInto == "" && first.origin != info.Path {
		t.notes = append(t.notes, fmt.Sprintf("%s is left out, as on Hadoop: %s", info.Path, nameTaken(first, name)))
		return nil
	}
	if isNew, err := t.register(name, entry{origin: info.Path}); !isNew {
		return err
	}
	return t.fetch(ctx, info, filepath.Join(t.files, name))
}

// fetch copies a file or a folder.
func (t *Template) fetch(ctx context.Context, info storage.Info, to string) error {
	if !info.IsDir {
		return fetchFile(ctx, info, to)
	}
	if err := os.Mkdir(to, folderMode); err != nil {
		return err
	}
	children, err := info.Path.List(ctx)
	if err != nil {
		return err
	}
	for _, child := range children {
		to := filepath.Join(to, child.Path.Base())
		switch local, ok := child.Path.Local(); {
		case ok && strings.HasPrefix(child.Path.Base(), scratchPrefix): // -tmpdir lies in the folder
		case ok && !isFile(local) && (child.IsLink || !child.IsDir): // it may loop, dangle or block
			err = os.Symlink(local, to)
		default:
			err = t.fetch(ctx, child, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func fetchFile(ctx context.Context, info storage.Info, to string) error {
	f, err := info.Path.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	if err := writeNew(to, sharedMode, storage.WithContext(ctx, f)); err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime)
}

func (t *Template) shipArchive(ctx context.Context, info storage.Info, name string) error {
	kind := archiveKindOf(info.Path.Base())
	if kind == notArchive || info.IsDir {
		if !info.IsDir {
			t.notes = append(t.notes, fmt.Sprintf("%s is shipped as it is: only %s files are unpacked", info.Path, archiveSuffixes))
		}
		return t.shipFile(ctx, info, name)
	}
	staging, err := os.MkdirTemp(t.scratch.path, ".archive")
	if err != nil {
		return err
	}
	archive, local := info.Path.Local()
	if !local {
		archive = staging + ".packed"
		defer func() { _ = os.Remove(archive) }()
		if err := fetchFile(ctx, info, archive); err != nil {
			return err
		}
	}
	if err := unpack(ctx, archive, kind, staging); err != nil {
		return fmt.Errorf("the archive cannot be unpacked: %w", err)
	}
	e := entry{origin: info.Path, unpackedInto: name}
	if name != "." {
		return t.adopt(staging, name, e)
	}
	for _, member := range list(staging) {
		if err := t.adopt(filepath.Join(staging, member), member, e); err != nil {
			return err
		}
	}
	return nil
}

func (t *Template) adopt(from, name string, e entry) error {
	if isNew, err := t.register(name, e); !isNew {
		return err
	}
	return os.Rename(from, filepath.Join(t.files, name))
}
