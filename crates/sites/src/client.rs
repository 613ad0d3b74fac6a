//! The manners that both sites ask for.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;
use ureq::{
    Agent, BodyReader, Proxy,
    config::{ConfigBuilder, RedirectAuthHeaders},
    tls::{RootCerts, TlsConfig},
    typestate::AgentScope,
    unversioned::{
        resolver::DefaultResolver,
        transport::{ConnectProxyConnector, Connector, RustlsConnector, SocksConnector, TcpConnector},
    },
};

use crate::{
    Account, Config, Error, Site, Token,
    cancelling::Cancellable,
    queue::{Queue, Turn},
};

/// A month of a very keen player's games is a tenth of this.
const MAX_JSON_BYTES: u64 = 256 << 20;
/// Lichess refuses games to a User-Agent with a crawler's name anywhere in it, and an account's may hold one.
const CRAWLERS: [&str; 10] =
    ["curl", "wget", "okhttp", "axios", "python", "reqwest", "ureq", "bot", "spider", "crawl"];

pub struct Client {
    site: Site,
    base: String,
    agent: Agent,
    contact: Option<String>,
    pause: Duration,
    queue: Queue,
    restraint: Mutex<Option<Restraint>>,
}

/// What is left of the site's last 429.
#[derive(Clone, Copy)]
struct Restraint {
    until: Instant,
    /// How many came in quick succession.
    refusals: u32,
}

#[derive(Default)]
pub struct Request<'a> {
    pub path: String,
    /// Instead of the path, for a file that the site keeps on another host.
    pub url: Option<&'a str>,
    pub account: Option<&'a Account>,
    pub accept: Option<&'static str>,
    pub token: Option<&'a Token>,
    pub etag: Option<&'a str>,
    /// Asks for the rest of a file.
    pub from_byte: Option<u64>,
}

/// No other request goes to the site while this is alive.
pub struct Reply<'a> {
    site: Site,
    pub status: u16,
    pub etag: Option<String>,
    /// Of the body, in bytes.
    pub length: Option<u64>,
    is_web_page: bool,
    body: BufReader<BodyReader<'static>>,
    _turn: Turn<'a>,
}

pub fn agent(base: &str) -> ConfigBuilder<AgentScope> {
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and builds far sooner")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let is_local = ["://127.0.0.1", "://localhost", "://[::1]"].iter().any(|host| base.contains(host));
    // Schools, offices and antivirus programs put a root of their own in the system's store.
    Agent::config_builder()
        .tls_config(
            TlsConfig::builder()
                .root_certs(RootCerts::PlatformVerifier)
                .unversioned_rustls_crypto_provider(provider)
                .build(),
        )
        .proxy(if is_local { None } else { Proxy::try_from_env() })
        .http_status_as_error(false)
}

/// None where something answered, but not as a site does.
pub fn offline_cause(error: ureq::Error) -> Option<String> {
    Some(match error {
        ureq::Error::HostNotFound => "its name cannot be looked up".to_owned(),
        ureq::Error::Timeout(_) => "it does not answer".to_owned(),
        ureq::Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            "the connection was refused".to_owned()
        }
        ureq::Error::Io(error) => error.to_string(),
        ureq::Error::Protocol(_) | ureq::Error::TooManyRedirects | ureq::Error::BodyExceedsLimit(_) => {
            return None;
        }
        other => other.to_string(),
    })
}

impl Client {
    pub fn new(site: Site, base: &str, config: &Config) -> Self {
        let settings = agent(base)
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .timeout_resolve(Some(config.silence / 4))
            .timeout_connect(Some(config.silence / 4))
            .timeout_per_read(Some(config.silence))
            .timeout_per_write(Some(config.silence))
            .build();
        let socket = SocksConnector::default()
            .chain(ConnectProxyConnector::default())
            .chain(TcpConnector::default())
            .chain(Cancellable(()));
        let agent =
            Agent::with_parts(settings, socket.chain(RustlsConnector::default()), DefaultResolver::default());
        Self {
            site,
            base: base.trim_end_matches('/').to_owned(),
            agent,
            contact: config.contact.clone(),
            pause: config.pause,
            queue: Queue::default(),
            restraint: Mutex::default(),
        }
    }

