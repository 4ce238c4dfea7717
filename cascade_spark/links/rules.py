"""Which article, if any, a link is."""

import fnmatch
import hashlib
import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from cascade_spark.links.hosts import covering_hosts, plain_host
from cascade_spark.links.keys import Address, address_of
from cascade_spark.links.known import SHORTENERS, TRACKING_PARAMETERS, TWITTER_HOSTS
from cascade_spark.settings.links import LinkSettings

MAX_LINK_LENGTH = 8192


class Status(StrEnum):
    ARTICLE = "article"
    REDIRECTED = "redirected"
    SHORT_LINK = "unresolved short link"
    LOOP = "redirect loop"
    HOME_PAGE = "home page"
    TWITTER = "Twitter"
    TOO_LONG = "too long"


class Resolved(NamedTuple):
    """`status` is the value of a `Status`, as plain text, ready for a table."""

    article: str | None
    status: str


class LinkRules:
    """The rules of one run. They pickle, so executors can apply them.

    >>> rules = LinkRules(LinkSettings(), {"https://bit.ly/x": "http://www.example.com/a/"})
    >>> rules.resolve("bit.ly/x?utm_source=feed")
    Resolved(article='example.com/a', status='redirected')
    """

    def __init__(self, settings: LinkSettings, redirects: Mapping[str, str] | None = None) -> None:
        patterns = sorted({*TRACKING_PARAMETERS, *settings.tracking_parameters})
        self._tracking = re.compile("|".join(map(fnmatch.translate, patterns)), re.IGNORECASE)
        self._shorteners = frozenset(map(plain_host, (*SHORTENERS, *settings.shorteners)))
        steps = {self.key(source): target for source, target in (redirects or {}).items()}
        self._destinations = self._follow(steps)
        rules = (patterns, sorted(self._shorteners), sorted(self._destinations.items()))
        self.fingerprint = hashlib.sha256(repr(rules).encode()).hexdigest()[:16]

    def key(self, link: str) -> str:
        """The link's own key, whatever it redirects to."""
        return self._parse(link)[0]

    def resolve(self, link: str) -> Resolved:
        if len(link) > MAX_LINK_LENGTH:
            return Resolved(None, Status.TOO_LONG.value)
        key, address = self._parse(link)
        if key not in self._destinations:
            return self._classify(key, address, Status.ARTICLE)
        destination = self._destinations[key]
        if destination is None:
            return self._classify(key, address, Status.LOOP)
        return self._classify(*self._parse(destination), Status.REDIRECTED)

    def _parse(self, link: str) -> tuple[str, Address | None]:
        address = address_of(link, self._tracking.match)
        return (address.key if address else link), address

    def _classify(self, key: str, address: Address | None, status: Status) -> Resolved:
        if address is None:
            return Resolved(key, status.value)
        if not TWITTER_HOSTS.isdisjoint(covering_hosts(address.host)):
            return Resolved(None, Status.TWITTER.value)
        if address.is_home:
            return Resolved(None, Status.HOME_PAGE.value)
        if address.host in self._shorteners and status is not Status.LOOP:
            return Resolved(key, Status.SHORT_LINK.value)
        return Resolved(key, status.value)

    def _follow(self, steps: dict[str, str]) -> dict[str, str | None]:
        """The link at the end of each key's chain of redirects; None where it has no end."""
        following = {key: after for key, link in steps.items() if (after := self.key(link)) != key}
        destinations: dict[str, str | None] = {}
        for start in following:
            chain: dict[str, None] = {}
            key, end = start, None
            while key in following and key not in chain and key not in destinations:
                chain[key] = None
                key, end = following[key], steps[key]
            destinations |= dict.fromkeys(chain, destinations.get(key) if key in following else end)
        return destinations
