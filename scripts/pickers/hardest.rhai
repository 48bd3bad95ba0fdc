// The words that a strategy does worst on.

const STRATEGY = "frequency";
const KEEP = 20;

fn pick(words, game) {
    let costs = game.costs(words, global::STRATEGY);
    // A word that it never finds has no cost, and is the hardest of all.
    words.best_by(|word, index| costs[index] ?? 1000, global::KEEP).map(|rating| rating.guess)
}
