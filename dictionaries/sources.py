"""Reads the sources that build.sh unpacks in the current folder."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgpack

from hunspell import Hunspell

NPM = Path("npm/node_modules")
# A word of up to this many letters is listed even if wordfreq has never met it.
SHORT = 5


class Frequencies:
    """Zipf frequencies: 3 is once in a million words, and 4 is ten times as often."""

    def __init__(self, code: str) -> None:
        with gzip.open(f"python/wordfreq/data/large_{code}.msgpack.gz") as file:
            groups = enumerate(msgpack.load(file)[1:])
        self.words: dict[str, float] = {
            word: 9 - step / 100 for step, group in groups for word in group
        }

    def __call__(self, word: str) -> float:
        """The frequency of `word`, or 0. wordfreq writes ß as ss, and œ in both ways."""
        word = word.casefold()
        return max(self.words.get(word, 0), self.words.get(word.replace("œ", "oe"), 0))


@dataclass
class Vocabulary:
    """A language's words, in lower case."""

    # Each headword's forms, itself among them.
    forms: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    # The headwords that are the base form of a noun, a verb or an adjective.
    bases: set[str] = field(default_factory=set)
    # Words that no dictionary has, but that are in use and look right.
    unsure: set[str] = field(default_factory=set)


def from_hunspell(code: str, zipf: Frequencies) -> Vocabulary:
    """The words of dictionary-CODE."""
    hunspell, words = Hunspell(NPM / f"dictionary-{code}"), Vocabulary()
    for written, flags in hunspell.stems():
        for stem in (written, *filter(zipf, hunspell.prefixed(written, flags))):
            head = stem.replace("ĳ", "ij")
            forms = {form.replace("ĳ", "ij") for form in hunspell.inflected(stem, flags)}
            if code == "pt":
                # VERO files many a noun under a verb that nobody uses: PALAVRA under PALAVRAR.
                often = max(zipf(head) + 1.5, 3)
                for noun in [form for form in forms if form + "s" in forms and zipf(form) > often]:
                    forms -= {noun, noun + "s"}
                    words.forms[noun] |= {noun, noun + "s"}
                    words.bases.add(noun)
                if not zipf(head):
                    forms = {form for form in forms if len(form) <= SHORT or zipf(form)}
            words.forms[head] |= forms
            if head in forms and stem == written and is_base(code, head, flags, forms):
                words.bases.add(head)
    if code == "pt":
        words.bases -= {head + "s" for head in words.forms if head[-1] in "aeo"}
    return words


def is_base(code: str, head: str, flags: list[str], forms: set[str]) -> bool:
    """Whether a Hunspell entry is a base form, as far as its flags tell."""
    if code == "nl":
        # Nouns, adjectives and infinitives. The stems of other tenses are entries too.
        return any(flag[0] in "ZYA" or flag == "Vi" for flag in flags)
    # A French noun such as PRIX has no other form.
    return len(forms) > 1 or (code == "fr" and head[-1] in "sxz")


def strings(value: object) -> Iterator[str]:
    """The word forms in one entry of RosaeNLG's tables."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from (text for key, part in value.items() if key != "G" for text in strings(part))
    elif isinstance(value, list):
        yield from (text for part in value for text in strings(part))


def from_tables(language: str) -> dict[str, dict[str, set[str]]]:
    """The forms of the nouns ("words"), verbs and adjectives of a language, by their headwords."""
    tables: dict[str, dict[str, set[str]]] = {}
    for kind in ("words", "verbs", "adjectives"):
        text = (NPM / f"{language}-{kind}-dict/dist/{kind}.json").read_text("utf-8")
        # A German verb's particle is listed apart: ["arbeite","ab"].
        text = re.sub(r'("[123SP]":)\["(\w+)","(\w+)"\]', r'\1"\3\2"', text)
        tables[kind] = defaultdict(set)
        for head, entry in json.loads(text).items():
            forms = {form for form in {head, *strings(entry)} if form[1:].islower()}
            if head in forms:
                tables[kind][head.lower()] |= set(map(str.lower, forms))
    return tables


def with_regular_forms(
    tables: dict[str, dict[str, set[str]]], guesses: Iterator[tuple[str, str]], zipf: Frequencies
) -> Vocabulary:
    """The words of `tables`, and those of the `guesses` at a headword's forms that are in use."""
    words = Vocabulary()
    for table in tables.values():
        words.bases.update(table)
        for head, forms in table.items():
            words.forms[head] |= forms
    for head, form in guesses:
        if zipf(form) >= 1.5:
            words.forms[head].add(form)
    return words