    pub fn pause_left(&self) -> Option<Duration> {
        self.restraint().and_then(|restraint| restraint.until.checked_duration_since(Instant::now()))
    }

    /// During a pause, fails without asking the site.
    pub fn get(&self, request: Request) -> Result<Reply<'_>, Error> {
        let turn = self.queue.wait();
        if self.pause_left().is_some() {
            return Err(Error::TooManyRequests(self.site));
        }
        let refusals = self
            .restraint()
            .filter(|last| last.until.elapsed() < self.pause * 10)
            .map_or(0, |last| last.refusals);
        std::thread::sleep(self.pause / 60 * refusals);

        let mut call =
            self.agent.get(request.url.map_or(format!("{}{}", self.base, request.path), Into::into));
        for (name, value) in [
            ("User-Agent", Some(self.user_agent(request.account))),
            ("Accept", Some(request.accept.unwrap_or("application/json").to_owned())),
            ("Authorization", request.token.map(|token| format!("Bearer {}", token.reveal()))),
            ("If-None-Match", request.etag.map(str::to_owned)),
            ("Range", request.from_byte.map(|from| format!("bytes={from}-"))),
            ("Accept-Encoding", request.from_byte.map(|_| "identity".to_owned())),
        ] {
            if let Some(value) = value {
                call = call.header(name, value);
            }
        }
        let (head, body) = call.call().map_err(|error| self.failure(error))?.into_parts();
        let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        match head.status.as_u16() {
            429 => {
                let asked =
                    header("Retry-After").and_then(|seconds| seconds.parse::<u16>().ok()).unwrap_or(0);
                let pause = (self.pause * (1 << refusals.min(3))).max(Duration::from_secs(asked.into()));
                *self.restraint() =
                    Some(Restraint { until: Instant::now() + pause, refusals: (refusals + 1).min(5) });
                Err(Error::TooManyRequests(self.site))
            }
            401 if request.token.is_some() => Err(Error::TokenRefused),
            status => Ok(Reply {
                site: self.site,
                status,
                etag: header("ETag").map(str::to_owned),
                length: body.content_length(),
                is_web_page: header("Content-Type").is_some_and(|kind| kind.contains("html")),
                body: BufReader::new(body.into_reader()),
                _turn: turn,
            }),
        }
    }

    fn restraint(&self) -> MutexGuard<'_, Option<Restraint>> {
        self.restraint.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn user_agent(&self, account: Option<&Account>) -> String {
        let page = account
            .filter(|account| !CRAWLERS.iter().any(|word| account.id().contains(word)))
            .map(Account::page);
        let contact = self.contact.clone().or(page).map(|contact| format!("; contact: {contact}"));
        format!(
            "Hindsight/{} (personal chess trainer{})",
            env!("CARGO_PKG_VERSION"),
            contact.unwrap_or_default()
        )
    }

    fn failure(&self, error: ureq::Error) -> Error {
        if let ureq::Error::Io(error) = &error
            && let Some(rustls::Error::InvalidCertificate(_)) =
                error.get_ref().and_then(|cause| cause.downcast_ref())
        {
            return Error::Untrusted(self.site);
        }
        offline_cause(error)
            .map_or(Error::Unexpected(self.site), |cause| Error::Offline { site: self.site, cause })
    }
}

impl Reply<'_> {
    /// The body of a success.
    pub fn data(&mut self) -> Result<&mut impl BufRead, Error> {
        match self.status {
            200 if self.is_web_page => Err(Error::Unexpected(self.site)),
            200 | 206 => Ok(&mut self.body),
            status => Err(Error::Refused { site: self.site, status }),
        }
    }

    pub fn json<T: DeserializeOwned>(mut self) -> Result<T, Error> {
        let (site, mut text) = (self.site, Vec::new());
        self.data()?.take(MAX_JSON_BYTES).read_to_end(&mut text).map_err(|_| Error::Interrupted(site))?;
        serde_json::from_slice(&text).map_err(|_| Error::Unexpected(site))
    }
}
