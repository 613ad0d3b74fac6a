//! The server can start programs and read files, so no other web page may drive it.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::reply::Problem;

const PROTECTIONS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub async fn check(request: Request, next: Next) -> Response {
    let only_shows_the_page = request.method() == Method::GET && !request.uri().path().starts_with("/api/");
    let mut response = match objection(request.headers(), only_shows_the_page) {
        Some(objection) => Problem::new(StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    for (name, value) in PROTECTIONS {
        headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn objection(headers: &HeaderMap, only_shows_the_page: bool) -> Option<&'static str> {
    let value = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    // Any other name may be a stranger's domain that has been pointed at this computer.
    let Some(host) = value("host").filter(|host| is_loopback(host)) else {
        return Some("Hindsight answers only at 127.0.0.1 and localhost.");
    };
    let has_other_origin = value("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // Browsers send no Origin for an image or a link, but they do say where it came from.
    let is_from_elsewhere =
        value("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    (has_other_origin || (is_from_elsewhere && !only_shows_the_page))
        .then_some("Hindsight answers only its own page.")
}

/// On any port, so that a forwarded one works.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
}
