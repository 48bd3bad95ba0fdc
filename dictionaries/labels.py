"""Reads labels/NAME.txt: what a model judged of one language's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Labels:
    """The sections of a file of labels. README.md says what each means."""

    slurs: frozenset[str]
    offensive: frozenset[str]
    harmless: frozenset[str]
    not_secrets: frozenset[str]
    missing: frozenset[str]


def read_labels(name: str) -> Labels:
    """The labels of the list called `name`."""
    text = (Path(__file__).parent / "labels" / f"{name}.txt").read_text("utf-8")
    _, *parts = re.split(r"(?m)^\[(.+)\]$", re.sub(r"(?m)^#.*", "", text))
    sections = {"harmless": frozenset[str](), "missing": frozenset[str]()}
    for title, words in zip(parts[::2], parts[1::2], strict=True):
        sections[title.replace(" ", "_")] = frozenset(words.split())
    return Labels(**sections)


def matching(patterns: Iterable[str], words: Iterable[str]) -> set[str]:
    """The `words` that fit one of those `patterns` that have a `*`, which stands for any letters."""
    choices = [
        re.escape(pattern.strip("*")).join(
            ("" if pattern[0] == "*" else "^", "" if pattern[-1] == "*" else "$")
        )
        for pattern in patterns
        if "*" in pattern
    ]
    return set(filter(re.compile("|".join(choices)).search, words)) if choices else set()
