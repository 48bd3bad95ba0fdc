//! Holds each method of scanning to a plain count.

use std::collections::HashSet;

use super::{
    Breadth, Cost, Frame, IMPOSSIBLE, Partition, Penalty, Position, Searcher, Transpositions,
};
use crate::platform::Watch;
use crate::solver::Space;
use crate::solver::budget::Budget;
use crate::solver::space::lanes::{Code, available_levels, with_code};
use crate::solver::tests::{Game, Shape, mastermind, seeded};

fn assert_bounds_agree<C: Code>(game: &Game) {
    let budget = &Budget::unlimited(&Watch::default());
    let frame = Frame::<C>::whole(&game.problem()).stored(budget);
    let position = Position::start(&frame, None);
    let plain_bound = |column: u32| {
        let mut seen = HashSet::new();
        let guesses =
            |row| match seen.insert(frame.space.outcome(frame.word(column), frame.word(row))) {
                _ if row == column => frame.weight(row),
                true => 2 * frame.weight(row),
                false => 3 * frame.weight(row),
            };
        position.rows.iter().copied().map(guesses).sum::<Cost>()
    };
    let table = Transpositions::new(0);
    let searcher = Searcher::new(Penalty::FORBIDDEN, Breadth::Full, budget, &table);
    let bounds: Vec<_> = (0..frame.columns() as u32).map(plain_bound).collect();
    for ceiling in [bounds[0], IMPOSSIBLE] {
        let moves = searcher.moves_below(&position, ceiling).unwrap().0;
        let found = moves.iter().map(|played| played.bound);
        assert!(found.eq(bounds.iter().copied().filter(|&bound| bound < ceiling)));
    }
}

#[test]
fn group_sizes_give_the_plain_bound_on_every_instruction_set() {
    for ((pegs, colours), level) in [(3, 5), (5, 4)].into_iter().flat_map(|size| {
        available_levels()
            .into_iter()
            .map(move |level| (size, level))
    }) {
        let game = mastermind(pegs, colours).on_level(level);
        let (frame, table) = (Frame::<u8>::whole(&game.problem()), Transpositions::new(0));
        let (position, budget) = (
            Position::start(&frame, None),
            Budget::unlimited(&Watch::default()),
        );
        let searcher = Searcher::new(Penalty::FORBIDDEN, Breadth::Full, &budget, &table);
        let (moves, most_groups) = searcher.moves_below(&position, IMPOSSIBLE).unwrap();
        assert_eq!(moves.len(), frame.columns());
        let mut most = 0;
        for played in moves {
            let partition = Partition::new(&position, played);
            let bounds = partition
                .children(&position)
                .map(|(_, child)| child.counting_bound(Penalty::FORBIDDEN));
            assert_eq!(played.bound, position.weight + bounds.sum::<Cost>());
            most = most.max(partition.children(&position).count());
        }
        assert_eq!(most_groups, most);
    }
}

#[test]
fn every_method_gives_the_plain_bound_on_every_instruction_set() {
    let sizes = [
        (70, 5, 1),
        (240, 7, 1),
        (70, 12, 1),
        (350, 5, 1),
        (99, 6, 60_000),
        (620, 5, 900),
    ];
    for (words, length, heaviest) in sizes {
        let shape = Shape {
            words,
            length,
            alphabet: 15,
            heaviest,
        };
        for level in available_levels() {
            let space = Space::wordle(shape.draw(&mut seeded(0))).on_level(level);
            with_code!(space, C => assert_bounds_agree::<C>(&Game::new(space)));
        }
    }
}
