// By difficulty: the tenth of the words whose letters are rarest.

fn pick(words, game) {
    let counts = words.letter_counts();
    let rarity = |word| {
        let letters = distinct_letters(word.to_lower());
        -letters.reduce(|sum, letter| sum + (counts[letter] ?? 0), 0.0) / letters.len()
    };
    words.best_by(rarity, words.len() / 10 + 1).map(|rating| rating.guess)
}
