"""Each feature, and each awkward shape of input, beside the shell's way of doing the same."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .inputs import derived, dictionary, generated, large_records, records, text
from .jobs import AWK, CAT, TAIL, Job, contest, quote
from .model import CORES, Bench, Row

COMPRESS = "mapreduce.output.fileoutputformat.compress"
SEQUENCE_INPUT = "-inputformat SequenceFileInputFormat"
SEQUENCE_OUTPUT = "-outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat"


def words(bench: Bench) -> Path:
    return generated(bench, text, 40)


def sortable(bench: Bench) -> Path:
    return generated(bench, records, 300)


def compressed_with(codec: str) -> str:
    return f"-D {COMPRESS}=true -D {COMPRESS}.codec=org.apache.hadoop.io.compress.{codec}Codec"


def converted(bench: Bench, source: Path, suffix: str, options: str) -> Path:
    """The source in one of Hadoop's own formats, which no shell tool writes, as one file."""
    job = f'{options} -D mapreduce.input.fileinputformat.split.minsize={source.stat().st_size} -input "$from"'
    copy = f"{quote(bench.binary)} {job} -output copy -mapper cat -numReduceTasks 0"
    return derived(bench, source, suffix, f'{copy} && mv copy/part-00000* "$to" && rm -r copy')


def filtered(bench: Bench, source: Path, suffix: str, command: str) -> Path:
    return derived(bench, source, suffix, f'<"$from" {command} >"$to"')


def tool_input(compressor: str, suffix: str) -> Callable[[Bench], Job]:
    return lambda b: Job(filtered(b, words(b), suffix, compressor), AWK, decode=f"{compressor} -dc", splittable=False)


def hadoop_input(codec: str, suffix: str, compressor: str) -> Callable[[Bench], Job]:
    """The peer reads the same text in the nearest format that has a shell tool."""

    def job(bench: Bench) -> Job:
        peer_input = filtered(bench, words(bench), f".{compressor}-tool", compressor)
        source = converted(bench, words(bench), suffix, compressed_with(codec))
        return Job(source, AWK, peer_input=peer_input, decode=f"{compressor} -dc", splittable=False)

    return job


def compressed_output(codec: str, compressor: str, megabytes: int) -> Callable[[Bench], Job]:
    read = compressor.split()[0] + " -dc"

    def job(bench: Bench) -> Job:
        plain = Job(generated(bench, records, megabytes), CAT, options=compressed_with(codec))
        return replace(plain, output=f"{read} out/part-*", encode=compressor, peer_output=f"{read} <out")

    return job


def sequence_input(bench: Bench) -> Job:
    source = converted(bench, sortable(bench), ".seq", SEQUENCE_OUTPUT)
    return Job(source, CAT, options=SEQUENCE_INPUT, peer_input=sortable(bench))


def sequence_output(bench: Bench) -> Job:
    return Job(sortable(bench), CAT, options=SEQUENCE_OUTPUT, output=f"{quote(bench.binary)} fs -text 'out/part-*'")


def typed_bytes(bench: Bench) -> Job:
    # Typed strings of one length sort as their text does.
    job = sequence_input(bench)
    return replace(job, options=f"-io typedbytes {job.options}")


def crlf(bench: Bench) -> Job:
    return Job(filtered(bench, words(bench), ".crlf", r"sed 's/$/\r/'"), AWK, decode=r"tr -d \\r")


def reshaped(suffix: str, command: str) -> Callable[[Bench], Job]:
    return lambda b: Job(filtered(b, sortable(b), suffix, command), TAIL)


def one_key(bench: Bench) -> Job:
    # Equal keys keep their input order here, so the peer's sort is stable too.
    job = reshaped(".one-key", r"sed 's/^[^\t]*/same-key-0/'")(bench)
    return replace(job, sort_options=r"-S 6G -s -t $'\t' -k1,1", stable=True)


def row(name: str, title: str, job: Callable[[Bench], Job]) -> Row:
    return Row(name, title, lambda bench: contest(bench, job(bench)))


ROWS = [
    row("real-text", "Word count, mawk, Webster's dictionary, 40 MB", lambda b: Job(dictionary(b), AWK)),
    row("combiner", "Word count with a combiner, 40 MB", lambda b: Job(words(b), AWK, options=f"-combiner '{AWK[1]}'")),
    row("map-only", "Map only, mawk, 100 MB", lambda b: Job(generated(b, text, 100), (AWK[0], ""), 0)),
    row("reducers-25", "Word count, 25 reducers, 40 MB", lambda b: Job(words(b), AWK, 25, ordered=False)),
    row("reducers-1000", "Word count, 1,000 reducers, 40 MB", lambda b: Job(words(b), AWK, 1000, ordered=False)),
    row(
        "total-order",
        "Sort 300 MB, -totalorder",
        lambda b: Job(sortable(b), CAT, len(CORES), own_options="-totalorder"),
    ),
    row("crlf", "Word count, CRLF input, 40 MB", crlf),
    row("gzip-input", "Word count, one gzip file, 40 MB", tool_input("gzip", ".gz")),
    row("bzip2-input", "Word count, one bzip2 file, 40 MB", tool_input("bzip2", ".bz2")),
    row("zstd-input", "Word count, one zstd file, 40 MB", tool_input("zstd", ".zst")),
    row("deflate-input", "Word count, deflate (peer: gzip), 40 MB", hadoop_input("Default", ".deflate", "gzip")),
    row("snappy-input", "Word count, snappy (peer: lz4), 40 MB", hadoop_input("Snappy", ".snappy", "lz4")),
    row("lz4-input", "Word count, lz4, 40 MB", hadoop_input("Lz4", ".lz4", "lz4")),
    row("gzip-output", "Sort 100 MB into gzip", compressed_output("Gzip", "gzip", 100)),
    row("bzip2-output", "Sort 30 MB into bzip2", compressed_output("BZip2", "bzip2", 30)),
    row("zstd-output", "Sort 300 MB into zstd", compressed_output("ZStandard", f"zstd -T{len(CORES)}", 300)),
    row("sequence-input", "Sort 300 MB from a SequenceFile (peer: text)", sequence_input),
    row("sequence-output", "Sort 300 MB into a SequenceFile (peer: text)", sequence_output),
    row("typedbytes", "Sort 300 MB with -io typedbytes (peer: text)", typed_bytes),
    row("sorted", "Sorted input, tail -n +1, 300 MB", reshaped(".sorted", "sort")),
    row("reversed", "Reversed input, tail -n +1, 300 MB", reshaped(".reversed", "sort -r")),
    row("one-key", "One huge key, tail -n +1, 300 MB", one_key),
    row("large-records", "1 MB records, tail -n +1, 300 MB", lambda b: Job(generated(b, large_records, 300), TAIL)),
]
