//! `crossdrop web`: its engines, and each guard and cap, on a server that the test starts.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::support::{Live, run};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// A command that would run for years.
const ENDLESS: &str = "perft 30";

struct Server {
    _process: Live,
    host: String,
    token: String,
}

impl Server {
    fn start() -> Self {
        Self::with(&[])
    }

    fn with(arguments: &[&str]) -> Self {
        let mut process = Live::start(&[&["web", "--no-open", "--port", "0"], arguments].concat());
        let lines = process.ask("", "");
        let (host, token) = lines[0].strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { _process: process, host: host.into(), token: token.into() }
    }

    fn port(&self) -> &str {
        self.host.strip_prefix("127.0.0.1:").unwrap()
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The whole response. `host` is only the header's text.
    fn get_as(&self, host: &str, path: &str) -> String {
        let (mut stream, mut response) = (self.stream(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.get_as(&self.host, path)
    }

    /// An engine, or the status of the refusal.
    fn open(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Tab, u16> {
        let mut request = format!("ws://{}{path}", self.host).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.stream()) {
            Ok((socket, _)) => Ok(Tab(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => Err(response.status().as_u16()),
            Err(cause) => panic!("{cause}"),
        }
    }

    fn open_with(&self, headers: &[(&'static str, &str)]) -> Result<Tab, u16> {
        self.open(&format!("/engine?token={}", self.token), headers)
    }

    fn tab(&self) -> Tab {
        self.open_with(&[("origin", &format!("http://{}", self.host))]).unwrap()
    }
}

#[derive(Debug)]
struct Tab(WebSocket<TcpStream>);

impl Tab {
    fn send(&mut self, command: &str) {
        self.0.send(Message::text(command)).unwrap();
    }

    fn stop(&mut self) {
        self.0.send(Message::binary(Vec::new())).unwrap();
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn reply(&mut self) -> Value {
        std::iter::repeat_with(|| self.line()).find(|line| line.get("ok").is_some()).unwrap()
    }

    fn ask(&mut self, command: &str) -> Value {
        self.send(command);
        self.reply()
    }

    /// Fails unless the server ends the connection, with nothing more said.
    fn expect_end(&mut self) {
        match self.0.read() {
            Ok(message) => assert!(message.is_close(), "{message:?}"),
            Err(tungstenite::Error::Io(cause)) => assert_ne!(cause.kind(), std::io::ErrorKind::WouldBlock),
            Err(_) => {}
        }
    }
}

#[test]
fn each_connection_has_its_own_engine() {
    let server = Server::start();
    let (mut first, mut second) = (server.tab(), server.tab());
    assert_eq!(first.ask("c4 position 445"), json!({"ok": true, "turn": 2}));
    assert_eq!(second.ask("c4 state")["moves"], json!([]));
    first.ask("c4 drop 3");
    assert_eq!(first.ask("c4 solve")["score"], -2);
}

#[test]
fn every_message_gets_one_last_line_in_order() {
    let server = Server::start();
    let mut tab = server.tab();
    let refused = ["uci", "ugi", "quit", "setoption name for mat value text", "status\nstatus", "nonsense"];
    let accepted = ["", " # a note", "isready", "stop"];
    refused.iter().chain(&accepted).for_each(|command| tab.send(command));
    refused.iter().for_each(|command| assert_eq!(tab.reply()["ok"], false, "{command}"));
    accepted.iter().for_each(|command| assert_eq!(tab.line(), json!({"ok": true}), "{command}"));

    for command in ["hint infinite", "isready", "c4 status"] {
        tab.send(command);
    }
    assert_eq!(tab.line()["event"], "info");
    tab.stop();
    assert!(tab.reply()["bestmove"].is_object());
    assert_eq!([tab.line(), tab.line()], [json!({"ok": true}), json!({"ok": true, "turn": 1})]);
}

#[test]
fn stopping_cuts_short_only_what_was_sent_before_and_keeps_the_game() {
    let server = Server::start();
    let mut tab = server.tab();
    tab.ask("move 5 2 cross 4 6");
    let before = tab.ask("state");
    tab.send(ENDLESS);
    tab.send("hint movetime 100000000");
    tab.stop();
    tab.reply();
    assert!(tab.reply()["bestmove"].is_object());
    assert_eq!(tab.ask("state"), before);
    tab.stop();
    assert_eq!(tab.ask("c4 perft 7")["nodes"], "823536");
}

#[test]
fn the_page_is_served_with_its_headers_and_nothing_else_is() {
    let server = Server::start();
    let script = server.get("/engine/connect.js");
    assert!(script.starts_with("HTTP/1.1 200") && script.contains("export async function connect"), "{script}");
    for header in ["content-type: text/javascript", "frame-ancestors 'none'", "nosniff", "no-referrer"] {
        assert!(script.contains(header), "{header}");
    }
    assert!(!script.contains(&server.token));
    for path in ["/missing.js", "/../mod.rs", "/engine/", "/engine/../../guard.rs"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_folder_can_stand_in_for_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let (page, outside) = (folder.path().join("page"), folder.path().join("outside.js"));
    std::fs::create_dir(&page).unwrap();
    std::fs::write(&outside, "").unwrap();
    assert!(run(&["web", "--no-open", "--page", page.to_str().unwrap()], "").errors.contains("no index.html"));
    std::fs::write(page.join("index.html"), "").unwrap();
    let server = Server::with(&["--page", page.to_str().unwrap()]);
    for text in ["first", "second"] {
        std::fs::write(page.join("index.html"), text).unwrap();
        assert!(server.get("/").ends_with(text));
    }
    for path in ["/../outside.js".into(), format!("/{}", outside.display())] {
        assert!(server.get(&path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

/// A server on every interface would hold its port on all the loopback addresses too.
#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_one_loopback_address() {
    let server = Server::start();
    assert!(std::net::TcpListener::bind(format!("127.0.0.2:{}", server.port())).is_ok());
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let server = Server::start();
    let second = run(&["web", "--no-open", "--port", server.port()], "");
    assert!(second.status == 1 && second.errors.contains(&format!("cannot listen on {}", server.host)));
}

#[test]
fn another_host_is_refused() {
    let server = Server::start();
    let port = server.port();
    for host in [format!("other.test:{port}"), format!("localhost.other.test:{port}"), "localhost@other.test".into()] {
        assert!(server.get_as(&host, "/engine/connect.js").starts_with("HTTP/1.1 403"), "{host}");
        assert_eq!(server.open_with(&[("host", &host), ("origin", &format!("http://{host}"))]).err(), Some(403));
    }
}

#[test]
fn a_forwarded_port_is_served() {
    let server = Server::start();
    for own in ["localhost:9000", "127.0.0.1", "[::1]:9000"] {
        assert!(server.open_with(&[("host", own), ("origin", &format!("http://{own}"))]).is_ok(), "{own}");
    }
}

#[test]
fn idle_connections_give_way_and_engines_do_not() {
    let server = Server::start();
    let mut tab = server.tab();
    let mut idle: Vec<_> = (0..100).map(|_| server.stream()).collect();
    write!(idle[99], "GET / HT").unwrap();
    assert!(server.get("/").starts_with("HTTP/1.1 200"));
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
    assert_eq!(tab.ask("status")["ok"], true);
}

#[test]
fn a_viewer_needs_no_token_and_only_reads_a_game() {
    let server = Server::start();
    assert_eq!(server.open("/viewer", &[("origin", "http://other.test")]).err(), Some(403));
    let mut viewers: Vec<_> = (0..4).map(|_| server.open("/viewer", &[]).unwrap()).collect();
    assert_eq!(viewers[0].ask(r#"c4 import "c4 new\nc4 drop 4""#)["turn"], 2);
    assert_eq!(viewers[0].ask("c4 state")["moves"], json!([4]));
    for command in ["c4 go", "hint", "c4 solve", "perft 3", "puzzle", "c4 review", "setoption name Hash value 9"] {
        assert_eq!(viewers[0].ask(command)["code"], "state", "{command}");
    }
    assert_eq!(server.open("/viewer", &[]).err(), Some(503));
    assert_eq!(server.tab().ask("status")["ok"], true);
}

#[test]
fn another_origin_is_refused() {
    let server = Server::start();
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{}.other.test", server.host)] {
        assert_eq!(server.open_with(&[("origin", origin)]).err(), Some(403), "{origin}");
    }
}

#[test]
fn an_engine_needs_this_runs_token() {
    let (server, other) = (Server::start(), Server::start());
    assert_eq!(server.token.len(), 32);
    for query in ["", "?token=", &format!("?token={}", other.token), &format!("?token={}", &server.token[..31])] {
        assert_eq!(server.open(&format!("/engine{query}"), &[]).err(), Some(403), "{query}");
    }
    assert!(server.get("/engine?token=0").ends_with("printed."));
}

#[test]
fn no_command_or_option_touches_a_file() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let [isola, connect4, book, fresh] =
        ["isola", "c4", "book", "fresh"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(run(&["--strict"], format!("save {isola}\nc4 save {connect4}\n")).status, 0);
    assert_eq!(run(&["book", "--size", "4x4", "--depth", "1", &book], "").status, 0);
    let mut tab = server.tab();
    for command in [
        format!("load {isola}"),
        format!("c4 load {connect4}"),
        format!("setoption name BookFile value {book}"),
        format!("setoption name book fi le value {book}"),
        format!("save {fresh}"),
        format!("save format=game {fresh}"),
        format!("C4 SAVE {fresh}"),
    ] {
        assert_eq!(tab.ask(&command)["ok"], false, "{command}");
    }
    tab.ask(&format!("import {}", json!(format!("newgame\nsave {fresh}\n"))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn hash_and_threads_are_capped() {
    let server = Server::start();
    let mut tab = server.tab();
    let cores = std::thread::available_parallelism().unwrap().get().min(64);
    for (name, most) in [("Hash", 1024), ("Threads", cores)] {
        assert_eq!(tab.ask(&format!("setoption name {name} value {}", most + 1))["code"], "limit");
        assert_eq!(tab.ask(&format!("setoption name {name} value {most}"))["ok"], true);
    }
}

#[test]
fn messages_are_capped() {
    let server = Server::start();
    let mut tab = server.tab();
    let padded = |bytes: usize| format!("status{}", " ".repeat(bytes - 6));
    assert_eq!(tab.ask(&padded(1 << 20))["ok"], true);
    assert_eq!(tab.ask(&padded((1 << 20) + 1))["code"], "limit");
    let _ = tab.0.send(Message::text(padded(2 << 20)));
    tab.expect_end();
    assert_eq!(server.tab().ask("status")["ok"], true);
}

#[test]
fn waiting_commands_are_capped_and_answered_ones_are_not() {
    let server = Server::start();
    let mut tab = server.tab();
    let comment = "#".repeat(1 << 19);
    (0..10).for_each(|_| assert_eq!(tab.ask(&comment)["ok"], true));
    tab.send(ENDLESS);
    let _ = (0..20_000).try_for_each(|_| tab.0.send(Message::text("status")));
    tab.expect_end();
}

/// An engine's seat is free only once its search has ended.
#[test]
fn connections_are_capped_and_a_closed_tab_stops_its_search() {
    let server = Server::start();
    let mut tabs: Vec<Tab> = (0..16).map(|_| server.tab()).collect();
    for says_goodbye in [true, false] {
        assert_eq!(server.open_with(&[]).err(), Some(503));
        let mut tab = tabs.pop().unwrap();
        tab.send("status");
        tab.send(ENDLESS);
        tab.reply();
        if says_goodbye {
            tab.0.close(None).unwrap();
        }
        drop(tab);
        let start = Instant::now();
        let retry = || {
            assert!(start.elapsed() < PATIENCE, "the search goes on");
            std::thread::sleep(Duration::from_millis(10));
            server.open_with(&[])
        };
        tabs.push(std::iter::repeat_with(retry).find_map(Result::ok).unwrap());
    }
}
