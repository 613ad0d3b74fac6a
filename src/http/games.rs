//! Routes for the library.

use axum::{extract::State, http::header, response::IntoResponse};
use hindsight_app::{
    App, CollectionId,
    games::{Collection, GameList, GameSearch},
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{
    Routes,
    reply::{Query, Reply, call},
    stream,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_games)).routes(routes!(list_collections)).routes(routes!(export_games))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Export {
    /// Else the whole library.
    collection: Option<CollectionId>,
}

/// Search the library
#[utoipa::path(get, path = "/api/games", params(GameSearch), responses((status = OK, body = GameList)))]
async fn list_games(State(app): State<App>, Query(search): Query<GameSearch>) -> Reply<GameList> {
    call(move || app.games(search)).await
}

/// List the collections
#[utoipa::path(get, path = "/api/collections", responses((status = OK, body = Vec<Collection>)))]
async fn list_collections(State(app): State<App>) -> Reply<Vec<Collection>> {
    call(move || app.collections()).await
}

/// Download games as PGN
#[utoipa::path(
    get,
    path = "/api/export/games",
    params(Export),
    responses((status = OK, body = String, content_type = "application/x-chess-pgn"))
)]
async fn export_games(State(app): State<App>, Query(export): Query<Export>) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"hindsight-games.pgn\""),
    ];
    (headers, stream::body(move |out| app.export_games(export.collection, out)))
}
