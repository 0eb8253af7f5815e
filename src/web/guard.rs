//! Keeps other sites, and the machine's other users, away from the engines.

use tungstenite::http::header::{HOST, ORIGIN};
use tungstenite::http::uri::Authority;

use super::http::{Answer, Request, StatusCode};

/// Another site can point its own name at this machine, but the browser still sends that name. Any port will do,
/// since a tunnel may bring the page to another one.
fn is_own_host(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| ["127.0.0.1", "localhost", "[::1]"].contains(&authority.host()))
}

/// Checks `Host` and `Origin`. A browser sends `Origin` with every WebSocket; other clients may leave it out.
pub fn check_site(request: &Request) -> Result<(), Answer> {
    let headers = request.headers();
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    require(
        is_own_host(host),
        "This server answers only as 127.0.0.1 or localhost. Forward its port to one of those.",
    )?;
    let is_own_page = headers.get(ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
    require(is_own_page, "This server answers only its own page.")
}

/// The token is compared as a number, so the time taken says nothing about its digits.
pub fn check_token(request: &Request, token: u128) -> Result<(), Answer> {
    let digits = request.uri().query().and_then(|query| query.strip_prefix("token="));
    let is_right = digits.and_then(|digits| u128::from_str_radix(digits, 16).ok()) == Some(token);
    require(is_right, "The token is missing or out of date. Open the address that 'crossdrop web' printed.")
}

fn require(is_met: bool, reason: &str) -> Result<(), Answer> {
    if is_met { Ok(()) } else { Err(Answer::refusal(StatusCode::FORBIDDEN, reason)) }
}
