package shuffle

import (
	"os"

	"golang.org/x/sys/unix"
)

// Both calls are advice: without them a job is slower or takes more disk, but is right.

// populate makes memory resident with one call, which is cheaper than a fault for each 4 KiB.
func populate(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }

func freeDiskSpace(file *os.File, at, size int64) {
	_ = unix.Fallocate(int(file.Fd()), unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, at, size)
}
