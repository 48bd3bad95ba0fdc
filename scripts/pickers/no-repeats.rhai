// Only words in which no letter comes twice.

fn pick(words, game) {
    words.filter(|word| distinct_letters(word).len() == letters(word).len())
}
