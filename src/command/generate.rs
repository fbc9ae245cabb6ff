//! `gridstep generate`: the service's levels, with no server.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::RangedI64ValueParser;

use super::puzzle_name::PuzzleName;
use crate::api::integer::FieldRange;
use crate::api::operations::generate::{
    COLUMNS, GenerateResponse, ROWS, SEED, STEPS, resolve_seed,
};
use crate::{BoxDelivery, Cancel, LevelSpec, Puzzle, TwoCoins};

/// The arguments that `generate` and `pack` share.
#[derive(clap::Args)]
pub struct LevelArguments {
    /// The puzzle to generate for
    pub puzzle: PuzzleName,

    /// A level's height, up to 64
    #[arg(long, value_parser = build_range_parser(ROWS))]
    pub rows: u32,

    /// A level's width, up to 64
    #[arg(long, value_parser = build_range_parser(COLUMNS))]
    pub columns: u32,

    /// The same seed gives the same output; by default, one is drawn
    #[arg(long, value_parser = build_range_parser(SEED))]
    pub seed: Option<u32>,
}

#[derive(clap::Args)]
pub struct GenerateArguments {
    #[command(flatten)]
    level: LevelArguments,

    /// The fewest moves that the level must need; by default, the most that the search reaches
    #[arg(long, value_parser = build_range_parser(STEPS))]
    steps: Option<u32>,

    /// Print the API's response, which also has the solution and the seed
    #[arg(long)]
    json: bool,
}

impl GenerateArguments {
    pub fn run(&self) -> Result<ExitCode, Box<dyn Error>> {
        ignore_broken_pipe(match self.level.puzzle {
            PuzzleName::BoxDelivery => self.print_level::<BoxDelivery>(),
            PuzzleName::TwoCoins => self.print_level::<TwoCoins>(),
        })
    }

    fn print_level<P: Puzzle>(&self) -> Result<(), Box<dyn Error>> {
        let LevelArguments { rows, columns, seed, .. } = self.level;
        let spec = LevelSpec { rows, columns, steps: self.steps, seed: resolve_seed(seed) };
        let level =
            GenerateResponse::new(crate::generate::<P>(spec, &Cancel::default())?, spec.seed);
        let text = if self.json {
            serde_json::to_string(&level)?
        } else {
            format!("{rows} {columns}\n{}", level.grid.join("\n"))
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

pub fn build_range_parser(range: FieldRange) -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(range.min)..=i64::from(range.max))
}

/// A reader that stops early, such as `head`, is not an error.
pub fn ignore_broken_pipe(result: Result<(), Box<dyn Error>>) -> Result<ExitCode, Box<dyn Error>> {
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_broken_pipe) => Err(error),
        _ => Ok(ExitCode::SUCCESS),
    }
}
