// For several boards: finish one that is known, or else learn the most on all together.

fn guess(game) {
    let lists = game.boards.filter(|board| !board.solved && board.hidden != true).map(|board| board.candidates);
    let known = lists.find(|words| words.len() == 1);
    if known != () {
        return known[0];
    }
    // Rating every word on every board would be slow, so each board names its favourites.
    let shortlist = [];
    for words in lists {
        shortlist += words.rank(game.allowed, "entropy", 15).map(|rating| rating.guess);
    }
    game.allowed.among(shortlist).best_by(|word| {
        lists.reduce(|sum, words| sum + words.entropy(word) + words.weight(word), 0.0)
    }, 10)
}
