// Nerdle: Wordle's rule on equations. Without a `score`, a script gets that rule.

fn info() {
    #{ guesses: 6, options: #{ length: #{ help: "Symbols in an equation, 5 to 8", min: 5, max: 8, value: 8 } } }
}

fn words(options) {
    let equations = [];
    for n in 1..1000 { equations += completed(`${n}`, 0.0, n.to_float(), options.length); }
    equations
}

// Every equation that begins with `text`, whose value is `sum + term`; * and / bind to the term.
fn completed(text, sum, term, length) {
    let equations = [];
    for digits in 1..=min(3, length - text.len() - 3) {
        let room = length - text.len() - digits - 2;
        let least = if room == 1 { 0 } else { 10 ** (room - 1) };
        let numbers = 10 ** (digits - 1)..10 ** digits;
        for sign in "+-*/" {
            // The value moves one way as the number grows, so its two ends tell whether any result fits.
            let ends = [numbers.start, numbers.end - 1].map(|n| step(sum, term, sign, n)).map(|s| s[0] + s[1]);
            if room < 3 && (max(ends[0], ends[1]) < least - 0.5 || min(ends[0], ends[1]) >= 10 ** room) { continue; }
            for n in numbers {
                let next = step(sum, term, sign, n);
                let value = next[0] + next[1];
                if value > least - 0.5 && value < 10 ** room - 0.5 && abs(value - round(value)) < 1e-9 {
                    equations.push(`${text}${sign}${n}=${round(value).to_int()}`);
                }
                if room > 2 { equations += completed(`${text}${sign}${n}`, next[0], next[1], length); }
            }
        }
    }
    equations
}

fn step(sum, term, sign, n) {
    switch sign { '+' => [sum + term, 1.0 * n], '-' => [sum + term, -1.0 * n], '*' => [sum, term * n], _ => [sum, term / n] }
}

// Why a guess that is no secret cannot be played; nothing if it can, with --force.
fn refusal(guess) {
    let sides = guess.split("=");
    let malformed = "A guess is a sum, `=` and a whole number, such as 48-32=16.";
    if sides.len() != 2 || sides[1] == "" || sides[1].to_chars().some(|c| c !in "0123456789") { return malformed; }
    let so_far = [0.0, 0.0];
    let sign = '+';
    let number = "";
    for c in sides[0] + "+" {
        if c in "0123456789" { number += c; continue; }
        if number == "" || c !in "+-*/" { return malformed; }
        if sign == '/' && parse_int(number) == 0 { return "Nothing can be divided by 0. Try another equation."; }
        so_far = step(so_far[0], so_far[1], sign, parse_int(number));
        sign = c;
        number = "";
    }
    let value = round((so_far[0] + so_far[1]) * 1e6) / 1e6;
    if value != parse_int(sides[1]) { `${sides[0]} is ${if value == round(value) { value.to_int() } else { value }}, not ${sides[1]}. Type a true equation.` }
}

fn help() { "Find the equation, such as 48-32=16, from Wordle's tiles. * and / come before + and -, and every guess must be true." }
