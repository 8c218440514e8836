package secret

import (
	"path"
	"strings"
)

// logins finds the passwords that common clients take with no telling name:
// mysql -pPASSWORD, curl -u USER:PASSWORD and sqlplus USER/PASSWORD@HOST.
func (f findings) logins(words []string) {
	var mysql, curl, oracle bool
	for i, word := range words {
		program := path.Base(word)
		switch {
		case mysql && strings.HasPrefix(word, "-p"):
			f.add("-p", word[len("-p"):])
		case curl && (words[i-1] == "-u" || words[i-1] == "--user"):
			user, password, _ := strings.Cut(word, ":")
			f.add(user+":", password)
		case oracle:
			f.login(word, "/")
		}
		mysql = mysql || strings.HasPrefix(program, "mysql") || strings.HasPrefix(program, "mariadb")
		curl, oracle = curl || program == "curl", oracle || program == "sqlplus" || program == "sqlldr"
	}
}

// login finds the password in USER, a separator, PASSWORD@HOST.
func (f findings) login(text, separator string) {
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		if user, password, ok := strings.Cut(text[:at], separator); ok {
			f.add(user+separator, password)
		}
	}
}
