//! The server can start programs and read files, so no other web page may drive it, and no other device without the
//! token.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use subtle::ConstantTimeEq;

use super::{reply::Problem, visitor::Visitor};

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
const NO_TOKEN: &str = "To come in, scan the code or open the link that “hindsight serve --listen” shows.";

/// None while no other device may come in.
pub type GuestToken = Option<Arc<str>>;

pub async fn check(
    State(token): State<GuestToken>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match admit(&request, peer.ip(), token.as_deref()) {
        Ok(visitor) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(instead) => *instead,
    };
    let headers = response.headers_mut();
    for (name, value) in PROTECTIONS {
        headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Who it is, or the answer that they get instead.
fn admit(request: &Request, peer: IpAddr, token: Option<&str>) -> Result<Visitor, Box<Response>> {
    let refuse = |status, why: &str| Err(Box::new(Problem::new(status, why).into_response()));
    let only_shows_the_page = request.method() == Method::GET && !request.uri().path().starts_with("/api/");
    let (headers, host) = (request.headers(), value(request.headers(), "host").unwrap_or_default());
    if is_from_another_page(headers, host, only_shows_the_page) {
        return refuse(StatusCode::FORBIDDEN, "Hindsight answers only its own page.");
    }
    // Any other name may be a stranger's domain that has been pointed at this computer.
    if peer.is_loopback() && is_loopback(host) {
        return Ok(Visitor::Owner);
    }
    let Some(token) = token else {
        return refuse(StatusCode::FORBIDDEN, "Hindsight answers only at 127.0.0.1 and localhost.");
    };
    let is_token = |given: &str| bool::from(given.as_bytes().ct_eq(token.as_bytes()));
    // Cookies ignore ports, and two servers on one computer must not take each other's.
    let cookie = format!("hindsight-{}=", port_of(host).unwrap_or(80));
    let mut in_link = request.uri().query().unwrap_or_default().split('&');
    if only_shows_the_page && in_link.any(|pair| pair.strip_prefix("token=").is_some_and(is_token)) {
        // The redirect takes the token out of the address bar and the history.
        let kept = format!("{cookie}{token}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax");
        return Err(Box::new(([(header::SET_COOKIE, kept)], Redirect::to("/")).into_response()));
    }
    let cookies = value(headers, "cookie").unwrap_or_default().split(';');
    let bearer = value(headers, "authorization").and_then(|value| value.strip_prefix("Bearer "));
    if cookies.filter_map(|pair| pair.trim().strip_prefix(&cookie)).chain(bearer).any(is_token) {
        Ok(Visitor::Guest)
    } else if only_shows_the_page {
        Err(Box::new((StatusCode::UNAUTHORIZED, NO_TOKEN).into_response()))
    } else {
        refuse(StatusCode::UNAUTHORIZED, NO_TOKEN)
    }
}

fn value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn is_from_another_page(headers: &HeaderMap, host: &str, only_shows_the_page: bool) -> bool {
    let has_other_origin =
        value(headers, "origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // Browsers send no Origin for an image or a link, but they do say where it came from.
    let is_from_elsewhere =
        value(headers, "sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    has_other_origin || (is_from_elsewhere && !only_shows_the_page)
}

fn port_of(host: &str) -> Option<u16> {
    host.rsplit_once(':')?.1.parse().ok()
}

/// On any port, so that a forwarded one works.
fn is_loopback(host: &str) -> bool {
    let name = port_of(host).and(host.rsplit_once(':')).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;

    #[test]
    fn another_device_does_not_become_the_owner_by_saying_localhost() {
        let request = |token: &str| {
            let request = Request::get("/api/today").header("host", "localhost:5000");
            request.header("authorization", format!("Bearer {token}")).body(Body::empty()).unwrap()
        };
        let [here, there] = [[127, 0, 0, 1], [192, 0, 2, 7]].map(IpAddr::from);
        assert_eq!(admit(&request(""), here, Some("right")).ok(), Some(Visitor::Owner));
        assert_eq!(admit(&request("right"), there, Some("right")).ok(), Some(Visitor::Guest));
        assert_eq!(admit(&request("wrong"), there, Some("right")).ok(), None);
        assert_eq!(admit(&request(""), there, None).ok(), None);
    }
}
