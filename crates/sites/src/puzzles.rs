//! The Lichess puzzle database, as one long stream that outlasts a broken connection.

use std::io::{self, ErrorKind, Read};

use crate::{
    Error, Sites,
    client::{Client, Reply, Request},
};

const PATH: &str = "/lichess_db_puzzle.csv.zst";

pub struct PuzzleDownload<'a> {
    client: &'a Client,
    /// None from a break until the next read.
    reply: Option<Reply<'a>>,
    /// In bytes, if the site says.
    pub length: Option<u64>,
    etag: Option<String>,
    received: u64,
    /// How much had been received at the last break.
    broke_at: u64,
}

impl Sites {
    pub fn download_puzzles(&self) -> Result<PuzzleDownload<'_>, Error> {
        let mut reply = self.database.get(request(None))?;
        reply.data()?;
        let (client, length, etag) = (&self.database, reply.length, reply.etag.clone());
        Ok(PuzzleDownload { client, reply: Some(reply), length, etag, received: 0, broke_at: 0 })
    }
}

fn request(from_byte: Option<u64>) -> Request<'static> {
    Request { path: PATH.to_owned(), accept: Some("*/*"), from_byte, ..Request::default() }
}

impl<'a> PuzzleDownload<'a> {
    /// None unless the site sends the rest of the very same file.
    fn rest(&self) -> Option<Reply<'a>> {
        let reply = self.client.get(request(Some(self.received))).ok()?;
        (reply.status == 206 && reply.etag == self.etag).then_some(reply)
    }
}

impl Read for PuzzleDownload<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut reply) = self.reply.take().or_else(|| self.rest()) {
            if let Some(read) = reply.data().ok().and_then(|body| body.read(buffer).ok()) {
                self.received += read as u64;
                self.reply = Some(reply);
                return Ok(read);
            }
            if std::mem::replace(&mut self.broke_at, self.received) == self.received {
                break;
            }
        }
        Err(io::Error::new(ErrorKind::ConnectionAborted, "the connection to Lichess broke off"))
    }
}
