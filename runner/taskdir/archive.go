package taskdir

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"streaming/streaming/codec"
	"streaming/streaming/storage"
)

// Limits on one archive, far above a packed Python environment.
const (
	maxArchiveBytes   = 32 << 30
	maxArchiveMembers = 1_000_000
	maxLinkTarget     = 4096
)

type archiveKind int

const (
	notArchive archiveKind = iota
	zipArchive
	tarArchive
	gzipArchive
	bzip2Archive
)

const archiveSuffixes = ".zip, .jar, .tar, .tgz, .tar.gz and .tar.bz2"

func archiveKindOf(name string) archiveKind {
	for suffix, kind := range map[string]archiveKind{
		".zip": zipArchive, ".jar": zipArchive, ".tar": tarArchive,
		".tgz": gzipArchive, ".tar.gz": gzipArchive, ".tar.bz2": bzip2Archive,
	} {
		if strings.HasSuffix(strings.ToLower(name), suffix) {
			return kind
		}
	}
	return notArchive
}

// unpacker writes through an os.Root, which no name and no link leads out of.
// Links themselves may point anywhere, as those of a virtual environment do.
type unpacker struct {
	ctx     context.Context
	root    *os.Root
	bytes   uint64
	members int
}

// unpack extracts the local file archive into the existing folder dir.
func unpack(ctx context.Context, archive string, kind archiveKind, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	u := &unpacker{ctx: ctx, root: root}
	if kind == zipArchive {
		return u.unzip(archive)
	}
	f, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	compression := map[archiveKind]codec.Codec{gzipArchive: codec.Gzip, bzip2Archive: codec.Bzip2}[kind]
	stream := compression.NewReader(bufio.NewReaderSize(f, 256<<10))
	defer func() { _ = stream.Close() }()
	return u.untar(storage.WithContext(ctx, stream))
}

func (u *unpacker) untar(stream io.Reader) error {
	r := tar.NewReader(stream)
	for {
		h, err := r.Next()
		if err == io.EOF {
			// The compressor's checksum comes after the padding.
			_, err = io.Copy(io.Discard, io.LimitReader(stream, 1<<20))
			return err
		}
		if err != nil {
			return err
		}
		if err := u.admit(uint64(h.Size)); err != nil {
			return err
		}
		m := member{name: h.Name, kind: h.FileInfo().Mode().Type(), target: h.Linkname, modified: h.ModTime, content: r}
		m.hardLink = h.Typeflag == tar.TypeLink
		if h.Typeflag != tar.TypeXGlobalHeader {
			if err := u.extract(m); err != nil {
				return err
			}
		}
	}
}

func (u *unpacker) unzip(archive string) error {
	r, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	for _, f := range r.File { // the reader holds each member to its stated size
		if err := u.admit(f.UncompressedSize64); err != nil {
			return err
		}
	}
	for _, f := range r.File {
		if err := u.unzipMember(f); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) unzipMember(f *zip.File) error {
	content, err := f.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	m := member{name: f.Name, kind: f.Mode().Type(), modified: f.Modified, content: storage.WithContext(u.ctx, content)}
	if m.kind == fs.ModeSymlink {
		target, err := io.ReadAll(io.LimitReader(content, maxLinkTarget))
		if err != nil {
			return err
		}
		m.target = string(target)
	}
	return u.extract(m)
}

func (u *unpacker) admit(size uint64) error {
	if u.members++; u.members > maxArchiveMembers {
		return fmt.Errorf("it has more than the limit of %d members", maxArchiveMembers)
	}
	if size > maxArchiveBytes-u.bytes {
		return fmt.Errorf("it unpacks to more than the limit of %d GiB", maxArchiveBytes>>30)
	}
	u.bytes += size
	return nil
}

type member struct {
	name, target string
	kind         fs.FileMode
	hardLink     bool
	modified     time.Time
	content      io.Reader
}

func (u *unpacker) extract(m member) error {
	name := filepath.Join(".", m.name) // a leading slash is dropped, as tar does
	if !filepath.IsLocal(name) {
		return fmt.Errorf("member %q lies outside the archive's folder", m.name)
	}
	if err := u.create(name, m); err != nil {
		return fmt.Errorf("member %q: %w", m.name, err)
	}
	return nil
}

func (u *unpacker) create(name string, m member) error {
	if m.kind.IsDir() {
		return u.root.MkdirAll(name, folderMode)
	}
	if err := u.root.MkdirAll(filepath.Dir(name), folderMode); err != nil {
		return err
	}
	_ = u.root.Remove(name) // the last of equal names wins
	switch {
	case m.hardLink:
		return u.root.Link(filepath.Join(".", m.target), name)
	case m.kind == fs.ModeSymlink:
		return u.root.Symlink(m.target, name)
	case !m.kind.IsRegular():
		return nil // a device or a pipe holds no data
	}
	f, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, sharedMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, m.content)
	// Python ignores its compiled files unless the sources keep their dates.
	return errors.Join(err, f.Close(), u.root.Chtimes(name, time.Time{}, m.modified))
}
