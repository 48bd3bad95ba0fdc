// Ranks strategies on the same games: run tournament [GAME [GAMES [STRATEGY...]]]

let name = args.get(0) ?? "wordle";
let games = parse_int(args.get(1) ?? "200");
let entrants = args.extract(2);
if entrants.is_empty() {
    entrants = ["entropy", "minimax", "expected", "frequency", "random"];
    if name == "wordle" { entrants += ["most-groups", "positional", "fixed-start"]; }
}

let results = [];
for strategy in entrants {
    try {
        results.push(bench(name, #{ strategy: strategy, games: games }).results[0]);
    } catch (reason) {
        print(`${strategy} is out: ${reason.split("\n")[0]}`);
    }
}

// Most wins first, then the lowest total.
results.sort(|a, b| if a.wins != b.wins { b.wins - a.wins } else { a.total - b.total });
for (result, place) in results {
    let strategy = result.strategy;
    strategy.pad(16, ' ');
    print(`${place + 1}. ${strategy} won ${result.wins} of ${result.games}, mean ${(result.mean * 1000).round() / 1000}`);
}
