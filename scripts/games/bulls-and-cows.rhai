// Bulls and Cows, on the 5,040 codes of four different digits.

fn info() { #{ counts: ["bull", "cow"] } }

fn words(options) {
    let length = options.length ?? 4;
    if length > 7 { throw "There are millions of codes of more than 7 digits, too many to list. Choose a shorter length."; }
    let codes = [""];
    for place in 0..length {
        let longer = [];
        for code in codes {
            for digit in "0123456789" { if digit !in code { longer.push(code + digit); } }
        }
        codes = longer;
    }
    codes
}

fn tally(green, yellow, grey) { [green, yellow] }

fn help() {
    "Break a code of four different digits. A bull is a digit in the right place, "
    + "and a cow is one that belongs elsewhere. When assisting, type the two counts: `1 2`."
}
