"""How raw files are read."""

from typing import Literal

from cascade_spark.settings.section import Positive, Section


class IngestSettings(Section, frozen=True):
    format: str | None = None
    max_record_mb: Positive = 64
    date_order: Literal["day_first", "month_first"] | None = None
