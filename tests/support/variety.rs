//! How generated levels are compared.

use std::collections::HashSet;

use super::reference::{CoinRules, Rules, Verdict};

/// The presses that the coin nearer to an exit would need alone.
pub fn count_solo_steps(board: &[String]) -> u32 {
    // Two coins on one cell move as one coin would, and fall when it would.
    let mut states = HashSet::from(CoinRules::start(board).map(|coin| [coin; 2]));
    let mut steps = 0;
    while states.iter().all(|&state| CoinRules::get_verdict(board, state) != Verdict::Fell) {
        let list_successors =
            |&state| ['U', 'D', 'L', 'R'].map(|letter| CoinRules::step(board, state, letter));
        (states, steps) = (states.iter().flat_map(list_successors).collect(), steps + 1);
    }
    steps
}

/// The first, in alphabetical order, of the solution's eight rotations and reflections.
pub fn normalize_solution(moves: &str) -> String {
    let symmetries = ["UDLR", "UDRL", "DULR", "DURL", "LRUD", "LRDU", "RLUD", "RLDU"];
    let transform = |letters: &str| {
        let indices = moves.chars().map(|letter| "UDLR".find(letter).expect("a move's letter"));
        indices.map(|index| char::from(letters.as_bytes()[index])).collect()
    };
    symmetries.map(transform).into_iter().min().expect("there are symmetries")
}
