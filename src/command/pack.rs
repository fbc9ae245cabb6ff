//! `gridstep pack`: the service's packs, on every core and with no timeout.

use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::{Arc, mpsc};

use indicatif::{ProgressBar, ProgressFinish};

use super::generate::{LevelArguments, build_range_parser, ignore_broken_pipe};
use super::puzzle_name::PuzzleName;
use crate::api::operations::generate::{GenerateResponse, STEPS, resolve_seed};
use crate::generate::pack::{LevelSpecs, stream_pack};
use crate::generate::{FinishedSearch, search_level};
use crate::{BoxDelivery, Cancel, GenerateError, PackLevel, PackSpec, Puzzle, TwoCoins};

const MAX_COUNT: i64 = 1_000_000;
/// Enough that one slow search leaves the other threads with work.
const PENDING_SEARCHES_PER_THREAD: usize = 8;

#[derive(clap::Args)]
pub struct PackArguments {
    #[command(flatten)]
    level: LevelArguments,

    /// The length of the shortest levels
    #[arg(long, value_parser = build_range_parser(STEPS))]
    min_steps: u32,

    /// The length of the longest levels
    #[arg(long, value_parser = build_range_parser(STEPS))]
    max_steps: u32,

    /// The number of levels, up to a million
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
}

impl PackArguments {
    pub fn run(&self) -> Result<ExitCode, Box<dyn Error>> {
        let &Self { min_steps, max_steps, count, .. } = self;
        let LevelArguments { puzzle, rows, columns, seed } = self.level;
        let spec =
            PackSpec { rows, columns, min_steps, max_steps, count, seed: resolve_seed(seed) };
        ignore_broken_pipe(match puzzle {
            PuzzleName::BoxDelivery => print_pack::<BoxDelivery>(spec),
            PuzzleName::TwoCoins => print_pack::<TwoCoins>(spec),
        })
    }
}

fn print_pack<P: Puzzle + Send + 'static>(spec: PackSpec) -> Result<(), Box<dyn Error>> {
    // The bar is drawn on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(spec.count.into()).with_finish(ProgressFinish::AndClear);
    let is_terminal = io::stdout().is_terminal();
    stream_pack(spec, search_in_parallel::<P>, |PackLevel { level, seed }| {
        let line = serde_json::to_string(&GenerateResponse::new(level, seed))?;
        let print_line = || writeln!(io::stdout(), "{line}");
        if is_terminal { progress.suspend(print_line) } else { print_line() }?;
        progress.inc(1);
        Ok(())
    })
}

/// Works ahead on rayon's threads, and yields the results in the order of `specs`.
fn search_in_parallel<P: Puzzle + Send + 'static>(
    specs: LevelSpecs,
) -> impl Iterator<Item = Result<FinishedSearch<P>, GenerateError>> {
    let owner = Arc::new(());
    let mut receivers = specs.map(move |spec| {
        let ((sender, receiver), owner) = (mpsc::sync_channel(1), Arc::downgrade(&owner));
        rayon::spawn_fifo(move || {
            // Once the iterator is dropped, a search that has not started is skipped.
            if owner.strong_count() > 0 {
                _ = sender.send(search_level(spec, &Cancel::default()));
            }
        });
        receiver
    });
    let max_pending = PENDING_SEARCHES_PER_THREAD * rayon::current_num_threads();
    let mut pending = VecDeque::new();
    std::iter::from_fn(move || {
        pending.extend(receivers.by_ref().take(max_pending - pending.len()));
        pending.pop_front()?.recv().ok()
    })
}
