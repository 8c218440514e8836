package local

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"streaming/runner/shuffle"
	"streaming/streaming/record"
)

func (a *attempt) partitioner(ctx context.Context) shuffle.Partitioner {
	if len(a.job.PartitionProgram.Argv) == 0 {
		return a.keyPartitioner
	}
	return &programPartitioner{ctx: ctx, attempt: a}
}

// programPartitioner asks the user's program. Each buffer of records gets a
// process of its own, so the program need not flush its answers.
type programPartitioner struct {
	ctx     context.Context
	attempt *attempt
	keys    []byte
}

func (p *programPartitioner) Partition(b *record.Batch, n int, out []int32) (err error) {
	if p.keys, err = (record.Framing{Protocol: record.KeyOnlyLines}).Encoder().Append(p.keys[:0], b); err != nil {
		return err
	}
	if bytes.Count(p.keys, []byte{'\n'}) != len(out) {
		return errors.New("a key holds a line feed, so the -partitioner program cannot be given one key a line; use text keys")
	}
	return p.attempt.runProgram(p.ctx, p.attempt.job.PartitionProgram,
		func(stdin io.Writer) error {
			_, err := stdin.Write(p.keys)
			return err
		},
		func(stdout io.Reader) error { return readPartitions(stdout, b, n, out) })
}

func readPartitions(stdout io.Reader, b *record.Batch, n int, out []int32) error {
	lines, answers := bufio.NewScanner(stdout), 0
	for ; lines.Scan(); answers++ {
		if answers == len(out) {
			return fmt.Errorf("the partitioner printed more than %d lines for %d keys; it must print one number for each", answers, answers)
		}
		partition, err := strconv.Atoi(string(bytes.TrimSpace(lines.Bytes())))
		if err != nil || partition < 0 || partition >= n {
			return fmt.Errorf("the partitioner printed %.80q for the key %.80q; it must print a number from 0 to %d", lines.Bytes(), b.Key(answers), n-1)
		}
		out[answers] = int32(partition)
	}
	if lines.Err() == nil && answers < len(out) {
		return fmt.Errorf("the partitioner printed %d lines for %d keys; it must print one number for each", answers, len(out))
	}
	return lines.Err()
}
