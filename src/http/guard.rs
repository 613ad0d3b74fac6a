//! The server can start programs and read files, so no other web page or account may drive it, and no other device
//! without the token.

use std::{path::Path, sync::Arc};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use hindsight_app::features::phones::Pairing;
use subtle::ConstantTimeEq;

use super::{
    caller::{Caller, Locality},
    page,
    reply::Problem,
    visitor::Visitor,
};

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
/// They tell nothing about the user, and so are open to every account.
const RANKERS_ROUTES: [&str; 4] = ["/api/best-move", "/api/legal-moves", "/api/apply-move", "/api/status"];

/// A reverse proxy adds one of these.
const PROXY_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];
const NO_TOKEN: &str = "To come in, scan the code that Hindsight shows in Settings, under “Use on my phone”.";
const NO_KEY: &str = "This Hindsight belongs to another account on this computer. If it is yours, start Hindsight \
                      again, which opens it with its key.";

#[derive(Clone)]
pub struct Keys {
    /// It proves a caller on this computer to be the user. None on the listener for phones.
    pub owner: Option<Arc<str>>,
    /// The token of `--listen` and `--address`.
    pub guest: Option<Arc<str>>,
    /// The origin at which a proxy serves Hindsight.
    pub proxy: Option<Arc<str>>,
    /// The data folder, which has the phones' keys.
    pub folder: Arc<Path>,
}

impl Keys {
    fn takes_guests(&self) -> bool {
        self.guest.is_some() || self.owner.is_none()
    }

    fn is_a_guests(&self, given: &str, headers: &HeaderMap) -> bool {
        let agent = value(headers, "user-agent").unwrap_or_default();
        let kind = ["iPhone", "iPad", "Android"].into_iter().find(|kind| agent.contains(kind));
        let is_a_phones = || Pairing::admits(&self.folder, given, kind.unwrap_or("Phone")).unwrap_or(false);
        is_secret(self.guest.as_deref(), given) || (self.takes_guests() && is_a_phones())
    }
}

fn is_secret(secret: Option<&str>, given: &str) -> bool {
    secret.is_some_and(|secret| given.as_bytes().ct_eq(secret.as_bytes()).into())
}

