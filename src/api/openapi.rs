//! The OpenAPI document. The real operations produce its example responses, so those stay current.

use std::sync::LazyLock;

use http::StatusCode;
use serde_json::{Value, json};
use utoipa::openapi::path::{HttpMethod, OperationBuilder};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{
    Content, ContentBuilder, HeaderBuilder, InfoBuilder, Object, OpenApi, OpenApiBuilder, Ref,
    RefOr, Required, ResponseBuilder, Schema, Server, Type,
};
use utoipa::{PartialSchema, ToSchema};

use super::operation::{Context, Description, FieldRange, MAX_INTEGER, Operation};
use super::operations::batch::Batch;
use super::operations::generate::Generate;
use super::operations::grade::Grade;
use super::operations::health::Health;
use super::operations::pack::Pack;
use super::operations::positions::Positions;
use super::operations::reachable::Reachable;
use super::operations::replay::Replay;
use super::operations::solve::Solve;
use super::problem::{self, Code, Problem};
use super::puzzles::PuzzleApi;
use crate::grid::{GridError, GridErrorKind, Legend, MAX_SIDE};
use crate::{BoxDelivery, Cancel, GenerateError, Solution, TwoCoins};

const JSON: &str = "application/json";

/// The fields whose range is the same in every schema.
#[expect(clippy::cast_possible_truncation, reason = "MAX_SIDE is small")]
const COMMON_RANGES: [FieldRange; 3] = [
    FieldRange { name: "grid", min: 1, max: MAX_SIDE as u32 },
    FieldRange { name: "max_steps", min: 0, max: MAX_INTEGER },
    FieldRange { name: "solution_count", min: 1, max: Solution::MAX_COUNT },
];

/// Built on first use, since generating its example levels would be most of the start-up time.
pub static DOCUMENT: LazyLock<Document> = LazyLock::new(|| {
    serialize_as_version_3_0(&build_document()).expect("the document is plain data")
});

pub struct Document {
    pub yaml: String,
    pub json: String,
}

fn build_document() -> OpenApi {
    let info = InfoBuilder::new()
        .title("gridstep")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(include_str!("openapi.md")));
    let mut document = OpenApiBuilder::new()
        .info(info)
        .servers(Some([Server::new("http://localhost:8080")]))
        .security(Some([]))
        .build();
    add_puzzle::<BoxDelivery>(&mut document);
    add_puzzle::<TwoCoins>(&mut document);
    add_health_check(&mut document);
    add_error_responses(&mut document);
    document
}

fn add_puzzle<P: PuzzleApi>(document: &mut OpenApi) {
    add_tag(document, P::LEGEND.title, P::RULES);
    add_operation::<Solve, P>(document);
    add_operation::<Batch, P>(document);
    add_operation::<Generate, P>(document);
    add_operation::<Pack, P>(document);
    add_operation::<Grade, P>(document);
    add_operation::<Replay, P>(document);
    add_operation::<Positions, P>(document);
    add_operation::<Reachable, P>(document);
}

fn add_operation<O: Operation, P: PuzzleApi>(document: &mut OpenApi) {
    let Legend { name: puzzle_name, title, .. } = P::LEGEND;
    let Description { name, summary, details, example_request, field_ranges, unprocessable_code } =
        O::describe::<P>();
    let request_name = format!("{name}Request");
    add_schema(document, &request_name, O::Request::<P>::schema(), field_ranges);
    add_response_schemas::<O::Response>(document);

    let example_text = example_request.to_string();
    let request = serde_json::from_str(&example_text).expect("the example is well formed");
    let response = O::run::<P>(request, &Context::new(&Cancel::default()));
    let example_response = json!(response.expect("the example is valid"));
    let request_body = RequestBodyBuilder::new()
        .required(Some(Required::True))
        .content(JSON, build_content(&request_name, example_request));
    let mut operation = OperationBuilder::new()
        .tag(*title)
        .operation_id(Some(name.to_lowercase() + &title.replace(' ', "")))
        .summary(Some(summary))
        .description(Some(details))
        .request_body(Some(request_body.build()))
        .response(
            "200",
            build_response("The answer.", JSON, &O::Response::name(), example_response),
        );
    for (Problem { code, .. }, _) in list_example_errors() {
        if code.status() != StatusCode::UNPROCESSABLE_ENTITY || Some(code) == unprocessable_code {
            let reference = Ref::from_response_name(format!("{code:?}"));
            operation = operation.response(code.status().as_str(), reference);
        }
    }
    let path = match name {
        "Solve" => format!("/{puzzle_name}"),
        _ => format!("/{puzzle_name}/{}", name.to_lowercase()),
    };
    document.paths.add_path_operation(path, vec![HttpMethod::Post], operation);
}

fn add_health_check(document: &mut OpenApi) {
    let operation = OperationBuilder::new()
        .tag("Service")
        .operation_id(Some("checkHealth"))
        .summary(Some("Check that the server is up"))
        .response("200", build_response("The server is up.", JSON, "Health", json!(Health::OK)));
    document.paths.add_path_operation("/healthz", vec![HttpMethod::Get], operation);
    add_response_schemas::<Health>(document);
    add_tag(document, "Service", "The server itself.");
}

