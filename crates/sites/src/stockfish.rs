//! Stockfish's official releases, on GitHub.

use std::{
    env::consts,
    io::{self, Read, Write},
    ops::ControlFlow,
};

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::{
    Config, Error, Site,
    client::{Client, Request},
};

/// Today's are a fifth of this.
const LARGEST: u64 = 500 << 20;

pub struct Releases(Client);

/// The newest release's archive for this computer.
#[derive(Clone, Debug)]
pub struct Build {
    pub name: String,
    pub bytes: u64,
    url: String,
    /// In hexadecimal.
    pub sha256: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ReleaseError {
    #[error("GitHub cannot be reached ({0})")]
    Offline(String),
    #[error("GitHub's certificate is not one that this computer trusts")]
    Untrusted,
    #[error("GitHub has had too many requests from this network, so try again in an hour")]
    TooManyRequests,
    #[error("GitHub refused the request (status {0})")]
    Refused(u16),
    #[error("the connection to GitHub broke off")]
    Interrupted,
    #[error("GitHub sent something other than its usual data")]
    Unexpected,
    #[error("the newest release has no build with a checksum for this computer")]
    NoBuild,
    #[error("what arrived does not have the published checksum")]
    Damaged,
    #[error("it cannot be written ({0})")]
    Unwritable(#[from] io::Error),
}

impl From<Error> for ReleaseError {
    fn from(error: Error) -> Self {
        match error {
            Error::Offline { cause, .. } => Self::Offline(cause),
            Error::Untrusted(_) => Self::Untrusted,
            Error::TooManyRequests(_) | Error::Refused { status: 403, .. } => Self::TooManyRequests,
            Error::Refused { status, .. } => Self::Refused(status),
            Error::Interrupted(_) => Self::Interrupted,
            _ => Self::Unexpected,
        }
    }
}

#[derive(Deserialize)]
struct Release {
    assets: Vec<Asset>,
}

#[derive(Deserialize)]
struct Asset {
    name: String,
    size: u64,
    browser_download_url: String,
    digest: Option<String>,
}

impl Releases {
    pub(crate) fn new(config: &Config) -> Self {
        Self(Client::new(Site::Lichess, &config.github_url, config))
    }

    pub fn newest(&self) -> Result<Build, ReleaseError> {
        let path = "/repos/official-stockfish/Stockfish/releases/latest".to_owned();
        let release: Release = self.0.get(Request { path, ..Request::default() })?.json()?;
        let wanted = archive_name(consts::OS, consts::ARCH);
        let build = release.assets.into_iter().find(|asset| asset.name == wanted).and_then(|asset| {
            let sha256: [u8; 32] =
                hex::decode(asset.digest?.strip_prefix("sha256:")?).ok()?.try_into().ok()?;
            let sha256 = hex::encode(sha256);
            Some(Build { name: asset.name, bytes: asset.size, url: asset.browser_download_url, sha256 })
        });
        build.filter(|build| build.bytes <= LARGEST).ok_or(ReleaseError::NoBuild)
    }

    /// Writes the archive and checks it, telling `progress` how long it is so far.
    pub fn download(
        &self,
        build: &Build,
        archive: &mut dyn Write,
        progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, ReleaseError> {
        let mut reply =
            self.0.get(Request { url: Some(&build.url), accept: Some("*/*"), ..Request::default() })?;
        let (mut body, mut block) = (reply.data()?.take(build.bytes + 1), vec![0; 1 << 16]);
        let (mut hash, mut length) = (Sha256::new(), 0);
        while let read @ 1.. = body.read(&mut block).map_err(|_| ReleaseError::Interrupted)? {
            archive.write_all(&block[..read])?;
            hash.update(&block[..read]);
            length += read as u64;
            if progress(length).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        if hex::encode(hash.finalize()) == build.sha256 {
            Ok(ControlFlow::Continue(()))
        } else {
            Err(ReleaseError::Damaged)
        }
    }
}

/// Since version 19, one build picks the fastest instructions of whichever processor runs it.
fn archive_name(system: &str, processor: &str) -> String {
    let processor = processor.replace("x86_64", "x86-64").replace("aarch64", "arm64");
    match system {
        "macos" => "stockfish-macos-universal.tar.gz".to_owned(),
        "windows" => format!("stockfish-windows-{processor}-universal.zip"),
        _ => format!("stockfish-{system}-{processor}-universal.tar.gz"),
    }
}
