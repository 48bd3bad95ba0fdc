// Only long words, for Hangman.

fn info() {
    #{ options: #{ least: #{ help: "The fewest letters", min: 1, max: 64, value: 8 } } }
}

fn pick(words, game) {
    let least = option("least");
    words.filter(|word| letters(word).len() >= least)
}
