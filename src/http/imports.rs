//! Routes for bringing games in.

use axum::{
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
};
use futures_util::StreamExt;
use hindsight_app::{App, Error, jobs::Job, mine::Mining};
use serde::Deserialize;
use tokio::io::AsyncWriteExt;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{
    Routes,
    reply::{Problem, Query, Reply, call, call_for_effect},
};

const LARGEST_UPLOAD_GIB: u64 = 4;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import_file)).routes(routes!(try_samples, remove_samples))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Upload {
    /// The file's name, for messages.
    name: String,
    /// Else one named after the file.
    collection: Option<String>,
}

/// Import a file of up to 4 GiB; it is safely stored when the job is returned
#[utoipa::path(
    post,
    path = "/api/imports",
    params(Upload),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = OK, body = Job))
)]
async fn import_file(
    State(app): State<App>,
    Query(upload): Query<Upload>,
    headers: HeaderMap,
    body: Body,
) -> Reply<Job> {
    let announced = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    check_size(announced.unwrap_or(0))?;

    let stored = app.receive_upload()?;
    let unstored = |cause| Error::io("store the file")(cause);
    let mut file = tokio::fs::File::from_std(stored.reopen().map_err(unstored)?);
    let (mut chunks, mut size) = (body.into_data_stream(), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Error::Invalid("The file did not arrive whole.".into()))?;
        size += chunk.len() as u64;
        check_size(size)?;
        file.write_all(&chunk).await.map_err(unstored)?;
    }
    file.flush().await.map_err(unstored)?;
    call(move || app.job(app.import_upload(stored, &upload.name, upload.collection.as_deref())?.id)).await
}

fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > LARGEST_UPLOAD_GIB << 30 {
        let advice = format!(
            "The page takes files of up to {LARGEST_UPLOAD_GIB} GiB. Use `hindsight import` for this one."
        );
        return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, advice));
    }
    Ok(())
}

/// Import and mine the generated sample games
#[utoipa::path(post, path = "/api/samples", responses((status = OK, body = Mining)))]
async fn try_samples(State(app): State<App>) -> Reply<Mining> {
    call(move || app.try_sample_games()).await
}

/// Remove the sample games and their deck
#[utoipa::path(delete, path = "/api/samples", responses((status = NO_CONTENT)))]
async fn remove_samples(State(app): State<App>) -> Result<StatusCode, Problem> {
    call_for_effect(move || app.remove_sample_games()).await
}
