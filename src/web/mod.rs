//! The loopback server, and the page that it embeds. Each connection has a thread.

mod files;
mod guard;
mod http;
mod socket;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use http::Answer;
use socket::{Guest, Seats};

use crate::error::{Result, error, refuse};
use crate::platform::secret;

/// Browsers keep a page's settings by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 4774;
/// Past this many unanswered connections the oldest is closed, so idle ones cannot use up threads or descriptors.
const MAX_UNANSWERED: usize = 64;

pub struct Server {
    listener: TcpListener,
    port: u16,
    token: u128,
    page: Option<PathBuf>,
    engines: Seats,
    viewers: Seats,
}

impl Server {
    /// A `page` folder stands in for the embedded one.
    pub fn bind(port: Option<u16>, page: Option<PathBuf>) -> Result<Self> {
        if let Some(folder) = page.as_ref().filter(|folder| !folder.join("index.html").is_file()) {
            refuse!(File, "{} holds no index.html, so it is not the page's folder", folder.display());
        }
        let ports = port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let addresses: Vec<_> = ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
        let failed = |cause| error!(State, "cannot listen on {}: {cause}", addresses[0]);
        let listener = TcpListener::bind(&addresses[..]).map_err(failed)?;
        let port = listener.local_addr().map_err(failed)?.port();
        Ok(Self { listener, port, token: secret()?, page, engines: Seats::engines(), viewers: Seats::viewers() })
    }

    /// The address to open, which holds the token.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/?token={:032x}", self.port, self.token)
    }

    /// Serves until the process ends.
    pub fn run(self) -> ! {
        let (server, mut unanswered) = (Arc::new(self), VecDeque::<Weak<TcpStream>>::new());
        loop {
            let started = server.listener.accept().and_then(|(stream, _)| {
                let (server, stream) = (Arc::clone(&server), Arc::new(stream));
                unanswered.push_back(Arc::downgrade(&stream));
                std::thread::Builder::new().spawn(move || server.attend(stream))
            });
            unanswered.retain(|stream| stream.strong_count() > 0);
            let excess = unanswered.len().saturating_sub(MAX_UNANSWERED);
            for stream in unanswered.drain(..excess).filter_map(|stream| stream.upgrade()) {
                let _ = stream.shutdown(Shutdown::Both);
            }
            if let Err(cause) = started {
                log::warn!("cannot take a connection: {cause}");
                std::thread::sleep(Duration::from_millis(100));
            }
        }
    }

    fn attend(&self, stream: Arc<TcpStream>) -> tungstenite::Result<()> {
        // A reply is several small frames, which must not wait for each other's acknowledgements.
        stream.set_nodelay(true)?;
        match self.route(&stream) {
            Ok(guest) => {
                // Letting go of the original marks the connection as answered.
                let own = stream.try_clone()?;
                drop(stream);
                guest.converse(&own)
            }
            Err(answer) => answer.send(&stream),
        }
    }

    /// A WebSocket to talk on, or else the whole answer.
    fn route(&self, stream: &TcpStream) -> std::result::Result<Guest<'_>, Answer> {
        let request = http::read_request(stream)?;
        guard::check_site(&request)?;
        match request.uri().path() {
            "/engine" => guard::check_token(&request, self.token).and_then(|()| self.engines.admit(&request)),
            "/viewer" => self.viewers.admit(&request),
            path => Err(files::serve(self.page.as_deref(), path)),
        }
    }
}
