package streaming

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"streaming/streaming/javaregex"
)

// readClass gives the meaning of the class that a property names, and spells the
// name out in full. It reports false for an unset property and a user's class.
func readClass[T any](r *jobReader, property, label string) (meaning T, known bool) {
	name := strings.TrimSpace(r.Get(property, ""))
	if name == "" {
		return meaning, false
	}
	meaning, full, known := findClass[T](r, name, label)
	if known {
		r.Set(property, full)
	}
	return meaning, known
}

func findClass[T any](r *jobReader, name, label string) (meaning T, full string, known bool) {
	var supported []string
	for _, c := range classes() {
		if candidate, fits := c.meaning.(T); fits {
			if sameClass(name, c.name) {
				return candidate, c.name, true
			}
			supported = append(supported, c.name)
		}
	}
	r.useJavaClass(label, name, supported)
	return meaning, "", false
}

// useJavaClass hands the job to a JVM if it has jars, and refuses it otherwise.
func (r *jobReader) useJavaClass(label, name string, supported []string) {
	if r.handToJava() {
		return
	}
	advice := ""
	switch {
	case strings.Contains(name, "TotalOrder"):
		advice = "\nFor output that is sorted across all part files, use -totalorder."
	case strings.Contains(name, "Multiple"):
		advice = "\nFor a folder of output for each key, use -folderperkey."
	}
	if len(supported) > 0 {
		advice += "\nThese are built in:\n  " + strings.Join(supported, "\n  ")
	}
	remedy := "name its jar with -libjars"
	if strings.HasPrefix(name, hadoopPackage) {
		remedy += ", or if Hadoop comes with it " + javaRemedy
	}
	r.fail("%s: the Java class %s is not built in; to run it in a JVM, %s%s", label, name, remedy, advice)
}

const javaRemedy = "add -D " + EngineProperty + "=java"

// needJava is useJavaClass for a use of Hadoop's own classes that we do not implement.
func (r *jobReader) needJava(reason string) {
	if !r.handToJava() {
		r.fail("%s; to run the job in a JVM, %s", reason, javaRemedy)
	}
}

// handToJava reports whether the job may run in a JVM, and if so makes it.
func (r *jobReader) handToJava() bool {
	r.needsJava = len(r.job.LibJars) > 0 || r.has(JarProperty) || r.Get(EngineProperty, "") == "java"
	return r.needsJava
}

// checkPattern leaves an expression that only Java can run to a JVM, if the job has one.
func (r *jobReader) checkPattern(property string, err error) {
	if !errors.Is(err, javaregex.ErrNeedsJava) || !OnYARN(r.Conf) && !r.handToJava() {
		r.check(property, err)
	}
}

// noteJavaOnlyClasses looks at the properties for which we implement no class.
func (r *jobReader) noteJavaOnlyClasses() {
	for _, property := range []string{
		"mapreduce.job.map.class", "mapreduce.job.combine.class", "mapreduce.job.reduce.class",
		"mapreduce.job.inputformat.class", "mapreduce.job.outputformat.class", "mapreduce.job.partitioner.class",
		"mapreduce.input.pathFilter.class", "stream.io.identifier.resolver.class",
	} {
		if r.has(property) {
			r.useJavaClass(property, r.Get(property, ""), nil)
		}
	}
}

// namesClass tells a class from a command, where a flag takes either.
func (r *jobReader) namesClass(text string) bool {
	if strings.ContainsFunc(text, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("._$", c)
	}) {
		return false
	}
	if strings.HasPrefix(text, hadoopPackage) || r.inLibJars(text) {
		return true
	}
	if _, err := os.Stat(r.localPath(text)); err == nil ||
		slices.ContainsFunc(r.job.Files, func(s Shipment) bool { return s.Link == text }) {
		return false
	}
	// com.example.Parse is a class; mapper.py and mapper.R are programs.
	simple := simpleName(text)
	capitalised := simple != strings.ToUpper(simple) && unicode.IsUpper(rune(simple[0]))
	// A jar on another filesystem cannot be searched here, and may hold a class with no package.
	unseenJar := slices.ContainsFunc(r.job.LibJars, func(uri string) bool { return !strings.HasPrefix(uri, localScheme) })
	return capitalised && (simple != text || unseenJar) ||
		slices.ContainsFunc(classes(), func(c class) bool { return sameClass(text, c.name) })
}

func (r *jobReader) inLibJars(class string) bool {
	return slices.ContainsFunc(r.job.LibJars, func(uri string) bool {
		path, local := strings.CutPrefix(uri, localScheme)
		if !local {
			return false
		}
		jar, err := zip.OpenReader(path)
		if err != nil {
			return false
		}
		defer func() { _ = jar.Close() }()
		_, err = fs.Stat(jar, strings.ReplaceAll(class, ".", "/")+".class")
		return err == nil
	})
}
