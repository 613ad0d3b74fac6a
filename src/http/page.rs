//! The built page, embedded in the program.

use axum::{
    http::{Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::reply::Problem;

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/page"]
struct Files;

/// Every address that is neither a route nor a file is one of the page's own views.
pub async fn serve(method: Method, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let is_asset = path.starts_with("assets/");
    let is_view = !is_asset && !path.starts_with("api/");
    let file = Files::get(path).or_else(|| Files::get("index.html").filter(|_| is_view));
    match file.filter(|_| matches!(method, Method::GET | Method::HEAD)) {
        Some(file) => {
            // An asset's name holds a hash of its content.
            let cache = if is_asset { "max-age=31536000, immutable" } else { "no-cache" };
            let headers = [(header::CONTENT_TYPE, file.metadata.mimetype()), (header::CACHE_CONTROL, cache)];
            (headers, file.data.clone()).into_response()
        }
        None => Problem::new(StatusCode::NOT_FOUND, "There is no such route.").into_response(),
    }
}
