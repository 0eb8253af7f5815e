//! `crossdrop web`.

use std::path::PathBuf;

use super::output::{complain, show};
use crate::error::Result;
use crate::web::Server;

#[derive(clap::Args)]
pub struct Arguments {
    /// Listen on this port, or on any free one for 0 [default: 4774 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Serve the page from this folder, so that editing it needs no rebuild
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let server = Server::bind(arguments.port, arguments.page.clone())?;
    let url = server.url();
    show!("{url}");
    complain(&"serving the page to this machine only; Ctrl-C ends it");
    if !arguments.no_open {
        // Some launchers return only when the browser is closed.
        std::thread::spawn(move || {
            if open::that(url).is_err() {
                complain(&"cannot start a browser; open the address above in one");
            }
        });
    }
    server.run()
}
