package secret

import (
	"slices"
	"strings"
)

var (
	secretParts = []string{
		"secret", "password", "passwd", "passphrase", "credential", "oauth", ".token.",
		"access.key", "accesskey", "account.key", "api.key", "apikey",
		"encryption.key", "private.key", "privatekey", "session.key",
		"job.ugi", // "user,password" in some vendors' Hadoop
	}
	secretEndings = []string{"token", ".pass", ".pw", ".pwd", "authorization"}
	// These also end the names of folders and programs: OLDPWD, firstPass, GIT_ASKPASS.
	doubtfulEndings = []string{"pass", "pwd", "pw", ".auth"}
)

// minKeyLength tells an issued key from the name of a field to sort or join by.
const minKeyLength = 20

// isSecret tells whether a property, variable or option is likely to hold a credential.
func isSecret(name, value string) bool {
	name = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", "."), "-", ".")
	endsIn := func(ending string) bool { return strings.HasSuffix(name, ending) }
	contains := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case slices.ContainsFunc(secretParts, contains), slices.ContainsFunc(secretEndings, endsIn):
		return true
	case strings.HasPrefix(value, "/"), strings.Contains(value, "://"), endsIn("bypass"):
		return false
	case endsIn("key"):
		return len(value) >= minKeyLength && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, " ,")
	}
	return slices.ContainsFunc(doubtfulEndings, endsIn)
}
