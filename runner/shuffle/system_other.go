//go:build !linux

package shuffle

import "os"

func populate([]byte) {}

func freeDiskSpace(*os.File, int64, int64) {}
