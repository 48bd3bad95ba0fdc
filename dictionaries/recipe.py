"""Writes the shipped lists from the sources that build.sh unpacks in the current folder.

Arguments name the lists to write; with none, all are.
"""

import math
import re
import sys
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from labels import Labels, matching, read_labels
from sources import SHORT, Frequencies, Vocabulary, vocabulary

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    """A language other than English, with what its list's first lines say."""

    code: str
    source: str
    licence: str


LANGUAGES = {
    "german": Language("de", "LanguageTool's german-pos-dict", "CC BY-SA 4.0"),
    "spanish": Language("es", "RLA-ES's dictionary", "MPL 2.0"),
    "french": Language("fr", "Grammalecte's dictionary", "MPL 2.0"),
    "portuguese": Language("pt", "the VERO dictionary", "MPL 2.0"),
    "italian": Language("it", "Morph-it!", "CC BY-SA 4.0"),
    "dutch": Language("nl", "OpenTaal's dictionary", "CC BY 3.0"),
}

LONGEST = 24
# The few weights that are used, so that a list packs small. From 300 on a word is an everyday one.
STEPS = (1, 3, 6, 15, 40, 100, 200, 300, 500, 700, 1000)
EVERYDAY = 300
HALF_KNOWN = 3.0  # the Zipf frequency at which a word counts half
IN_USE = 1.3  # a long word needs this frequency to be listed, unless it is a form of a secret
FOREIGN = 0.9  # a word that English uses this much more often may have its frequency from there
# The frequency that a secret needs, by its length. Long words are common in the news, but not at twelve.
SECRET_FREQUENCY = {3: 3.8, 4: 3.5, 5: 3.1, 6: 3.45, 7: 3.65, 8: 3.8, 9: 3.95, 10: 4.05, 11: 4.15, 12: 4.15}


def folding(code: str) -> Callable[[str], str]:
    """What turns a word into its letters, a character for each, by the table in games.toml."""
    rules = tomllib.loads((HERE.parent / "games.toml").read_text("utf-8"))["languages"][code]
    table = {ord(letter): group[0] for group in rules["same"] for letter in group}
    table |= {ord(rule[0]): rule[2:] for rule in rules.get("split", ())}
    pairs = rules.get("joined", ())

    def fold(word: str) -> str:
        word = word.translate(table)
        for number, pair in enumerate(pairs):
            word = word.replace(pair, str(number))
        return word

    alphabet = re.compile(f"[{rules['alphabet']}0-9]+")
    # A digit stands for a joined letter, so a word that has one of its own is refused first.
    return lambda word: letters if word.isalpha() and alphabet.fullmatch(letters := fold(word)) else ""


def unfit_forms(
    labelled: frozenset[str], labels: Labels, forms: Callable[[str], Iterable[str]], words: set[str]
) -> set[str]:
    """The `forms` of the `labelled` words, and those of `words` that a labelled pattern fits."""
    heads = {word for word in labelled if "*" not in word} | matching(labelled, words)
    harmless = labels.harmless | matching(labels.harmless, words)
    return {form for head in heads - harmless for form in (head, *forms(head))} - harmless


