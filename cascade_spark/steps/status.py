"""The `status` command: what the store holds, how its runs went, and what needs attention."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import msgspec

from cascade_spark.sources.account import is_troubled
from cascade_spark.steps.job import Job
from cascade_spark.store import Snapshot
from cascade_spark.store.runs import Run, latest_runs
from cascade_spark.tables.catalogue import STORED
from cascade_spark.tables.facebook_observations import FACEBOOK_OBJECTS
from cascade_spark.tables.files import FILES
from cascade_spark.tables.observations import TWEETS

RUNS_SHOWN = 10
FILES_SHOWN = 20


@dataclass
class Status:
    store: str
    format_version: int
    simulated: bool
    tables: dict[str, dict[str, int]]
    runs: list[Run]
    attention: list[str]

    def as_json(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))

    def __str__(self) -> str:
        lines = [
            f"Store {self.store} (format {self.format_version}"
            f"{', simulated data' if self.simulated else ''})",
            "Tables:",
            *(
                f"  {name:<18} {table['rows']:>12,} rows, version {table['version']}"
                for name, table in self.tables.items()
            ),
            "Runs, newest first:",
            *(line for run in self.runs for line in _describe(run)),
        ]
        attention = ["Needs attention:", *(f"  {problem}" for problem in self.attention)]
        return "\n".join(lines + (attention if self.attention else ["Nothing needs attention."]))


def status(job: Job) -> Status:
    marker = job.store.check()
    snapshots = {name: job.store.snapshot(table) for name, table in STORED.items()}
    runs = latest_runs(job.store, RUNS_SHOWN)
    return Status(
        str(job.store.location),
        marker.format_version,
        marker.simulated,
        {
            name: {"rows": snapshot.rows(), "version": snapshot.version}
            for name, snapshot in snapshots.items()
            if snapshot.exists
        },
        runs,
        [*_last_run(runs), *_stale(snapshots), *_troubled_files(snapshots["observations"])],
    )


def _describe(run: Run) -> list[str]:
    seconds = sum(step.seconds for step in run.steps)
    heading = f"  {run.started:%Y-%m-%d %H:%M} UTC  {run.command}: {run.outcome}, {seconds:.0f} s"
    return [
        heading,
        *(
            f"    {step.step}: {counts}"
            for step in run.steps
            if (counts := ", ".join(f"{name} {n:,}" for name, n in step.counts.items() if n))
        ),
    ]


def _last_run(runs: list[Run]) -> list[str]:
    if runs and runs[0].outcome == "failed":
        return [f"The last run failed: {runs[0].error}"]
    if runs and runs[0].outcome == "unfinished":
        return ["The last run is still going, or was killed. The next one completes its work."]
    return []


def _stale(snapshots: dict[str, Snapshot]) -> list[str]:
    observations = snapshots["observations"]
    return [
        f"`{name}` is behind the ingested files: run `features`."
        for name, kind in (("twitter_features", TWEETS), ("facebook_features", FACEBOOK_OBJECTS))
        if snapshots[name].state.get("objects", 0) != observations.rows(kind)
    ]


def _troubled_files(observations: Snapshot) -> list[str]:
    columns = ["batch", "file", "status", "problem", "records", "rejected"]
    readings = sorted(observations.read(columns, FILES).to_pylist(), key=itemgetter("batch"))
    troubles = []
    for file, last in sorted({reading["file"]: reading for reading in readings}.items()):
        if is_troubled(last["status"], last["rejected"], last["records"]):
            rejections = f"{last['rejected']:,} of {last['records']:,} records rejected"
            troubles.append(f"{file} is {last['status']}: {last['problem'] or rejections}")
    if more := troubles[FILES_SHOWN:]:
        return [*troubles[:FILES_SHOWN], f"{len(more):,} more files: see `export files`."]
    return troubles
