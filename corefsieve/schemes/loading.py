"""Reading a scheme from a preset or a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from corefsieve.errors import SettingError, unknown
from corefsieve.files import read_text
from corefsieve.schemes.checking import checked
from corefsieve.schemes.settings import VERSION, Scheme
from corefsieve.schemes.word_lists import read_word_list

PRESETS = Path(__file__).parent / "presets"
DEFAULT = "ontonotes"
Table = dict[str, Any]


def preset_names() -> list[str]:
    """Return the names of the schemes that ship, the default first."""
    names = (path.stem for path in PRESETS.glob("*.toml"))
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def load_scheme(source: str | Path | Scheme) -> Scheme:
    """Return the preset of this name, or the scheme in this file."""
    if isinstance(source, Scheme):
        return source
    return _load(_find(str(source), Path()), ())


def changed(scheme: Scheme, changes: Table, source: str = "settings") -> Scheme:
    """Return the scheme with these settings, nested as in a file, laid over its own."""
    return checked(overlay(scheme.model_dump(), changes), changes, source)


def shortened(scheme: Scheme) -> Scheme:
    """Return the scheme with the short chain that its table `fast` describes."""
    sieves = [name for name in scheme.sieves if name not in scheme.fast.without]
    settings = {name: {"rivals": most} for name, most in scheme.fast.rivals.items()}
    return changed(scheme, {"sieves": sieves, "sieve": settings})


def rules_of(source: str | Path | Scheme) -> Scheme:
    """Return a scheme without the model that it may name."""
    scheme = load_scheme(source)
    return changed(scheme, {"rerank": {"model": ""}}) if scheme.rerank.model else scheme


def overlay(base: Table, changes: Table, adds: bool = False) -> Table:
    """Merge tables key by key. A list replaces the one before it, except in the lexicon."""
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            value = overlay(base[key], value, adds or key == "lexicon")
        elif adds and isinstance(value, list | tuple):
            value = [*base.get(key, ()), *value]
        merged[key] = value
    return merged


def _find(source: str, folder: Path) -> Path:
    if source.strip().lower() in preset_names():
        return PRESETS / f"{source.strip().lower()}.toml"
    path = folder / source
    if not Path(source).suffix and not path.is_file():
        raise unknown("scheme", source, preset_names())
    return path


def _load(path: Path, extending: tuple[Path, ...]) -> Scheme:
    if path.resolve() in extending:
        raise SettingError(f"{path}: this scheme extends itself")
    try:
        table: Table = {"name": path.stem, **tomllib.loads(read_text(path))}
    except tomllib.TOMLDecodeError as error:
        raise SettingError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise SettingError(f"{path}: its lists or tables are nested too deeply") from None
    if table.get("version", VERSION) != VERSION:
        raise SettingError(
            f"{path}: a scheme of version {table['version']!r}; this release reads {VERSION}"
        )
    if path.parent == PRESETS and path.stem == DEFAULT:
        return Scheme.model_validate(table)
    parent = str(table.pop("extends", DEFAULT))
    lexicon = table.get("lexicon")
    files = lexicon.pop("files", []) if isinstance(lexicon, dict) else []
    rerank = table.get("rerank")
    if isinstance(rerank, dict) and isinstance(rerank.get("model"), str) and rerank["model"]:
        rerank["model"] = str(path.resolve().parent / rerank["model"])
    base = _load(_find(parent, path.parent), (*extending, path.resolve()))
    for name in files if isinstance(files, list) else [files]:
        listed = path.parent / str(name)
        base = changed(base, {"lexicon": read_word_list(listed)}, str(listed))
    return changed(base, {"description": "", **table}, str(path))
