// Tries each value of an option of the `cover` strategy: run sweep [GAMES]

let games = parse_int(args.get(0) ?? "200");
[0, 1, 2, 3].map(|k| {
    let lost = [];
    let run = bench("wordle", #{ strategy: `cover:k=${k}`, games: games }, |game| if !game.won { lost += game.secrets; });
    #{ k: k, mean: run.results[0].mean, worst: run.results[0].worst, lost: lost }
})