def write_unfit(name: str, offensive: set[str], slurs: set[str]) -> None:
    """Writes the words that the list called `name` leaves out."""
    lines = [
        f"# Made by build.sh from labels/{name}.txt. These are accepted when typed, and never shown.",
        *sorted(offensive - slurs),
        "# Slurs, which are neither accepted nor shown.",
        *sorted(slurs),
    ]
    (HERE / "offensive" / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


def write_english() -> None:
    """Takes the unfit words out of what english.py printed."""
    lines = Path("english.txt").read_text("utf-8").splitlines()
    labels, words = read_labels("english"), {line.split()[0] for line in lines}
    known = words | {word for word, zipf in Frequencies("en").words.items() if zipf >= 2}
    known = {word for word in known if word.isascii() and word.isalpha()}

    def plurals(word: str) -> set[str]:
        longer = re.sub("(?<=[^aeiou])y$", "ies", re.sub("(o|s|x|ch|sh)$", r"\1es", word))
        return {word + "s", longer} & words if word not in labels.slurs else {word + "s", longer}

    offensive = unfit_forms(labels.offensive, labels, plurals, known)
    slurs = unfit_forms(labels.slurs, labels, plurals, known)
    write_unfit("english", offensive, slurs)
    unfit = offensive | slurs
    kept = [line for line in lines if line.split()[0] not in unfit]
    (HERE / "english.txt").write_text("\n".join(kept) + "\n", "utf-8")


def secrets_among(
    words: Vocabulary, zipf: Frequencies, english: Frequencies, fold: Callable[[str], str]
) -> set[str]:
    """The base forms that are common in their own right."""
    owners = Counter(form for forms in words.forms.values() for form in forms)

    def is_secret(word: str) -> bool:
        frequency = zipf(word)
        if owners[word] > 1:
            # It is a form of another word too, so only its other forms tell how common it is.
            own = [zipf(form) for form in words.forms[word] if owners[form] == 1]
            frequency = min(frequency, max(own, default=frequency - 1.5) + 0.8)
        needed = SECRET_FREQUENCY.get(len(fold(word)), math.inf)
        return frequency >= needed and english(word) - zipf(word) < FOREIGN

    return set(filter(is_secret, words.bases))


def weight(frequency: float, is_base: bool, is_form_of_secret: bool) -> int:
    """The weight of a word that is no secret."""
    share = 1 / (1 + math.exp(3 * (HALF_KNOWN - max(frequency, 0.5))))
    if is_form_of_secret and frequency >= HALF_KNOWN - 0.7:
        return EVERYDAY
    return max(step for step in STEPS if step <= max(1, share * (700 if is_base else 450)))


def write_list(name: str, english: Frequencies) -> None:
    """Writes the list called `name`, and the words that it leaves out."""
    language, labels = LANGUAGES[name], read_labels(name)
    zipf, fold = Frequencies(language.code), folding(language.code)
    words = vocabulary(language.code, zipf)
    every = words.unsure.union(labels.missing, *words.forms.values())

    known = every | {word for word, often in zipf.words.items() if often >= 2 and word.isalpha()}
    offensive = unfit_forms(labels.offensive, labels, lambda head: words.forms.get(head, ()), known)
    slurs = unfit_forms(labels.slurs, labels, lambda head: words.forms.get(head, ()), known)
    # A form that a harmless word has too stays, unless it is labelled itself.
    unfit, labelled = offensive | slurs, labels.offensive | labels.slurs
    shared = {form for head, forms in words.forms.items() if head not in unfit for form in forms}
    unfit -= shared - labelled - matching(labelled, unfit)

    secrets = secrets_among(words, zipf, english, fold)
    secrets -= unfit | labels.not_secrets
    forms_of_secrets = set[str]().union(*(words.forms[secret] for secret in secrets))
    lines, listed = [], set()
    for word in sorted(every - unfit):
        letters, frequency = fold(word), zipf(word)
        is_form = word in forms_of_secrets
        is_wanted = len(letters) <= (SHORT + 4 if is_form else SHORT + 1) or frequency >= IN_USE
        if not is_wanted or not 2 <= len(letters) <= LONGEST or not unicodedata.is_normalized("NFC", word):
            continue
        listed.add(letters)
        if word in secrets:
            lines.append(f"{word} {1000 if frequency >= HALF_KNOWN + 0.5 else 700} *")
            continue
        if english(word) - frequency >= FOREIGN and word not in labels.missing:
            frequency = min(frequency, HALF_KNOWN - 0.8)
        lines.append(f"{word} {weight(frequency, word in words.bases, is_form)}")

    header = [
        f"# {name.title()} words with their weights; * marks those that may be drawn as secrets.",
        f"# Made by build.sh. The words are from {language.source}, under {language.licence};",
        "# the weights are from wordfreq, under CC BY-SA 4.0. Credits and notices: README.md and licences/.",
    ]
    (HERE / f"{name}.txt").write_text("\n".join(header + lines) + "\n", "utf-8")
    # The program compares letters, so a word that has those of a listed one cannot be told from it.
    apart = {word for word in unfit if fold(word) and fold(word) not in listed}
    apart = {word for word in apart if word in labelled or zipf(word) or len(word) <= 2 * SHORT}
    write_unfit(name, offensive & apart, slurs & apart)


def main() -> None:
    """Writes the lists that the arguments name."""
    english = Frequencies("en")
    for name in sys.argv[1:] or ["english", *LANGUAGES]:
        if name == "english":
            write_english()
        else:
            write_list(name, english)


if __name__ == "__main__":
    main()
