//! One file for each operation. The doc comments of its request and response types are their
//! OpenAPI descriptions.

pub mod batch;
pub mod generate;
pub mod grade;
pub mod health;
pub mod pack;
pub mod positions;
pub mod reachable;
pub mod replay;
pub mod solve;
