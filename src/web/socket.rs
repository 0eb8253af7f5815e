//! One engine for each WebSocket.
//!
//! A text frame in is a command, and a text frame out is one JSON line. A binary frame cuts short
//! every command sent before it, and gets no reply.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use tungstenite::handshake::server::{Response, create_response};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::http::{self, Answer, Request, StatusCode};
use crate::platform::MEGABYTE;
use crate::protocol::parse::MAX_LINE_BYTES;
use crate::protocol::session::{Inbox, InputLine, Session, Sink};
use crate::protocol::{command, messages};

/// A command that is just too long still gets its error. A longer one ends the connection.
const MAX_MESSAGE_BYTES: usize = MAX_LINE_BYTES + 16;
/// The most that unanswered commands may weigh. It is less than the inbox holds, so the socket is
/// always being read, and its closing is seen at once.
const MAX_BACKLOG: usize = 3 * MEGABYTE;

/// Room for the connections of one kind.
pub struct Seats {
    noun: &'static str,
    most: usize,
    taken: AtomicUsize,
    parse: fn(&str) -> command::Request,
}

impl Seats {
    pub fn engines() -> Self {
        Self { noun: "engines", most: 16, taken: 0.into(), parse: messages::request }
    }

    /// A viewer shows a linked game to a browser that has no token.
    pub fn viewers() -> Self {
        Self { noun: "viewers", most: 4, taken: 0.into(), parse: messages::viewers_request }
    }

    /// A browser hides why a WebSocket was refused, so a plain request is told the same reason.
    pub fn admit(&self, request: &Request) -> Result<Guest<'_>, Answer> {
        let welcome = create_response(request);
        let take = |taken| (taken < self.most).then_some(taken + usize::from(welcome.is_ok()));
        if self.taken.fetch_update(Relaxed, Relaxed, take).is_err() {
            let reason = format!("{} {} are running already. Close another tab.", self.most, self.noun);
            return Err(Answer::refusal(StatusCode::SERVICE_UNAVAILABLE, reason));
        }
        let refusal = |_| Answer::refusal(StatusCode::BAD_REQUEST, "This address takes only a WebSocket.");
        welcome.map(|welcome| Guest { seats: self, welcome }).map_err(refusal)
    }
}

/// It holds its seat until the search has ended and its tables are freed.
pub struct Guest<'a> {
    seats: &'a Seats,
    welcome: Response,
}

impl Drop for Guest<'_> {
    fn drop(&mut self) {
        self.seats.taken.fetch_sub(1, Relaxed);
    }
}

impl Guest<'_> {
    pub fn converse(self, stream: &TcpStream) -> tungstenite::Result<()> {
        http::write(stream, &self.welcome, &[])?;
        let (inbox, backlog, writing) = (Arc::<Inbox>::default(), AtomicUsize::default(), Mutex::default());
        let is_ending = AtomicBool::new(false);
        let limit = Some(MAX_MESSAGE_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let socket = || WebSocket::from_raw_socket(Wire { stream, writing: &writing }, Role::Server, Some(config));
        let answer = || {
            let mut sink = Frames { socket: socket(), backlog: &backlog, is_ending: &is_ending };
            let inbox = Arc::clone(&inbox);
            let run = || Session { executor: messages::executor(None), inbox, sink: &mut sink, strict: false }.run();
            if catch_unwind(AssertUnwindSafe(run)).is_err() {
                hang_up(sink.socket, CloseCode::Error, "The engine has failed.");
            }
        };
        std::thread::scope(|scope| {
            std::thread::Builder::new().spawn_scoped(scope, answer)?;
            let mut socket = socket();
            let reason = self.listen(&mut socket, &inbox, &backlog);
            is_ending.store(true, Relaxed);
            inbox.close();
            hang_up(socket, CloseCode::Policy, reason);
            Ok(())
        })
    }

    /// Passes commands on. Returns why the connection ends, which a client that has gone never hears.
    fn listen(&self, socket: &mut WebSocket<Wire>, inbox: &Inbox, backlog: &AtomicUsize) -> &'static str {
        let mut number = 0;
        loop {
            match socket.read() {
                Ok(Message::Text(text)) => {
                    number += 1;
                    let request = (self.seats.parse)(&text);
                    let line = InputLine { number, text: text.to_string(), request, signal: None };
                    if backlog.fetch_add(weight(&line), Relaxed) > MAX_BACKLOG {
                        return "Too many commands are waiting.";
                    }
                    inbox.push([line]);
                }
                Ok(Message::Binary(_)) => inbox.interrupt(),
                Ok(_) => {}
                Err(_) => return "A message was too long, or not valid.",
            }
        }
    }
}

fn hang_up(mut socket: WebSocket<Wire>, code: CloseCode, reason: &'static str) {
    let _ = socket.close(Some(CloseFrame { code, reason: reason.into() }));
    let _ = socket.get_ref().stream.shutdown(Shutdown::Both);
}

/// A line's share of the backlog: its text, and its place in the queue.
fn weight(line: &InputLine) -> usize {
    line.text.len() + 256
}

/// The connection, as the listening thread and the engine's each have it. Each write is whole, so frames never mix.
struct Wire<'a> {
    stream: &'a TcpStream,
    writing: &'a Mutex<()>,
}

impl Read for Wire<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream.read(bytes)
    }
}

impl Write for Wire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _turn = self.writing.lock();
        self.stream.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Hands an engine's lines to its socket.
struct Frames<'a> {
    socket: WebSocket<Wire<'a>>,
    backlog: &'a AtomicUsize,
    /// A search that is stopped for the connection's end must not answer as if it had been asked to stop.
    is_ending: &'a AtomicBool,
}

impl Sink for Frames<'_> {
    fn partial(&mut self, text: &str) -> io::Result<()> {
        if self.is_ending.load(Relaxed) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        text.lines().try_for_each(|line| self.socket.write(Message::text(line)).map_err(io::Error::other))
    }

    fn reply(&mut self, line: &InputLine, text: &str, _: bool) -> io::Result<()> {
        self.backlog.fetch_sub(weight(line), Relaxed);
        self.partial(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush().map_err(io::Error::other)
    }
}
