//! The little of HTTP that the page needs: one GET and one answer on each connection.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::net::TcpStream;

use tungstenite::handshake::machine::TryParse;
pub use tungstenite::handshake::server::Request;
use tungstenite::handshake::server::write_response;
use tungstenite::http::Response;
pub use tungstenite::http::StatusCode;

/// A browser sends the cookies of every program on this machine, which can be many.
const MAX_REQUEST_BYTES: u64 = 1 << 17;

/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
    ("connection", "close"),
];

pub fn read_request(stream: &TcpStream) -> Result<Request, Answer> {
    let (mut input, mut bytes, mut chunk) = (stream.take(MAX_REQUEST_BYTES), Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = input.read(&mut chunk) {
        bytes.extend(&chunk[..count]);
        match Request::try_parse(&bytes) {
            Ok(Some((_, request))) => return Ok(request),
            Ok(None) => {}
            Err(_) => break,
        }
    }
    Err(Answer::refusal(StatusCode::BAD_REQUEST, "This server answers only a whole GET request in HTTP/1.1."))
}

pub struct Answer {
    pub status: StatusCode,
    pub kind: &'static str,
    pub body: Cow<'static, [u8]>,
}

impl Answer {
    pub fn refusal(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, kind: "text/plain; charset=utf-8", body: reason.into().into_bytes().into() }
    }

    pub fn send(&self, stream: &TcpStream) -> tungstenite::Result<()> {
        let head = Response::builder().status(self.status).header("content-type", self.kind);
        let head = HEADERS.iter().fold(head, |head, &(name, value)| head.header(name, value));
        write(stream, &head.header("content-length", self.body.len()).body(())?, &self.body)
    }
}

pub fn write(mut stream: &TcpStream, head: &Response<()>, body: &[u8]) -> tungstenite::Result<()> {
    let mut bytes = Vec::new();
    write_response(&mut bytes, head)?;
    bytes.extend(body);
    Ok(stream.write_all(&bytes)?)
}