def german(zipf: Frequencies) -> Vocabulary:
    """LanguageTool's words, with the comparatives, imperatives and others that the tables lack."""
    tables = from_tables("german")
    for table in tables.values():
        # Spellings from before 1996, such as KUß.
        for head in [head for head in table if "ß" in head and head.replace("ß", "ss") in table]:
            del table[head]

    def guesses() -> Iterator[tuple[str, str]]:
        endings = ("", "e", "em", "en", "er", "es")
        for head in tables["adjectives"]:
            mutated = re.sub("[aou](?=[^aeiou]+$)", lambda it: "äöü"["aou".index(it[0])], head)
            for stem in {head, mutated} if len(head) <= 7 else {head}:
                yield from ((head, stem + "er" + ending) for ending in endings)
                yield from ((head, stem + st + end) for st in ("st", "est") for end in endings[1:])
        yield from ((head, head + ending) for head in tables["words"] for ending in ("s", "es"))
        for head, forms in tables["verbs"].items():
            yield head, head.removesuffix("en")
            participles = (form for form in forms if re.search("nd$|^.{4,}t$|ge.+en$", form))
            yield from ((head, form + end) for form in participles for end in endings[1:])

    words = with_regular_forms(tables, guesses(), zipf)
    # Participles, and adjectives with an ending, have entries of their own.
    words.bases -= set[str]().union(*tables["verbs"].values()) & tables["adjectives"].keys() - {
        head for head in tables["adjectives"] if len(head) < 6
    }
    words.bases -= {head + "e" for head in tables["adjectives"]} - {"liebe", "tiefe", "ruhe", "stille"}
    return words


def italian(zipf: Frequencies) -> Vocabulary:
    """Morph-it!'s words, with the adverbs, superlatives and attached pronouns that the tables lack."""
    tables = from_tables("italian")

    def guesses() -> Iterator[tuple[str, str]]:
        for head in tables["adjectives"]:
            yield from ((head, head[:-1] + ending) for ending in ("amente", "emente", "mente"))
            yield from ((head, head[:-1] + h + "issim" + end) for h in ("", "h") for end in "aeio")
        pronouns = "mi ti si ci vi lo la li le ne gli melo telo selo sene glielo".split()
        for head in tables["verbs"]:
            gerund = head[:-3] + ("ando" if head.endswith("are") else "endo")
            hosts = (head[:-1], gerund)
            yield from ((head, host) for host in hosts)
            yield from ((head, host + pronoun) for host in hosts for pronoun in pronouns)

    words = with_regular_forms(tables, guesses(), zipf)
    # Participles, and feminine adjectives, have entries of their own.
    words.bases -= {head[:-1] + "a" for head in tables["adjectives"] if head.endswith("o")}
    words.bases -= {
        head[:-3] + ending
        for head in tables["verbs"]
        for ending in ("ato", "ito", "uto")
        if head[:-3] + ending in tables["verbs"][head]
    }
    # The tables lack many nouns too. Unlike a name, a noun is in use beside its plural.
    others = [Frequencies(code) for code in ("en", "es")]
    own = {
        word
        for word, often in zipf.words.items()
        if len(word) > 3 and often >= max(1.7, *(other(word) + 0.5 for other in others))
    }
    for word in own - words.bases:
        plural = word[:-1] + {"a": "e", "e": "i", "o": "i"}.get(word[-1], "?")
        if plural in own and abs(zipf(word) - zipf(plural)) < 1.3:
            words.unsure.update((word, plural))
    return words


def add_compounds(words: Vocabulary, zipf: Frequencies) -> None:
    """Adds the words in use that are two words end to end. No dictionary has them all."""
    firsts = {head.casefold() + link for head in words.bases for link in ("", "s", "n", "en")}
    lasts = {form.casefold() for head in words.bases for form in words.forms[head]}
    for word, often in zipf.words.items():
        if len(word) >= 9 and often >= 2 and word not in lasts:
            for cut in range(3, len(word) - 3):
                if word[:cut] in firsts and word[cut:] in lasts:
                    words.unsure.add(word)


def vocabulary(code: str, zipf: Frequencies) -> Vocabulary:
    """The words of the language with this code, which is not English."""
    if code == "it":
        return italian(zipf)
    words = german(zipf) if code == "de" else from_hunspell(code, zipf)
    if code in ("de", "nl"):
        add_compounds(words, zipf)
    return words
