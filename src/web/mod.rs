//! The loopback server, and the page that it embeds.

mod files;
mod guard;
mod socket;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use guard::Guard;

use crate::error::{Result, error};
use crate::platform::secret;

/// Browsers keep a page's settings by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 4774;

pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let ports = port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let addresses: Vec<_> = ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
        let failed = |cause| error!(State, "cannot listen on {}: {cause}", addresses[0]);
        let listener = TcpListener::bind(&addresses[..]).map_err(failed)?;
        let guard = Guard { port: listener.local_addr().map_err(failed)?.port(), token: secret()? };
        Ok(Self { listener, guard })
    }

    /// The address to open, which holds the token.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/?token={:032x}", self.guard.port, self.guard.token)
    }

    /// Serves until the process ends. A `page` folder stands in for the embedded one.
    pub fn run(self, page: Option<PathBuf>) -> Result<()> {
        let engines = get(socket::open)
            .with_state(Arc::default())
            .layer(middleware::from_fn_with_state(self.guard, guard::check_token));
        let routes = Router::new()
            .route("/engine", engines)
            .fallback_service(get(files::serve).with_state(page))
            .layer(middleware::from_fn_with_state(self.guard, guard::check_site));
        let serve = async {
            self.listener.set_nonblocking(true)?;
            // A reply is several small frames, which must not wait for each other's acknowledgements.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| _ = tcp.set_nodelay(true));
            axum::serve(listener, routes).await
        };
        let served: io::Result<()> =
            tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|tokio| tokio.block_on(serve));
        served.map_err(|cause| error!(State, "cannot serve the page: {cause}"))
    }
}
