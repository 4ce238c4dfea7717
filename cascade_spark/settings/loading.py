"""Settings from a TOML file and from flags, which win."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from cascade_spark.errors import UsageError
from cascade_spark.settings import Settings

# Below these, users choose the keys, so their spelling is kept.
USERS_KEYS = ("datasets", "custom", "facebook_custom", "words")
LISTS = re.compile(
    r"inputs|(datasets\..+\.)?labels|links\.\w+|evaluate\.(experiments|excluded_outlets)"
    r"|network\.layers|train\.datasets"
)


def load_settings(file: str | Path | None = None, **overrides: Any) -> Settings:
    """`overrides` are nested as the file is. None stands for not given."""
    values = merged(_read(Path(file)) if file else {}, overrides)
    values["spark"] = _dotted(values.get("spark", {}))
    try:
        return msgspec.convert(_plain(values), Settings, strict=False)
    except msgspec.ValidationError as error:
        message = str(error).replace("Object contains unknown field", "Unknown key")
        message = re.sub(r" - at `\$\.(.*)`", r" at `\1`", message)
        raise UsageError(f"Wrong settings{f' (with {file})' if file else ''}: {message}") from error


def _read(file: Path) -> dict[str, Any]:
    try:
        return _tidy_keys(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise UsageError(f"Cannot read the settings {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"The settings {file} are not UTF-8: save them as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"The settings {file} are not valid TOML: {error}") from error


def _tidy_keys(value: Any, keep: bool = False) -> Any:
    """`Min-Tweets` is `min_tweets`."""
    if isinstance(value, list):
        return [_tidy_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for key, inner in value.items():
        name = key if keep else key.strip().lower().replace("-", "_")
        if name in tidy:
            raise UsageError(f"The settings give `{name}` twice, in different spellings.")
        is_spark = name == "spark" and not keep
        tidy[name] = inner if is_spark else _tidy_keys(inner, not keep and name in USERS_KEYS)
    return tidy


def merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(base)
    for name, value in overrides.items():
        if isinstance(value, Mapping) and isinstance(base.get(name, {}), Mapping):
            values[name] = merged(base.get(name, {}), value)
        elif value is not None and not isinstance(value, Mapping):
            values[name] = value
    return values


def _plain(value: Any, path: str = "") -> Any:
    """Paths become text, and a single value stands for a list of one."""
    if LISTS.fullmatch(path) and isinstance(value, str | Path):
        return [str(value)]
    if isinstance(value, Mapping):
        return {key: _plain(inner, f"{path}.{key}".lstrip(".")) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, f"{path}[]") for item in value]
    return str(value) if isinstance(value, Path) else value


def _dotted(options: Any, prefix: str = "") -> Any:
    """TOML nests `spark.driver.memory = …` unless the key is quoted. Spark wants it flat."""
    if not isinstance(options, Mapping):
        return options
    flat: dict[str, Any] = {}
    for key, value in options.items():
        name = prefix + key
        if isinstance(value, Mapping):
            flat |= _dotted(value, f"{name}.")
        else:
            flat[name if name.startswith("spark.") else f"spark.{name}"] = value
    return flat
