//! Why generating gave no level, or no pack.

use std::fmt;

use super::LevelSpec;
use crate::solution::SearchError;

/// The message says which parameter to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GenerateError {
    /// `rows` or `columns` is 0, or more than [`LevelSpec::MAX_SIDE`].
    BadSize,
    /// A pack's `min_steps` is more than its `max_steps`.
    BadStepRange,
    NoLevelFound {
        target_steps: Option<u32>,
        /// The length of the closest level that the search found, if it found any.
        nearest_steps: Option<u32>,
        /// Counting rules out `target_steps` at this size, so the search was brief.
        is_impossible: bool,
    },
    /// A pack needs `required_count` levels of length `steps` with distinct solutions.
    TooFewLevels {
        steps: u32,
        found_count: u32,
        required_count: u32,
        /// If no level of that length was found, the length of the closest one.
        nearest_steps: Option<u32>,
    },
    Cancelled,
}

impl GenerateError {
    pub(crate) const fn get_nearest_steps(self) -> Option<u32> {
        match self {
            Self::NoLevelFound { nearest_steps, .. } | Self::TooFewLevels { nearest_steps, .. } => {
                nearest_steps
            }
            _ => None,
        }
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::BadSize => {
                write!(formatter, "rows and columns must each be from 1 to {}", LevelSpec::MAX_SIDE)
            }
            Self::BadStepRange => formatter.write_str("min_steps must not be more than max_steps"),
            Self::NoLevelFound {
                target_steps: Some(target_steps),
                nearest_steps: Some(nearest_steps),
                is_impossible,
            } => {
                let verdict = if is_impossible { "exists at this size" } else { "was found" };
                let advice = match (nearest_steps < target_steps, is_impossible) {
                    (true, true) => "fewer steps or a larger grid",
                    (true, false) => "fewer steps, a larger grid or another seed",
                    (false, _) => "more steps",
                };
                write!(
                    formatter,
                    "no level of length {target_steps} {verdict}, and the nearest found had length \
                     {nearest_steps}; ask for {advice}"
                )
            }
            Self::NoLevelFound { .. } => {
                formatter.write_str("no level of any length was found; ask for a larger grid")
            }
            Self::TooFewLevels { steps, found_count, required_count, .. } => write!(
                formatter,
                "levels of length {steps} with distinct solutions ran out: found {found_count} of \
                 {required_count}; ask for a smaller count, other lengths or a larger grid"
            ),
            Self::Cancelled => SearchError::Cancelled.fmt(formatter),
        }
    }
}

impl std::error::Error for GenerateError {}
