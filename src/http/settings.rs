//! Routes for settings.

use axum::{Extension, extract::State, http::StatusCode};
use hindsight_app::{
    App,
    coach::jobs::Job,
    features::{preferences::SettingsChange, stockfish::unpacked_stockfish},
    ground::{
        engines::EngineDescription,
        settings::{EngineChoice, Settings},
    },
};
use utoipa_axum::routes;

use super::{
    Routes,
    reply::{Json, Reply, call},
    visitor::{Owner, Visitor},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_settings, change_settings))
        .routes(routes!(try_engine))
        .routes(routes!(warm_up))
        .routes(routes!(fetch_stockfish))
        .routes(routes!(find_download))
}

/// The settings
#[utoipa::path(get, path = "/api/settings", responses((status = OK, body = Settings)))]
async fn get_settings(State(app): State<App>) -> Reply<Settings> {
    call(move || app.settings()).await
}

/// Replace sections of the settings, all or none
#[utoipa::path(patch, path = "/api/settings", responses((status = OK, body = Settings)))]
async fn change_settings(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Json(change): Json<SettingsChange>,
) -> Reply<Settings> {
    if change.names_commands_or_files(&get_settings(State(app.clone())).await?.0) {
        visitor.must_be_owner()?;
    }
    call(move || app.change_settings(change)).await
}

/// Have engines ready, because mining is about to be asked for
#[utoipa::path(post, path = "/api/engine/warm-up", responses((status = NO_CONTENT)))]
async fn warm_up(State(app): State<App>) -> StatusCode {
    app.warm_up();
    StatusCode::NO_CONTENT
}

/// Start an engine, to learn its name and options
#[utoipa::path(post, path = "/api/engine/try", responses((status = OK, body = EngineDescription)))]
async fn try_engine(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Json(choice): Json<EngineChoice>,
) -> Reply<EngineDescription> {
    if choice.is_a_command() {
        visitor.must_be_owner()?;
    }
    call(move || app.try_engine(&choice)).await
}

/// Download the official Stockfish, and make it the engine
#[utoipa::path(post, path = "/api/engine/fetch", responses((status = OK, body = Job)))]
async fn fetch_stockfish(_: Owner, State(app): State<App>) -> Reply<Job> {
    call(move || app.job(app.fetch_stockfish()?.id)).await
}

/// The path of a Stockfish that has been unpacked in Downloads or on the Desktop
#[utoipa::path(get, path = "/api/engine/unpacked", responses((status = OK, body = Option<String>)))]
async fn find_download(_: Owner) -> Reply<Option<String>> {
    call(|| Ok(unpacked_stockfish().map(|path| path.to_string_lossy().into_owned()))).await
}
