// Xordle: two secret words share one board. Without a `score`, each is marked by Wordle's rule.

fn info() { #{ guesses: 9, common: true } }

// Which of `words` may be hidden together with `word`.
fn partners(word, words) { words.without(word) }

// The tile that is shown when the two words give the tiles `a` and `b`: the better one.
fn overlay(a, b) { if "byg".index_of(a) > "byg".index_of(b) { a } else { b } }

fn help() {
    "Find two words that have no letter in common. Each tile shows the better of the two marks that Wordle would give it, "
    + "and guessing both words wins. A row of greens may also be a mix of the two: when assisting, "
    + "add `won` after it if you know that it is one of them, or `neither`."
}
