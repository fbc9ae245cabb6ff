//! Every path, as a literal line.

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use super::handlers::{self, run_operation, solve};
use super::pages;
use super::state::AppState;
use crate::api::operations::batch::Batch;
use crate::api::operations::generate::Generate;
use crate::api::operations::grade::Grade;
use crate::api::operations::pack::Pack;
use crate::api::operations::positions::Positions;
use crate::api::operations::reachable::Reachable;
use crate::api::operations::replay::Replay;
use crate::{BoxDelivery, TwoCoins};

pub fn build_router() -> Router<Arc<AppState>> {
    Router::new()
        .route("/box-delivery", post(solve::<BoxDelivery>))
        .route("/box-delivery/replay", post(run_operation::<Replay, BoxDelivery>))
        .route("/box-delivery/batch", post(run_operation::<Batch, BoxDelivery>))
        .route("/box-delivery/generate", post(run_operation::<Generate, BoxDelivery>))
        .route("/box-delivery/pack", post(run_operation::<Pack, BoxDelivery>))
        .route("/box-delivery/grade", post(run_operation::<Grade, BoxDelivery>))
        .route("/box-delivery/positions", post(run_operation::<Positions, BoxDelivery>))
        .route("/box-delivery/reachable", post(run_operation::<Reachable, BoxDelivery>))
        .route("/two-coins", post(solve::<TwoCoins>))
        .route("/two-coins/replay", post(run_operation::<Replay, TwoCoins>))
        .route("/two-coins/batch", post(run_operation::<Batch, TwoCoins>))
        .route("/two-coins/generate", post(run_operation::<Generate, TwoCoins>))
        .route("/two-coins/pack", post(run_operation::<Pack, TwoCoins>))
        .route("/two-coins/grade", post(run_operation::<Grade, TwoCoins>))
        .route("/two-coins/positions", post(run_operation::<Positions, TwoCoins>))
        .route("/two-coins/reachable", post(run_operation::<Reachable, TwoCoins>))
        .route("/healthz", get(handlers::get_health))
        .route("/metrics", get(handlers::get_metrics))
        .route("/openapi.yaml", get(handlers::get_openapi_yaml))
        .route("/openapi.json", get(handlers::get_openapi_json))
        .route("/", get(pages::get_playground_index))
        .route("/playground/{file}", get(pages::get_playground_file))
        .route("/docs", get(pages::redirect_to_docs))
        .route("/docs/", get(pages::get_docs_index))
        .route("/docs/{file}", get(pages::get_docs_file))
        .method_not_allowed_fallback(handlers::reject_method)
        .fallback(handlers::reject_path)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use crate::api::openapi::DOCUMENT;

    /// The handlers of these routes serve pages and documents, which are not part of the API.
    const UNDOCUMENTED_HANDLERS: [&str; 3] = ["pages::", "get_metrics", "get_openapi_"];

    /// axum cannot list a router's routes, so they are read from this file's source.
    #[test]
    fn the_routes_and_the_openapi_document_have_the_same_operations() {
        let (source, _) = include_str!("routes.rs").split_once("#[cfg(test)]").unwrap();
        let routed: BTreeSet<_> = (source.split(".route(").skip(1))
            .filter(|route| !UNDOCUMENTED_HANDLERS.iter().any(|handler| route.contains(handler)))
            .map(|route| {
                let mut tokens =
                    route.split(['"', ',', '(', ' ', '\n']).filter(|token| !token.is_empty());
                (tokens.next().unwrap(), tokens.next().unwrap())
            })
            .collect();
        let document: Value = serde_json::from_str(&DOCUMENT.json).unwrap();
        let documented: BTreeSet<_> = (document["paths"].as_object().unwrap().iter())
            .flat_map(|(path, methods)| {
                methods.as_object().unwrap().keys().map(|method| (path.as_str(), method.as_str()))
            })
            .collect();
        assert_eq!(routed, documented);
    }
}
