//! Keeps other sites, and the machine's other users, away from the engines.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const HEADERS: [(&str, &str); 6] = [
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
];

#[derive(Clone, Copy)]
pub struct Guard {
    pub port: u16,
    pub token: u128,
}

impl Guard {
    /// Another site can point its own name at this machine, but the browser still sends that name.
    fn is_own_host(self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|authority| {
            ["127.0.0.1", "localhost"].contains(&authority.host()) && authority.port_u16().unwrap_or(80) == self.port
        })
    }
}

/// Checks `Host` and `Origin`. A browser sends `Origin` with every WebSocket; other clients may leave it out.
pub async fn check_site(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let mut response = if !guard.is_own_host(host) {
        forbid("This server answers only as 127.0.0.1 or localhost.")
    } else if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
        forbid("This server answers only its own page.")
    } else {
        next.run(request).await
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The token is compared as a number, so the time taken says nothing about its digits.
pub async fn check_token(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let digits = request.uri().query().and_then(|query| query.strip_prefix("token="));
    if digits.and_then(|digits| u128::from_str_radix(digits, 16).ok()) == Some(guard.token) {
        next.run(request).await
    } else {
        forbid("The token is missing or out of date. Open the address that 'crossdrop web' printed.")
    }
}

fn forbid(reason: &'static str) -> Response {
    (StatusCode::FORBIDDEN, reason).into_response()
}
