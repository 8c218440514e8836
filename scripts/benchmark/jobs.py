"""One Streaming job, spelled for us, for Hadoop and as shell pipelines."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from .model import CORES, HADOOP, OURS, PROGRAMS, ROOT, Bench, Contender, Contest, tool

AWK = ("mawk -f map.awk", "mawk -f reduce.awk")
PYTHON = ("python3 map.py", "python3 reduce.py")
CAT = ("cat", "cat")
TAIL = ("tail -n +1", "tail -n +1")  # as light as cat, but we cannot run it in process
PARTS = "cat out/part-*"


def quote(path: Path) -> str:
    return shlex.quote(str(path))


@dataclass(frozen=True)
class Job:
    input: Path
    programs: tuple[str, str]
    reducers: int = 1
    options: str = ""  # for us and for Hadoop, so any -D comes first
    own_options: str = ""
    output: str = PARTS
    ordered: bool = True
    with_hadoop: bool = False
    # How the pipelines differ from the job.
    peer_input: Path | None = None
    peer_reducer: str = ""
    decode: str = ""
    splittable: bool = True  # whether GNU parallel may cut the input file
    encode: str = ""
    peer_output: str = "cat out"
    sort_options: str = "-S 6G"
    stable: bool = False  # whether the output depends on the order in which the mappers print


def arguments(job: Job, source: str = "", target: str = "out") -> str:
    """The job's command line."""
    mapper, reducer = job.programs
    words = ["-mapper", mapper, "-numReduceTasks", str(job.reducers)] + (["-reducer", reducer] if reducer else [])
    for word in f"{mapper} {reducer}".split():
        if (PROGRAMS / word).is_file():
            words += ["-file", word]
    return f"{job.options} -input {source or quote(job.input)} -output {target} {shlex.join(words)}"


def ours(bench: Bench, job: Job, name: str = OURS, launcher: str = "") -> Contender:
    command = f"{launcher or quote(bench.binary)} {arguments(job)} {job.own_options}"
    return Contender(name, command, job.output, is_peer=False)


def java(main_class: str) -> str:
    """Apache Hadoop's client. Its jobs run in local mode, with a task slot for each core."""
    settings = {
        "mapreduce.local.map.tasks.maximum": len(CORES),
        "mapreduce.local.reduce.tasks.maximum": len(CORES),
        "mapreduce.task.io.sort.mb": 256,
        "mapreduce.client.completion.pollinterval": 50,
        "hadoop.tmp.dir": '"$TMPDIR"',
        "mapreduce.jobtracker.staging.root.dir": '"$TMPDIR"',
    }
    options = " ".join(f"-D {name}={value}" for name, value in settings.items())
    standalone = quote(ROOT / "testdata/conformance")  # for its core-site.xml
    classpath = f"{quote(tool('hadoop-client') / '*')}:${{HADOOP_CONF_DIR:-{standalone}}}"
    return f'java -Djava.io.tmpdir="$TMPDIR" -cp {classpath} org.apache.hadoop.{main_class} {options}'


def sort(job: Job) -> str:
    return f"sort {job.sort_options} --parallel={len(CORES)}"


def after_map(job: Job, timer: str = "") -> str:
    """The stages of a pipeline that follow the mapper."""
    return f"| {sort(job)} | {timer} {job.peer_reducer or job.programs[1]}" if job.reducers else ""


def _files(job: Job) -> str:
    source = job.peer_input or job.input
    return quote(source) + ("/*" if source.is_dir() else "")


def pipelines(job: Job) -> list[Contender]:
    source, files, mapper = job.peer_input or job.input, _files(job), job.programs[0]
    end = f"| {job.encode} >out" if job.encode else ">out"
    if job.programs == CAT:
        return [Contender("sort", f"{sort(job)} {files} {end}", job.peer_output)]
    parallel = f"parallel --will-cite -j {len(CORES)}" + (" --keep-order" if job.stable or not job.reducers else "")
    if not source.is_dir():
        task = f"{job.decode} | {mapper}" if job.decode else mapper
        serial = f"<{files} {task}"
        spread = f"{parallel} --pipepart -a {files} --block -1 {shlex.quote(task)}"
    else:
        reader = job.decode or "cat"
        serial = f"{reader} {files} | {mapper}"
        spread = f"{parallel} -X {shlex.quote(f'{reader} {{}} | {mapper}')} ::: {files}"
    starts = {"pipeline": serial, "parallel": spread} if job.splittable else {"pipeline": serial}
    return [Contender(name, f"{start} {after_map(job)} {end}", job.peer_output) for name, start in starts.items()]


def _floor(job: Job) -> str:
    mapper, reducer = job.programs
    if job.programs in (CAT, TAIL):
        rest = f"| cpu_time reduce {reducer}"  # sorting first would not change what these cost
    else:
        rest = "" if job.peer_reducer else after_map(job, "cpu_time reduce")
    return f"cat {_files(job)} | {job.decode or 'cat'} | cpu_time map {mapper} {rest} | cat >/dev/null"


def contest(bench: Bench, job: Job, own: Contender | None = None) -> Contest:
    """Us, or `own`, beside the job's peers."""
    contenders = [own or ours(bench, job), *pipelines(job)]
    if job.with_hadoop and bench.hadoop:
        command = f"{java('streaming.HadoopStreaming')} {arguments(job)}"
        contenders.append(Contender(HADOOP, command, job.output, is_peer=False))
    return Contest(contenders, job.ordered, _floor(job), job.reducers)
