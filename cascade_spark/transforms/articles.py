"""From the links of tweets to the articles that they are, as Spark frames."""

from collections.abc import Iterator

import pandas as pd
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import StructType

from cascade_spark.links import LinkRules
from cascade_spark.tables.links import LINKS


def links(tweets: DataFrame, rules: LinkRules) -> DataFrame:
    counted = tweets.groupBy("link").agg(
        F.count_distinct(F.coalesce("first_id", "tweet_id")).alias("tweets"),
        F.lit(None).cast("string").alias("redirect"),
    )
    return _resolved(counted, rules).select(LINKS.names)


def with_articles(tweets: DataFrame, rules: LinkRules) -> DataFrame:
    """The rows that link to an article, each with its `article`."""
    keys = _resolved(tweets.select("link").distinct(), rules).select("link", "article").dropna()
    return tweets.drop("batch", "file").join(keys.localCheckpoint(), "link", "inner")


def _resolved(spellings: DataFrame, rules: LinkRules) -> DataFrame:
    def resolve(chunks: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        for chunk in chunks:
            keys = pd.DataFrame(map(rules.resolve, chunk["link"]), columns=["article", "status"])
            yield chunk.join(keys)

    schema = StructType(list(spellings.schema)).add("article", "string").add("status", "string")
    return spellings.mapInPandas(resolve, schema)
