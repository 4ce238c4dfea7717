"""Reads one label list: a table with a header, or a bare list of sites."""

import io
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from cascade_spark.errors import CascadeError
from cascade_spark.labels.statement import Statement, article_key, outlet_name, site_key
from cascade_spark.links import LinkRules
from cascade_spark.locations import Location
from cascade_spark.settings.labels import LABEL_WORDS, LabelList
from cascade_spark.spreadsheets.cells import ids, texts
from cascade_spark.spreadsheets.header import SEPARATORS, Columns, Header, plain_word
from cascade_spark.spreadsheets.sheet import PARQUET_MAGIC, lines_of
from cascade_spark.spreadsheets.small import content_of, naming, require_utf8, small_sheet
from cascade_spark.tables.labels import DEFAULT_DATASET, DISINFORMATION, MAINSTREAM

ARTICLE_COLUMNS = ("article", "post", "post_id")
SITE_COLUMNS = ("domain", "site", "page", "page_id", "outlet", "url")
KEY_COLUMNS = ("article", *SITE_COLUMNS)
SIDES = {
    "centre": "center",
    "least_biased": "center",
    **{f"{far}_{side}": side for far in ("far", "extreme") for side in ("left", "right")},
}


def read_list(
    file: Location, settings: LabelList, dataset: str | None, rules: LinkRules
) -> list[Statement]:
    """The list's statements. `dataset` is the section that names the list, if one does."""
    words = LABEL_WORDS | {
        plain_word(word): None if label == "none" else label
        for word, label in settings.words.items()
    }
    statements = []
    with naming(file):
        for row in _rows(content_of(file), settings):
            number = row.pop("row")
            require_utf8(number, *row.values())
            if any(row.values()):
                label = _label(row.get("label"), settings.label, words, number)
                statements.append((number, _statement(row, number, label, dataset, rules)))
        if not any(said.label or said.bias for _, said in statements):
            raise CascadeError("The list is empty: no row gives a label or a bias.")
        _refuse_contradictions(statements)
    return [said._replace(source=f"{file} row {number}") for number, said in statements]


def _columns(settings: LabelList) -> Columns:
    usual = {name: (name,) for name in (*SITE_COLUMNS, "label", "bias", "dataset")}
    named = {name: (column,) for name, column in _named_columns(settings).items()}
    return {"article": ARTICLE_COLUMNS, **usual, **named}


def _named_columns(settings: LabelList) -> dict[str, str]:
    named = {
        "article": settings.article_column,
        SITE_COLUMNS[0]: settings.outlet_column,
        "label": settings.label_column,
        "bias": settings.bias_column,
    }
    return {name: column for name, column in named.items() if column}


def _rows(content: bytes, settings: LabelList) -> Iterator[dict[str, Any]]:
    header, batches = small_sheet(content, _columns(settings))
    if not (header.positions or _named_columns(settings) or content.startswith(PARQUET_MAGIC)):
        batches = iter([_bare_list(content, header, settings)])
    else:
        _require_columns(header, settings)
    for batch in batches:
        names = batch.column_names[:-1]
        cells = {
            name: ids(batch, name) if name in KEY_COLUMNS else texts(batch[name]) for name in names
        }
        yield from pa.record_batch(cells | {"row": batch["row"]}).to_pylist()


def _bare_list(content: bytes, header: Header, settings: LabelList) -> pa.RecordBatch:
    lines = lines_of(io.BytesIO(content))
    entries = [line.partition("#")[0].strip(SEPARATORS + '" \r\n') for line in lines]
    # A title or a link may hold a comma. If most lines do, this is a table.
    divided = sum(any(separator in entry for separator in SEPARATORS) for entry in entries)
    if 2 * divided > sum(map(bool, entries)):
        raise _no_key_column(header)
    if settings.label is None and any(entries):
        raise _no_label()
    numbers = pa.array(range(1, len(entries) + 1), pa.int64())
    return pa.record_batch({"site": pa.array(entries, pa.string()), "row": numbers})


def _require_columns(header: Header, settings: LabelList) -> None:
    for name, column in _named_columns(settings).items():
        if name not in header.positions:
            raise CascadeError(f"It has no column `{column}`. {header.described}")
    if header.positions.keys().isdisjoint(KEY_COLUMNS):
        raise _no_key_column(header)
    if settings.label is None and header.positions.keys().isdisjoint(("label", "bias")):
        raise _no_label()


def _no_key_column(header: Header) -> CascadeError:
    return CascadeError(
        "No column is called `article`, `post`, `outlet`, `domain`, `site` or `page`. "
        f"{header.described} Name the list's `outlet_column` and `label_column` in the settings."
    )


def _no_label() -> CascadeError:
    return CascadeError(
        "It has no column `label`. Give the whole list one, as in `--labels disinformation=FILE`, "
        "or name its `label_column` in the settings."
    )


def _label(word: str | None, of_list: str | None, words: dict[str, Any], row: int) -> str | None:
    if word is None:
        return of_list
    if plain_word(word) not in words:
        raise CascadeError(
            f"Row {row} has the unknown label {word[:60]!r}. Use disinformation, mainstream or "
            "exclude, or say what it means under the list's `words` in the settings."
        )
    label = words[plain_word(word)]
    if of_list and {label, of_list} == {DISINFORMATION, MAINSTREAM}:
        raise CascadeError(f"Row {row} says {word!r}, but the whole list was called {of_list}.")
    return label


def _statement(
    row: dict[str, Any], number: int, label: str | None, dataset: str | None, rules: LinkRules
) -> Statement:
    article = row.get("article")
    site = next((row[name] for name in SITE_COLUMNS if row.get(name)), None)
    if not (article or site):
        raise CascadeError(f"Row {number} names no article or outlet.")
    outlet = row.get("outlet") or site
    bias = plain_word(row.get("bias") or "")
    return Statement(
        dataset=dataset or row.get("dataset") or DEFAULT_DATASET,
        article=article and article_key(article, rules),
        site=site_key(site, rules) if site and not article else None,
        outlet=outlet and outlet_name(outlet),
        label=label,
        bias=SIDES.get(bias, bias) or None,
    )


def _refuse_contradictions(statements: list[tuple[int, Statement]]) -> None:
    first: dict[tuple[str, str, str], tuple[int, str]] = {}
    for number, said in statements:
        if said.label in (DISINFORMATION, MAINSTREAM):
            earlier, label = first.setdefault(said.identity, (number, said.label))
            if label != said.label:
                raise CascadeError(
                    f"{said.subject} is {label} in row {earlier} and {said.label} in row {number}. "
                    "Correct one of them."
                )
