package taskdir

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"streaming/streaming/conf"
)

const (
	// maxScriptsRead bounds the search for names when a script imports a large package.
	maxScriptsRead = 300
	maxLevelsUp    = 16
)

// finder works out which entries of the launch folder, and of the folders above
// it, the job's commands name, directly or through their scripts. Hadoop's local
// mode runs tasks in the launch folder, and jobs that forgot -file rely on that.
type finder struct {
	*Template
	listings map[string]listing
	seen     map[string]bool // paths followed
	read     int             // scripts read
	// needed holds paths from the launch folder: a name, after any number of "../".
	needed map[string]bool
	// written holds paths that a task overwrites, which must not be links to the user's files.
	written map[string]bool
	// used holds paths that the code also names otherwise, and so may read.
	used    map[string]bool
	guesses []string
	// identifiers holds the words of the code read, which show the properties that it uses.
	identifiers map[string]bool
	// importRoots are the folders that modules come from; a script may add "..".
	importRoots []string
}

func (t *Template) provideFromLaunchDir() error {
	if t.job.WorkDir != "" || t.job.LaunchDir == "" {
		return nil
	}
	f := &finder{
		Template: t, listings: map[string]listing{}, importRoots: []string{"."},
		seen: map[string]bool{}, needed: map[string]bool{}, written: map[string]bool{}, used: map[string]bool{}, identifiers: map[string]bool{},
	}
	for _, c := range commands(t.job) {
		argv := slices.Clone(c.Argv)
		if name := t.shippedAs(argv[0]); name != "" {
			argv[0] = name
		}
		addIdentifiers(f.identifiers, c.Line)
		f.follow(commandMentions(argv), ".")
		f.readFile(argv[0], true)
		if i := scriptArgument(argv); i > 0 {
			f.readFile(argv[i], true)
		}
	}
	for _, variable := range slices.Concat(t.job.Mapper.Env, t.job.Reducer.Env, t.job.Env) {
		if _, value, _ := strings.Cut(variable, "="); len(commands(t.job)) > 0 {
			f.follow(commandMentions([]string{value}), ".")
		}
	}
	for name, value := range t.job.Conf.All() {
		if f.identifiers[conf.VariableName(name)] {
			f.follow(commandMentions([]string{value}), ".")
		}
	}
	named := slices.Sorted(maps.Keys(f.needed))
	return t.provide(append(named, f.guessed()...), f.written, f.used)
}

// guessed returns the other files that a name may stand for once the program has completed
// it. Whether it then reads or writes is not known, so none of them may be a link.
func (f *finder) guessed() (names []string) {
	for _, glob := range f.guesses {
		for _, name := range f.list(f.job.LaunchDir).matching(glob) {
			if !f.needed[name] && f.entries[name] == nil && isFile(f.inLaunchDir(name)) {
				f.needed[name], f.written[name], names = true, true, append(names, name)
			}
		}
	}
	return names
}

// follow takes the mentions of a script that lies in dir.
func (f *finder) follow(m mentions, dir string) {
	for _, path := range m.written {
		f.written[filepath.Clean(path)] = true
	}
	f.guesses = append(f.guesses, m.guesses...)
	for _, path := range m.used {
		f.used[filepath.Clean(path)] = true
	}
	for _, path := range m.paths {
		if filepath.IsAbs(path) && !isFile(path) {
			path = path[1:] // it was joined to the name of a folder
		}
		f.need(path)
	}
	for _, module := range m.modules {
		for _, root := range append([]string{dir}, f.importRoots...) {
			parent, name := filepath.Split(filepath.Join(root, module))
			found := f.list(f.locate(parent)).modules(name)
			if parent == "" {
				found = append(found, f.list(f.files).modules(name)...)
			}
			for _, name := range found {
				f.need(parent + name)
				f.readPackage(parent + name)
			}
		}
	}
}

func (f *finder) need(path string) {
	if path = filepath.Clean(path); f.seen[path] || filepath.IsAbs(path) {
		return
	}
	f.seen[path] = true
	parts := strings.Split(path, "/")
	up := slices.IndexFunc(parts, func(part string) bool { return part != ".." })
	switch {
	case len(parts) > maxLevelsUp:
		return
	case up < 0:
		f.importRoots = append(f.importRoots, path)
		return
	}
	above := strings.Repeat("../", up)
	for _, name := range f.list(f.locate(above)).matching(parts[up]) {
		if f.entries[above+name] == nil && !f.isOurs(f.locate(above+name)) {
			f.needed[above+name] = true
		}
	}
	f.readFile(path, false)
}

// isOurs spots what a task must not reach by accident: the job's output and scratch.
func (f *finder) isOurs(path string) bool {
	return path == f.scratch.path || path == filepath.Join(f.job.LaunchDir, f.job.OutputDir) || path == strings.TrimPrefix(f.job.OutputDir, "file:")
}

// locate returns the file that a task will find at path.
func (f *finder) locate(path string) string {
	if first, _, _ := strings.Cut(filepath.Clean(path), "/"); filepath.IsAbs(path) || f.entries[first] != nil {
		return f.inTask(path)
	}
	return f.inLaunchDir(path)
}

// inLaunchDir resolves ".." as the kernel would, from the launch folder's real place.
func (t *Template) inLaunchDir(path string) string {
	dir := t.job.LaunchDir
	if strings.HasPrefix(path, "..") {
		if real, err := realPath(dir); err == nil {
			dir = real
		}
	}
	return filepath.Join(dir, path)
}

func (f *finder) list(dir string) listing {
	if _, ok := f.listings[dir]; !ok {
		f.listings[dir] = list(dir)
	}
	return f.listings[dir]
}

// readFile follows the mentions of a script. Unless a command runs the file, its
// name or its first line must show that it is one.
func (f *finder) readFile(path string, isRun bool) {
	file := f.locate(path)
	if f.seen[file] || f.read >= maxScriptsRead || !isRun && !isSourceName(path) && extension(path) != "" {
		return
	}
	if s, ok := readScript(file); ok && (isRun || isSourceName(path) || s.shebang() != nil) {
		f.seen[file] = true
		f.read++
		addIdentifiers(f.identifiers, string(s.text))
		f.follow(scriptMentions(path, s), filepath.Dir(path))
	}
}

func (f *finder) readPackage(path string) {
	if dir := f.locate(path); !f.seen[dir+"/"] {
		f.seen[dir+"/"] = true
		for _, name := range f.list(dir) {
			if isSourceName(name) {
				f.readFile(filepath.Join(path, name), false)
			}
		}
	}
}
