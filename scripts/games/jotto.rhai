// Jotto: a guess is told how many letters it shares with the secret.

fn info() { #{ counts: [""], common: true } }

fn mark(tiles) { count(tiles, "g") + count(tiles, "y") }

fn help() {
    "Find the secret word. Each guess is told how many of its letters the secret has, in any place. "
    + "An anagram of the secret scores full marks too, so when assisting, type `won` for a win."
}
