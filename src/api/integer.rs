//! Integer fields and their ranges.

use serde::Deserialize;
use serde_json::Number;

use super::problem::Problem;

/// Every integer in the API fits the `int32` of generated clients.
pub const MAX_INTEGER: u32 = i32::MAX.cast_unsigned();

/// Any JSON number, so that one out of range can be told the range of its own field.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Integer(Number);

impl Integer {
    pub fn exceeds(&self, max: u32) -> bool {
        self.0.as_f64().is_some_and(|number| number > max.into())
    }

    /// As in JSON Schema, `10.0` is an integer.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
    pub(super) fn to_u32(&self, min: u32, max: u32) -> Result<u32, String> {
        match self.0.as_f64() {
            Some(number)
                if number.fract() == 0.0 && (min.into()..=max.into()).contains(&number) =>
            {
                Ok(number as u32)
            }
            _ => Err(format!("expected an integer from {min} to {max}, not {}", self.0)),
        }
    }
}

impl From<u32> for Integer {
    fn from(number: u32) -> Self {
        Self(number.into())
    }
}

/// The valid values of an integer field, or the valid lengths of an array field.
#[derive(Clone, Copy)]
pub struct FieldRange {
    pub name: &'static str,
    pub min: u32,
    pub max: u32,
}

impl FieldRange {
    pub fn check(self, value: &Integer) -> Result<u32, Problem> {
        let Self { name, min, max } = self;
        value.to_u32(min, max).map_err(|cause| Problem::malformed(format!("bad `{name}`: {cause}")))
    }
}