fn add_error_responses(document: &mut OpenApi) {
    for (example, description) in list_example_errors() {
        let mut response =
            build_response(description, problem::CONTENT_TYPE, "Problem", json!(example));
        if example.code == Code::Overloaded {
            let seconds = HeaderBuilder::new()
                .schema(Some(Object::with_type(Type::Integer)))
                .description(Some("The seconds to wait before trying again."));
            response = response.header("Retry-After", seconds.build());
        }
        let responses = &mut document.components.get_or_insert_default().responses;
        responses.insert(format!("{:?}", example.code), response.into());
    }
}

fn add_response_schemas<T: ToSchema>(document: &mut OpenApi) {
    let mut schemas = vec![(T::name().into(), T::schema())];
    T::schemas(&mut schemas);
    for (name, schema) in schemas {
        add_schema(document, &name, schema, &[]);
    }
}

/// Applies the ranges here, because the derive accepts only literals and not the limits' constants.
fn add_schema(
    document: &mut OpenApi,
    name: &str,
    mut schema: RefOr<Schema>,
    ranges: &[FieldRange],
) {
    if let RefOr::T(Schema::Object(object)) = &mut schema {
        for &FieldRange { name, min, max } in COMMON_RANGES.iter().chain(ranges) {
            match object.properties.get_mut(name) {
                Some(RefOr::T(Schema::Array(array))) => {
                    array.min_items = (min > 0).then_some(min as usize);
                    array.max_items = Some(max as usize);
                }
                Some(RefOr::T(Schema::Object(integer))) => {
                    (integer.minimum, integer.maximum) = (Some(min.into()), Some(max.into()));
                }
                _ => {}
            }
        }
    }
    document.components.get_or_insert_default().schemas.insert(name.into(), schema);
}

/// More generators read 3.0 than 3.1, and how it marks a nullable field is all that differs here.
fn serialize_as_version_3_0(document: &OpenApi) -> Result<Document, Box<dyn std::error::Error>> {
    let mut document = yaml_serde::to_value(document)?;
    document["openapi"] = "3.0.3".into();
    for (_, schema) in document["components"]["schemas"].as_mapping_mut().into_iter().flatten() {
        let required = schema["required"].as_sequence().cloned().unwrap_or_default();
        let fields = schema.get_mut("properties").and_then(|fields| fields.as_mapping_mut());
        let optional_fields =
            fields.into_iter().flatten().filter(|(_, field)| field["type"].is_sequence());
        for (name, field) in optional_fields {
            field["type"] = field["type"][0].clone();
            // Any other `Option` is left out when it is `None`.
            if required.contains(name) {
                field["nullable"] = true.into();
            }
        }
    }
    Ok(Document {
        yaml: yaml_serde::to_string(&document)?,
        json: serde_json::to_string(&document)?,
    })
}

/// An example of each status that an operation can fail with, and when it does.
fn list_example_errors() -> [(Problem, &'static str); 9] {
    let no_level = GenerateError::NoLevelFound {
        target_steps: Some(200),
        nearest_steps: Some(104),
        is_impossible: false,
    };
    [
        (
            Problem::malformed("bad JSON: missing field `grid` at line 1 column 2"),
            "`malformed_request`: bad JSON or gzip; a form; a missing, mistyped or unknown field or query \
             parameter; or a query beside a JSON body.",
        ),
        (
            Problem::new(Code::RequestTimeout, "the body did not arrive within 60000 ms"),
            "`request_timeout`: the body came too slowly.",
        ),
        (
            GridError::from(GridErrorKind::SideTooLong).into(),
            "`too_large`: past a limit, which `detail` states.",
        ),
        (
            Problem::unsupported_encoding(),
            "`unsupported_encoding`: a `Content-Encoding` other than gzip or identity.",
        ),
        (
            GridError::from(GridErrorKind::RowLength { row: 1, length: 3, expected: 4 }).into(),
            "`invalid_grid`: the grid is empty or ragged, or has an invalid character, a header that \
             does not match, or the wrong number of starts, goals or coins. `invalid_moves`: a \
             replay has a token that is not a move.",
        ),
        (
            no_level.into(),
            "`no_level_found`: the search found no level of that size and length, or too few \
             for a pack.",
        ),
        (Problem::internal(), "`internal`: a bug. Other requests are not affected."),
        (
            Problem::new(Code::Overloaded, "the queue is full; try again soon"),
            "`overloaded`: a queue is full, the queue timeout passed, or the server is shutting down.",
        ),
        (
            Problem::new(Code::DeadlineExceeded, "not finished within 10000 ms"),
            "`deadline_exceeded`: the job ran for the whole run timeout. This says nothing about the puzzle.",
        ),
    ]
}

fn add_tag(document: &mut OpenApi, name: &str, description: &str) {
    let tag = TagBuilder::new().name(name).description(Some(description));
    document.tags.get_or_insert_default().push(tag.build());
}

fn build_response(
    description: &str,
    media_type: &str,
    schema: &str,
    example: Value,
) -> ResponseBuilder {
    ResponseBuilder::new()
        .description(description)
        .content(media_type, build_content(schema, example))
}

fn build_content(schema: &str, example: Value) -> Content {
    ContentBuilder::new().schema(Some(Ref::from_schema_name(schema))).example(Some(example)).build()
}
