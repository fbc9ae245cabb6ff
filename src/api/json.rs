//! Parsing a request from JSON or from a query, with errors that name the field.

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::{Deserializer, Number, Value};

use super::bounded::Bounded;
use super::problem::Problem;

pub fn parse_json<T: DeserializeOwned>(text: &[u8]) -> Result<T, Problem> {
    let mut json = Deserializer::from_slice(text);
    let result = T::deserialize(Bounded(&mut json));
    result.and_then(|request| json.end().map(|()| request)).map_err(|error| {
        // Tracking the path is slow, so it is done only to explain a failure.
        json = Deserializer::from_slice(text);
        let traced = serde_path_to_error::deserialize::<_, T>(Bounded(&mut json)).err();
        build_problem("JSON", &traced.map_or_default(|traced| traced.path().to_string()), &error)
    })
}

pub fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T, Problem> {
    let infer_type = |text: &str| {
        // Python's HTTP clients write `True`.
        let flag = text.to_ascii_lowercase().parse().ok().map(Value::Bool);
        let number = || text.parse().ok().and_then(Number::from_f64).map(Value::Number);
        flag.or_else(number).unwrap_or_else(|| text.into())
    };
    let fields =
        form_urlencoded::parse(query.as_bytes()).map(|(name, text)| (name, infer_type(&text)));
    serde_path_to_error::deserialize(Bounded(MapDeserializer::new(fields)))
        .map_err(|traced| build_problem("query", &traced.path().to_string(), traced.inner()))
}

fn build_problem(source: &str, path: &str, error: &serde_json::Error) -> Problem {
    // Double quotes would each gain a backslash in the response.
    let cause = error.to_string().replace('"', "'");
    Problem::malformed(match path.trim_end_matches(['.', '?']) {
        "" => format!("bad {source}: {cause}"),
        path => format!("bad {source} in `{path}`: {cause}"),
    })
}
