"""The links that tweets carried, and the articles that they are."""

from cascade_spark.tables.declaration import INTEGER, TEXT, Column, Table

_RESOLVED_LINK = (
    Column("link", TEXT, "The link as it was spelled."),
    Column("article", TEXT, "Its key; null if it is no article."),
    Column("status", TEXT, "`article`, `redirected`, `unresolved short link`, or why it is none."),
)

LINKS = Table(
    "links",
    "One spelling of a link, under the current link rules. Derived on demand.",
    (
        *_RESOLVED_LINK,
        Column("tweets", INTEGER, "Distinct tweets that carry it."),
        Column("redirect", TEXT, "Empty. Fill it in, and the file is a redirect table."),
    ),
)

LINK_KEYS = Table(
    "link_keys",
    "One spelling in a part of one batch: the index that tells which articles a night touches.",
    (
        *_RESOLVED_LINK,
        Column("batch", INTEGER, "The version of `observations` that brought it."),
        Column("rows", INTEGER, "Its observed rows in that part."),
        Column("last_time", INTEGER, "The latest of them, in unix seconds."),
    ),
)
