"""Writes meanings.txt from WordNet, for the words of english.txt.

A line is a word, then after tabs its senses, and `=WORD` for each word that it is a form of.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
WORDNET = Path("debian/usr/share/wordnet")
KINDS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
# WordNet's own rules: an ending, and what its headword has instead.
ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y oes:o",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}
# A sense that points to the synset of obscenities, of ethnic slurs or of disparagement.
UNFIT_SENSE = re.compile(r";u 0(7124340|6718862|6717170)")
UNFIT_GLOSS = re.compile("(offensive|obscene|derogatory|vulgar) (term|name|word|slang)|slang for")

MOST_SENSES = 3  # of a secret; any other word has fewer
WELL_KNOWN = 300  # a word needs this weight, unless it is so short that it comes up as a hint
SHORT = 5


def rows(name: str) -> Iterator[str]:
    """The lines of one of WordNet's files, without its licence."""
    return (line for line in (WORDNET / name).read_text("utf-8").splitlines() if line[0] != " ")


def senses(unfit: set[str], secrets: set[str]) -> dict[str, list[tuple[str, str]]]:
    """Each headword's senses that are fit to show, with their kinds, the most used first."""
    uses: dict[tuple[str, str, int], int] = {}
    for key, rank, count in map(str.split, rows("cntlist.rev")):
        word, _, code = key.partition("%")
        uses[word, ("noun", "verb", "adj", "adv", "adj")[int(code[0]) - 1], int(rank)] = int(count)
    found, synonyms = defaultdict(list), {}
    for kind in KINDS:
        synsets = {line[:8]: line for line in rows(f"data.{kind}")}
        for word, _, count, *rest in map(str.split, rows(f"index.{kind}")):
            for number, offset in enumerate(rest[-int(count) :], 1):
                head, _, gloss = synsets[offset].partition(" | ")
                gloss = re.split(r'[;:,]? ?"|; ', gloss)[0].strip(" ;")
                is_name = not re.search(rf" {re.escape(word)}(\(\w+\))? ", head)
                is_fit = unfit.isdisjoint(re.findall("[a-z]+", gloss.lower()))
                if gloss and is_fit and not UNFIT_SENSE.search(head) and not UNFIT_GLOSS.search(gloss):
                    # The counts are small, and people think of the thing before the act: CRANE.
                    often = uses.get((word, kind, number), 0) + (3 if kind == "noun" else 0)
                    order = (is_name, "sexual" in gloss, -often, number)
                    found[word].append((order, kind, gloss))
                elif word in secrets:
                    names = head.split()[4 : 4 + 2 * int(head.split()[3], 16) : 2]
                    synonyms[word] = [(kind, ", ".join(sorted(set(names) - unfit - {word})))]
    # A secret that has no gloss fit to show is explained by its synonyms.
    return synonyms | {word: [sense[1:] for sense in sorted(own)] for word, own in found.items()}


def headwords(word: str, kind: str, irregular: dict[str, list[str]]) -> list[str]:
    """What `word` may be a form of, as a word of this `kind`."""
    rules = (rule.split(":") for rule in ENDINGS[kind].split())
    regular = [word.removesuffix(end) + stem for end, stem in rules if word.endswith(end)]
    return irregular.get(word, []) + regular


def main() -> None:
    """Writes the file."""
    listed = [line.split() for line in (HERE / "english.txt").read_text("utf-8").splitlines()]
    weights = {row[0]: int(row[1]) for row in listed if row[0] != "#"}
    secrets = {row[0] for row in listed if row[2:] == ["*"]}
    every = senses(set((HERE / "offensive/english.txt").read_text("utf-8").splitlines()), secrets)
    kept = {
        word: every[word][: MOST_SENSES if word in secrets else 1 + (len(word) <= SHORT)]
        for word, weight in weights.items()
        if word in every and (word in secrets or weight >= WELL_KNOWN or len(word) <= SHORT)
    }
    irregular = {
        kind: {row[0]: row[1:] for row in map(str.split, rows(f"{kind}.exc"))} for kind in KINDS
    }
    lines = ["# Made by build.sh from WordNet 3.0, © 2006 Princeton University: licences/wordnet.txt."]
    for word in sorted(weights):
        heads = {
            head: None
            for kind in KINDS
            for head in headwords(word, kind, irregular[kind])
            if head != word and kept.get(head) and any(own == kind for own, _ in every[head])
        }
        own = [f"({KINDS[kind]}) {gloss}" for kind, gloss in kept.get(word, ())]
        # A secret is a word in its own right: BUTTER is no form of BUTT.
        forms = [] if word in secrets else [f"={head}" for head in list(heads)[:2]]
        if own or forms:
            lines.append("\t".join([word, *own, *forms]))
    (HERE / "meanings.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
