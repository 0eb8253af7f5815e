//! One engine for each WebSocket.
//!
//! A text frame in is a command, and a text frame out is one JSON line. A binary frame cuts short
//! every command sent before it, and gets no reply.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::bindings::messages;
use crate::platform::MEGABYTE;
use crate::protocol::parse::MAX_LINE_BYTES;
use crate::protocol::session::{Inbox, InputLine, Session, Sink};

const MAX_ENGINES: usize = 16;
/// A command that is just too long still gets its error. A longer one ends the connection.
const MAX_MESSAGE_BYTES: usize = MAX_LINE_BYTES + 16;
/// The most that unanswered commands may weigh. It is less than the inbox holds, so the socket is
/// always being read, and its closing is seen at once.
const MAX_BACKLOG: usize = 3 * MEGABYTE;
/// An engine waits when this many of its writes are unsent.
const MAX_UNSENT: usize = 16;

/// A permit for each engine that may still start.
pub struct Seats(Arc<Semaphore>);

impl Default for Seats {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MAX_ENGINES)))
    }
}

/// A browser hides why a WebSocket was refused, so a plain request is told the same reason.
pub async fn open(
    State(seats): State<Arc<Seats>>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let Ok(seat) = Arc::clone(&seats.0).try_acquire_owned() else {
        let reason = format!("{MAX_ENGINES} engines are running already. Close another tab.");
        return (StatusCode::SERVICE_UNAVAILABLE, reason).into_response();
    };
    let limited = upgrade.map(|upgrade| upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES));
    limited.map(|upgrade| upgrade.on_upgrade(|socket| converse(socket, seat))).into_response()
}

async fn converse(mut socket: WebSocket, seat: OwnedSemaphorePermit) {
    let (inbox, backlog) = (Arc::<Inbox>::default(), Arc::<AtomicUsize>::default());
    let (sender, replies) = mpsc::channel(MAX_UNSENT);
    let (mut sink, fed) = (Frames { sender, backlog: Arc::clone(&backlog) }, Arc::clone(&inbox));
    // The seat is held until the search has ended and its tables are freed.
    tokio::task::spawn_blocking(move || {
        let _seat = seat;
        Session { executor: messages::executor(None), inbox: fed, sink: &mut sink, strict: false }.run()
    });
    let farewell = relay(&mut socket, &inbox, &backlog, replies).await;
    inbox.close();
    if let Some((code, reason)) = farewell {
        let _ = socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
    }
}

/// Passes frames both ways. Returns why the server ends the connection, or `None` if the client did.
async fn relay(
    socket: &mut WebSocket,
    inbox: &Inbox,
    backlog: &AtomicUsize,
    mut replies: mpsc::Receiver<String>,
) -> Option<(u16, &'static str)> {
    let mut number = 0;
    loop {
        tokio::select! {
            frame = socket.recv() => match frame? {
                Ok(Message::Text(text)) => {
                    number += 1;
                    let request = messages::request(&text);
                    let line = InputLine { number, text: text.to_string(), request, signal: None };
                    if backlog.fetch_add(weight(&line), Relaxed) > MAX_BACKLOG {
                        return Some((close_code::POLICY, "Too many commands are waiting."));
                    }
                    inbox.push([line]);
                }
                Ok(Message::Binary(_)) => inbox.interrupt(),
                Ok(_) => {}
                Err(_) => return Some((close_code::POLICY, "A message was too long, or not valid.")),
            },
            text = replies.recv() => {
                let Some(text) = text else { return Some((close_code::ERROR, "The engine has failed.")) };
                for line in text.lines() {
                    socket.send(Message::text(line)).await.ok()?;
                }
            }
        }
    }
}

/// A line's share of the backlog: its text, and its place in the queue.
fn weight(line: &InputLine) -> usize {
    line.text.len() + 256
}

/// Hands an engine's lines to its socket.
struct Frames {
    sender: mpsc::Sender<String>,
    backlog: Arc<AtomicUsize>,
}

impl Sink for Frames {
    fn partial(&mut self, text: &str) -> io::Result<()> {
        self.sender.blocking_send(text.to_owned()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn reply(&mut self, line: &InputLine, text: &str, _: bool) -> io::Result<()> {
        self.backlog.fetch_sub(weight(line), Relaxed);
        self.partial(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