pub async fn check(
    State(keys): State<Keys>,
    ConnectInfo(caller): ConnectInfo<Caller>,
    mut request: Request,
    next: Next,
) -> Response {
    // Asking the system whose a connection is takes time, which another page must not be able to waste.
    let admission = match is_from_another_page(&request, keys.proxy.as_deref()) {
        true => refuse(StatusCode::FORBIDDEN, "Hindsight answers only its own page."),
        false => {
            let locality = caller.locality().await;
            admit(&request, locality, &keys)
        }
    };
    let mut response = match admission {
        Ok(visitor) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(instead) => *instead,
    };
    let headers = response.headers_mut();
    for (name, value) in PROTECTIONS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn refuse(status: StatusCode, why: &str) -> Result<Visitor, Box<Response>> {
    Err(Box::new(Problem::new(status, why).into_response()))
}

fn only_shows_the_page(request: &Request) -> bool {
    request.method() == Method::GET && !request.uri().path().starts_with("/api/")
}

/// Who it is, or the answer that they get instead.
fn admit(request: &Request, locality: Locality, keys: &Keys) -> Result<Visitor, Box<Response>> {
    let only_shows_the_page = only_shows_the_page(request);
    let (headers, host) = (request.headers(), value(request.headers(), "host").unwrap_or_default());
    // Any other name may be a stranger's domain that has been pointed at this computer.
    let is_local = locality != Locality::Elsewhere
        && is_loopback(host)
        && keys.owner.is_some()
        && !PROXY_HEADERS.iter().any(|&name| headers.contains_key(name));
    // A proxy may run under the user's account, and need not say that it is one.
    if is_local && locality == Locality::OwnAccount && keys.proxy.is_none() {
        return Ok(Visitor::Owner);
    }
    for (visitor, name) in [(Visitor::Owner, "key"), (Visitor::Guest, "token")] {
        let is_it = |given: &str| match visitor {
            Visitor::Owner => is_local && is_secret(keys.owner.as_deref(), given),
            Visitor::Guest => keys.is_a_guests(given, headers),
        };
        // Cookies ignore ports, and two servers on one computer must not take each other's.
        let cookie = format!("hindsight-{}=", port_of(host).unwrap_or(80));
        let mut in_link =
            request.uri().query().unwrap_or_default().split('&').filter_map(|pair| pair.split_once('='));
        if let Some((_, secret)) =
            in_link.find(|&(given, value)| only_shows_the_page && given == name && is_it(value))
        {
            // The redirect takes the secret out of the address bar and the history.
            let kept = format!("{cookie}{secret}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax");
            return Err(Box::new(([(header::SET_COOKIE, kept)], Redirect::to("/")).into_response()));
        }
        let cookies = value(headers, "cookie").unwrap_or_default().split(';');
        let bearer = value(headers, "authorization").and_then(|value| value.strip_prefix("Bearer "));
        if cookies.filter_map(|pair| pair.trim().strip_prefix(&cookie)).chain(bearer).any(is_it) {
            return Ok(visitor);
        }
    }
    let why = if is_local { NO_KEY } else { NO_TOKEN };
    if is_local && keys.proxy.is_none() && RANKERS_ROUTES.contains(&request.uri().path()) {
        Ok(Visitor::Guest)
    } else if !is_local && !keys.takes_guests() {
        refuse(StatusCode::FORBIDDEN, "Hindsight answers only at 127.0.0.1 and localhost.")
    } else if only_shows_the_page && page::POCKET_FILES.contains(&request.uri().path()) {
        Ok(Visitor::Guest)
    } else if only_shows_the_page {
        Err(Box::new((StatusCode::UNAUTHORIZED, why).into_response()))
    } else {
        refuse(StatusCode::UNAUTHORIZED, why)
    }
}

fn value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn is_from_another_page(request: &Request, proxy: Option<&str>) -> bool {
    let (headers, host) = (request.headers(), value(request.headers(), "host").unwrap_or_default());
    let has_other_origin = value(headers, "origin")
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(host) && Some(origin) != proxy);
    // Browsers send no Origin for an image or a link, but they do say where it came from.
    let is_from_elsewhere =
        value(headers, "sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    has_other_origin || (is_from_elsewhere && !only_shows_the_page(request))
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

    fn visitor(path: &str, bearer: &str, locality: Locality, guest: Option<&str>) -> Option<Visitor> {
        let request = Request::get(path).header("host", "localhost:5000");
        let request =
            request.header("authorization", format!("Bearer {bearer}")).body(Body::empty()).unwrap();
        let (owner, guest) = (Some("key".into()), guest.map(Into::into));
        admit(&request, locality, &Keys { owner, guest, proxy: None, folder: Path::new("nowhere").into() })
            .ok()
    }

    #[test]
    fn another_device_does_not_become_the_owner_by_saying_localhost() {
        assert_eq!(visitor("/api/today", "token", Locality::Elsewhere, Some("token")), Some(Visitor::Guest));
        for (bearer, guest) in [("wrong", Some("token")), ("key", Some("token")), ("key", None), ("", None)] {
            assert_eq!(visitor("/api/today", bearer, Locality::Elsewhere, guest), None);
            assert_eq!(visitor("/api/status", bearer, Locality::Elsewhere, guest), None);
        }
    }

    #[test]
    fn another_account_has_only_the_move_ranker_unless_it_has_the_key() {
        assert_eq!(visitor("/api/today", "", Locality::OwnAccount, None), Some(Visitor::Owner));
        assert_eq!(visitor("/api/today", "key", Locality::ThisComputer, None), Some(Visitor::Owner));
        assert_eq!(visitor("/api/today", "", Locality::ThisComputer, None), None);
        assert_eq!(visitor("/", "wrong", Locality::ThisComputer, Some("token")), None);
        assert_eq!(visitor("/api/status", "", Locality::ThisComputer, None), Some(Visitor::Guest));
    }
}
