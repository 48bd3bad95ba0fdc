"""Spells out the inflections of a Hunspell dictionary's words. It makes no compounds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Flags = list[str]
# By what must end a word and what is taken off it: what is put on, and the flags that then apply.
Rules = dict[tuple[re.Pattern[str], str], list[tuple[str, Flags]]]


class Hunspell:
    """The index.aff and index.dic of a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        rows = [line.split() for line in self.lines("index.aff") if line.strip()]
        settings = {row[0]: row[1] for row in rows if len(row) > 1}
        self.flag_width = 2 if settings.get("FLAG") == "long" else 1
        self.needs_affix = settings.get("NEEDAFFIX")
        self.keeps_case = settings.get("KEEPCASE")
        # Misspellings, and parts of compounds.
        kinds = ("FORBIDDENWORD", "ONLYINCOMPOUND", "WARN")
        self.barred = {settings[kind] for kind in kinds if kind in settings}
        self.suffixes: dict[str, Rules] = defaultdict(lambda: defaultdict(list))
        self.prefixes: dict[str, Rules] = defaultdict(lambda: defaultdict(list))
        for kind, flag, strip, affix, *rest in (row for row in rows if row[0] in ("SFX", "PFX")):
            added, _, more = affix.partition("/")
            added, flags = re.sub("^0$", "", added), self.flags(more)
            is_heading = strip in ("Y", "N") and affix.isdigit()
            if is_heading or (added and not added.isalpha()) or self.barred.intersection(flags):
                continue
            condition = (rest[0] if rest else ".").replace("-", r"\-")
            rules = (self.suffixes if kind == "SFX" else self.prefixes)[flag]
            test = re.compile(f"{condition}$" if kind == "SFX" else f"^{condition}")
            rules[test, re.sub("^0$", "", strip)].append((added, flags))

    def lines(self, name: str) -> list[str]:
        """The lines of one of its files."""
        return (self.folder / name).read_text("utf-8-sig").splitlines()

    def flags(self, text: str) -> Flags:
        """The flags that are written end to end in `text`."""
        return [text[at : at + self.flag_width] for at in range(0, len(text), self.flag_width)]

    def stems(self) -> Iterator[tuple[str, Flags]]:
        """Each entry that is one word in lower case and no symbol such as km, with its flags."""
        for line in self.lines("index.dic")[1:]:
            stem, _, written = line.split("\t")[0].strip().partition("/")
            flags = self.flags(written)
            is_symbol = self.keeps_case in flags and len(stem) < 5
            if stem.isalpha() and stem.islower() and self.barred.isdisjoint(flags) and not is_symbol:
                yield stem, flags

    def inflected(self, stem: str, flags: Flags, depth: int = 2) -> Iterator[str]:
        """The stem and what up to `depth` suffixes make of it."""
        if self.needs_affix not in flags:
            yield stem
        for flag in flags if depth else ():
            for (test, strip), endings in self.suffixes.get(flag, {}).items():
                if stem.endswith(strip) and test.search(stem):
                    for added, more in endings:
                        yield from self.inflected(stem.removesuffix(strip) + added, more, depth - 1)

    def prefixed(self, stem: str, flags: Flags) -> Iterator[str]:
        """The other stems that a prefix makes of it."""
        for flag in flags:
            for (test, strip), beginnings in self.prefixes.get(flag, {}).items():
                if stem.startswith(strip) and test.search(stem):
                    yield from (added + stem.removeprefix(strip) for added, _ in beginnings if added)
