//! Routes for the program itself: stopping it, and starting it with the computer.

use std::{sync::mpsc::Sender, time::Duration};

use axum::{Extension, extract::State, http::StatusCode};
use hindsight_app::App;
use utoipa_axum::routes;

use super::{
    Routes,
    reply::{Json, Reply, call},
    visitor::Owner,
};

/// It does what Ctrl-C does.
#[derive(Clone)]
pub struct Interrupt(pub Sender<()>);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(quit)).routes(routes!(get_autostart, set_autostart))
}

/// Stop Hindsight; its jobs go on at the next start
#[utoipa::path(post, path = "/api/quit", responses((status = NO_CONTENT)))]
pub(super) async fn quit(_: Owner, Extension(Interrupt(interrupt)): Extension<Interrupt>) -> StatusCode {
    const TIME_TO_ANSWER: Duration = Duration::from_millis(100);
    tokio::spawn(async move {
        tokio::time::sleep(TIME_TO_ANSWER).await;
        interrupt.send(())
    });
    StatusCode::NO_CONTENT
}

/// Whether Hindsight starts with the computer
#[utoipa::path(get, path = "/api/autostart", responses((status = OK, body = bool, content_type = "application/json")))]
async fn get_autostart(_: Owner, State(app): State<App>) -> Reply<bool> {
    call(move || app.starts_with_computer()).await
}

/// Have Hindsight start with the computer, or not
#[utoipa::path(
    put,
    path = "/api/autostart",
    request_body(content = bool, content_type = "application/json"),
    responses((status = OK, body = bool, content_type = "application/json"))
)]
async fn set_autostart(_: Owner, State(app): State<App>, Json(is_wanted): Json<bool>) -> Reply<bool> {
    call(move || app.set_start_with_computer(is_wanted).and_then(|()| app.starts_with_computer())).await
}
