//! `gridstep solve`: the service's answers, with no server.

use std::error::Error;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::error::print_error;
use super::puzzle_name::PuzzleName;
use crate::api::operation::{Context, Operation};
use crate::api::operations::solve::{Solve, SolveResponse};
use crate::api::problem::Problem;
use crate::api::{BodyParser, PuzzleApi, read_utf8};
use crate::http::settings::{DEFAULT_MAX_BODY_BYTES, DEFAULT_MAX_CELLS, Settings};
use crate::{BoxDelivery, Cancel, Search, TwoCoins};

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
const STANDARD_INPUT: &str = "-";
/// Enough for the judge's largest file, which is then read in one call.
const INITIAL_BUFFER_BYTES: usize = 256 * 1024;

#[derive(clap::Args)]
pub struct SolveArguments {
    /// Which puzzle the files hold
    puzzle: PuzzleName,

    /// A grid's text, or a solve's JSON; - is standard input
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT)]
    files: Vec<PathBuf>,

    /// Look no further than this; by default the box has no limit and the coins have 10
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=i64::from(Search::UNLIMITED)))]
    max_steps: Option<u32>,

    /// Add one shortest solution after the number
    #[arg(long)]
    include_moves: bool,

    /// Add how many shortest solutions there are, last on the line
    #[arg(long)]
    include_solution_count: bool,

    /// Print the API's response in place of the number
    #[arg(long)]
    json: bool,
}

impl SolveArguments {
    pub fn run(&self, settings: &Settings) -> Result<ExitCode, Box<dyn Error>> {
        let (mut status, mut output) = (ExitCode::SUCCESS, io::stdout().lock());
        for file in &self.files {
            match self
                .solve_file(file, settings)
                .map(|response| self.print_response(file, &response, &mut output))
            {
                Ok(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => break,
                Ok(printed) => printed?,
                Err(error) if file == STANDARD_INPUT => status = print_error(&error),
                Err(error) => {
                    status = print_error(&format_args!("{}: {error}", sanitize_file_name(file)));
                }
            }
        }
        Ok(status)
    }

    fn solve_file(
        &self,
        file: &Path,
        settings: &Settings,
    ) -> Result<SolveResponse, Box<dyn Error>> {
        let max_bytes = settings.max_body_bytes.unwrap_or(DEFAULT_MAX_BODY_BYTES);
        let text = if file == STANDARD_INPUT {
            if io::stdin().is_terminal() {
                writeln!(io::stderr(), "Type the grid, then {END_OF_INPUT} on an empty line.")?;
            }
            read_utf8(io::stdin(), INITIAL_BUFFER_BYTES, max_bytes)?
        } else {
            read_utf8(File::open(file)?, INITIAL_BUFFER_BYTES, max_bytes)?
        };
        let mut text = text.ok_or_else(|| format!("a file may have at most {max_bytes} bytes"))?;
        // Unlike a body, a file without a line break has not lost any in transit.
        text.push(b'\n');
        let max_cells = settings.max_cells.unwrap_or(DEFAULT_MAX_CELLS);
        let cancel = Cancel::default();
        let context = Context { max_cells, ..Context::new(&cancel) };
        let response = match self.puzzle {
            PuzzleName::BoxDelivery => self.solve_text::<BoxDelivery>(text, &context),
            PuzzleName::TwoCoins => self.solve_text::<TwoCoins>(text, &context),
        };
        Ok(response.map_err(|problem| problem.detail)?)
    }

    fn solve_text<P: PuzzleApi>(
        &self,
        text: Vec<u8>,
        context: &Context,
    ) -> Result<SolveResponse, Problem> {
        let mut request = BodyParser::default().parse_solve::<P>(text)?;
        // Flags override the JSON's fields.
        request.max_steps = self.max_steps.or(request.max_steps);
        request.include_moves = self.include_moves.then_some(true).or(request.include_moves);
        request.include_solution_count =
            self.include_solution_count.then_some(true).or(request.include_solution_count);
        Solve::run(request, context)
    }

    fn print_response(
        &self,
        file: &Path,
        response: &SolveResponse,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let file = (self.files.len() > 1).then_some(file);
        if self.json {
            let file = file.map(|file| file.display().to_string());
            serde_json::to_writer(&mut *output, &JsonLine { file, response })?;
        } else {
            file.iter().try_for_each(|file| write!(output, "{}: ", sanitize_file_name(file)))?;
            write!(output, "{}", response.judge_output)?;
            response.moves.iter().try_for_each(|moves| write!(output, " {moves}"))?;
            response.solution_count.iter().try_for_each(|count| write!(output, " {count}"))?;
        }
        writeln!(output)
    }
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten)]
    response: &'a SolveResponse,
}

/// A name must not break its line, or send escape sequences to a terminal.
fn sanitize_file_name(file: &Path) -> String {
    file.display().to_string().replace(char::is_control, "?")
}
