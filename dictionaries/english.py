"""Prints the English words for recipe.py, from the sources that build.sh unpacks in the current folder."""

import gzip
import json
import math
import re
import unicodedata
from pathlib import Path

import msgpack

from labels import read_labels

HEADER = """\
# English words with their weights; * marks those that may be drawn as secrets.
# Made by build.sh from SCOWL, word-list, Harper, WordNet, wordfreq (with SUBTLEX), cuss and
# naughty-words. Licence: CC BY-SA 4.0. Credits and notices: README.md and licences/."""

SCOWL = Path("debian/usr/share/dict/scowl")
WORDNET = Path("debian/usr/share/wordnet")
NPM = Path("npm/node_modules")

HEAVIEST = 1000
UNLISTED = 99  # stands for the SCOWL size of a word that SCOWL lacks
BY_SIZE = [(35, 1), (50, 0.7), (60, 0.3), (70, 0.04), (UNLISTED, 0.003)]
HALF_KNOWN = 2.5  # the Zipf frequency at which a word counts half: 0.3 uses in a million words
IN_USE = 2.0  # a word that only Harper has needs this frequency to be listed
EVERYDAY = 3.0  # and a secret needs this one
CONSTANT = 5.5  # from here on a word is no less likely for its ending: HIS, DOES


def lines(folder, *patterns):
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    assert paths, f"no {patterns} in {folder}"
    return [line for path in paths for line in path.read_text("utf-8").splitlines()]


def words_in(entries, shape="[a-z]{2,}|a|i"):
    """The entries that are plain lower-case words once their accents are gone."""
    bare = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", entry)) for entry in entries)
    return {word for word in bare if re.fullmatch(shape, word)}


def headwords(folder, pattern):
    return words_in(re.split("[/ ]", line)[0] for line in lines(folder, pattern))


def scowl_sizes(*patterns):
    """Each word's smallest SCOWL size, from 10 (the commonest) to 95."""
    paths = [path for pattern in patterns for path in SCOWL.glob(pattern)]
    paths.sort(key=lambda path: path.suffix, reverse=True)
    return {word: int(path.suffix[1:]) for path in paths for word in words_in(lines(SCOWL, path.name))}


size = scowl_sizes("*-words.*")
american = scowl_sizes("english-words.*", "american-words.*")
names = words_in(map(str.lower, lines(SCOWL, "*-upper.*", "*-names.*", "*-abbreviations.*", "special-*")))
contractions = words_in(map(str.lower, lines(SCOWL, "english-contractions.[1-4]?")), "[a-z]+'[a-z]+")
contractions |= {f"{word}'s" for word in "he here it let she that there what where who".split()}
recent = headwords(Path(), "harper.dict")
nouns, verbs, adjectives, adverbs = (headwords(WORDNET, f"index.{kind}") for kind in ("noun", "verb", "adj", "adv"))
lemmas = nouns | verbs | adjectives | adverbs
irregular = headwords(WORDNET, "*.exc")
with gzip.open("python/wordfreq/data/large_en.msgpack.gz") as file:
    zipf = {word: 9 - step / 100 for step, group in enumerate(msgpack.load(file)[1:]) for word in group}

ratings = dict(re.findall(r"(?m)^  (\w+): (\d)", (NPM / "cuss/index.js").read_text("utf-8")))
offensive = set(json.loads((NPM / "naughty-words/en.json").read_text("utf-8")))
offensive |= {word for word, rating in ratings.items() if rating == "2"}
unsuitable = offensive | set(ratings) | read_labels("english").not_secrets

words = words_in(lines(NPM, "word-list/words.txt")) | contractions
words |= {word for word in size if size[word] <= 70}
words |= {word for word in recent - names if zipf.get(word, 0) >= IN_USE}


def stems(word, *endings):
    """What the word may be made from with one of these endings, as in hoped, hopped and tried."""
    for ending in endings:
        if word.endswith(ending) and len(stem := word[: -len(ending)]) > 1:
            yield stem
            if ending[0] in "ei":
                yield from (stem + "e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem))


def is_plural_or_past(word):
    """Whether it is the -S or -ED form of a word that is about as common: not CHAOS or BREED."""
    rarest = 50 if size.get(word, UNLISTED) <= 50 else UNLISTED
    bases = [*stems(word, "s", "es"), *(stem for stem in stems(word, "ed") if rarest > 50 or stem in verbs)]
    return not word.endswith("ss") and any(base in words and size.get(base, UNLISTED) <= rarest for base in bases)


def weight(word):
    """The geometric mean of what SCOWL and wordfreq say, less for some kinds of word."""
    listed = 35 if word in contractions else min(size.get(word, UNLISTED), 70 if word in recent else UNLISTED)
    by_size = next(share for largest, share in BY_SIZE if listed <= largest)
    by_use = 1 / (1 + math.exp(3 * (HALF_KNOWN - zipf.get(word, 1))))
    if word in names:
        by_use = min(by_use, by_size)  # its frequency may be that of the name
    share = math.sqrt(by_size * by_use)
    if is_plural_or_past(word) and word not in contractions and zipf.get(word, 0) < CONSTANT:
        share *= 0.3 if word in irregular and word.endswith("ed") else 0.01
    if word in offensive:
        share *= 0.1
    if american.get(word, UNLISTED) > size.get(word, UNLISTED):
        share *= 0.3  # a British or variant spelling
    return max(1, round(HEAVIEST * share))


def is_secret(word):
    common = american.get(word, UNLISTED) <= 35 and zipf.get(word, 0) >= EVERYDAY and word in lemmas
    inflected = (
        is_plural_or_past(word)
        or word in irregular
        or not verbs.isdisjoint(stems(word, "ing"))
        or (word not in nouns and not adjectives.isdisjoint(stems(word, "er", "est")))
    )
    roots = stems(word, "ly", "y", "al", "er", "ist", "ism", "ity", "ness", "ive", "ion", "ous")
    return len(word) >= 3 and common and not inflected and word not in unsuitable and offensive.isdisjoint(roots)


print(HEADER)
for word in sorted(words):
    print(word, weight(word), *(["*"] if is_secret(word) else []))
