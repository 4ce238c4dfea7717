"""What became of every record of a file."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

MAX_REASONS = 50
MAX_POSITIONS = 5
TOLERATED_REJECTIONS = 0.01

# From best to worst: a file has the worst status of its parts and members.
STATUSES = ("skipped", "read", "incomplete", "refused", "failed")


def is_troubled(status: str, rejected: int, records: int) -> bool:
    return status not in ("skipped", "read") or rejected > TOLERATED_REJECTIONS * records


@dataclass
class Account:
    formats: set[str] = field(default_factory=set)
    status: str = "skipped"
    problem: str | None = None
    kept: int = 0
    notices: int = 0
    without_link: int = 0
    rejections: Counter[str] = field(default_factory=Counter)
    positions: dict[str, list[str]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    running_totals: dict[str, list[int]] = field(default_factory=dict)

    @property
    def rejected(self) -> int:
        return self.rejections.total()

    @property
    def records(self) -> int:
        return self.kept + self.notices + self.without_link + self.rejected

    @property
    def needs_attention(self) -> bool:
        return is_troubled(self.status, self.rejected, self.records)

    @property
    def is_usable(self) -> bool:
        return self.kept > 0 or (self.status != "refused" and self.records > self.rejected)

    @property
    def figures(self) -> dict[str, int]:
        """The named counts. A running total that falls has begun again from zero."""
        totals = {
            name: sum(now - last if now >= last else now for last, now in pairwise([0, *values]))
            for name, values in self.running_totals.items()
        }
        return dict(sorted({**self.counts, **totals}.items()))

    @property
    def reasons(self) -> list[dict[str, Any]]:
        return [
            {"reason": reason, "records": records, "first_at": self.positions[reason]}
            for reason, records in self.rejections.most_common()
        ]

    @property
    def balance(self) -> dict[str, int]:
        return {
            "records": self.records,
            "kept": self.kept,
            "notices": self.notices,
            "without_link": self.without_link,
            "rejected": self.rejected,
        }

    @property
    def columns(self) -> dict[str, Any]:
        """The account under the column names of `files`."""
        return {
            "format": ",".join(sorted(self.formats)) or None,
            "status": self.status,
            "problem": self.problem,
            **self.balance,
            "rejections": self.reasons,
            "counts": self.figures,
        }

    def track(self, name: str, total: int) -> None:
        """Note a running total. Of a rising run only the ends are kept, which joins parts."""
        values = self.running_totals.setdefault(name, [])
        if len(values) > 1 and values[-2] <= values[-1] <= total:
            values.pop()
        values.append(total)

    def reject(self, reason: str, positions: list[str], records: int) -> None:
        if reason not in self.rejections and len(self.rejections) >= MAX_REASONS:
            reason = "other reasons"
        self.rejections[reason] += records
        known = self.positions.setdefault(reason, [])
        known += positions[: MAX_POSITIONS - len(known)]

    def conclude(self, status: str, problem: str | None = None) -> None:
        """Take this status unless the file already has a worse one."""
        worse = STATUSES.index(status) - STATUSES.index(self.status)
        if worse > 0 or (worse == 0 and self.problem is None):
            self.status, self.problem = status, problem

    def include(self, other: "Account") -> None:
        self.formats |= other.formats
        self.conclude(other.status, other.problem)
        self.kept += other.kept
        self.notices += other.notices
        self.without_link += other.without_link
        self.counts.update(other.counts)
        for name, values in other.running_totals.items():
            self.running_totals.setdefault(name, []).extend(values)
        for reason, records in other.rejections.items():
            self.reject(reason, other.positions[reason], records)
