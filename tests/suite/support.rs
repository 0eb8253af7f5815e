//! Ways to run the engine.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_crossdrop");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn data(name: &str) -> PathBuf {
    root().join("tests/data").join(name)
}

pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let paths: Vec<_> = data(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths
}

/// The rest of each line that starts with `word`.
pub fn fields<'a>(lines: &'a [String], word: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(word)?.strip_prefix(' ')).collect()
}

pub struct Finished {
    pub status: i32,
    pub lines: Vec<String>,
    pub errors: String,
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]> + Send) -> Finished {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_ref()));
        child.wait_with_output().unwrap()
    });
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    Finished {
        status: output.status.code().unwrap_or(-1),
        lines,
        errors: String::from_utf8_lossy(&output.stderr).into(),
    }
}

pub fn run_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]> + Send) -> Finished {
    finish(Command::new(BINARY).args(arguments).current_dir(folder), input)
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]> + Send) -> Finished {
    run_in(root(), arguments, input)
}

/// A running process to talk to. It is killed when dropped.
pub struct Live {
    pub child: Child,
    stdin: Option<ChildStdin>,
    lines: mpsc::Receiver<String>,
}

impl Live {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child =
            Command::new(BINARY).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::sync_channel(1000));
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    pub fn uci() -> Self {
        let mut engine = Self::start(&[]);
        engine.ask("uci", "uciok");
        engine
    }

    pub fn send(&mut self, commands: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{commands}\n").as_bytes()).unwrap();
    }

    /// Sends commands, and returns the lines up to the first that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        self.send(commands);
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(last)) {
            lines.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {last} after {:?}", lines.last())),
            );
        }
        lines
    }

    /// Waits for the process to end by itself, and returns its last lines.
    pub fn wait_for_exit(&mut self, close_input: bool) -> Vec<String> {
        self.stdin.take_if(|_| close_input);
        let lines = std::iter::from_fn(|| {
            self.lines
                .recv_timeout(PATIENCE)
                .inspect_err(|cause| assert_eq!(*cause, mpsc::RecvTimeoutError::Disconnected))
                .ok()
        })
        .collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A live engine that replies in JSON.
pub struct JsonEngine(Live);

impl JsonEngine {
    pub fn new() -> Self {
        Self(Live::start(&["--json", "--seed", "1"]))
    }

    pub fn lines(&mut self, command: &str) -> Vec<String> {
        self.0.ask(command, r#"{"ok""#)
    }

    /// The last line of the reply.
    pub fn reply(&mut self, command: &str) -> serde_json::Value {
        serde_json::from_str(self.lines(command).last().unwrap()).unwrap()
    }

    /// The last line of a reply that must not be an error.
    pub fn ask(&mut self, command: &str) -> serde_json::Value {
        let reply = self.reply(command);
        assert_eq!(reply["ok"], true, "{command}: {reply}");
        reply
    }
}

/// Set-ups that cover both games' variations, each with the prefix of its game's commands.
pub const SET_UPS: [(&str, &str); 10] = [
    ("", "newgame size=5 first=random seed=18446744073709551615 level=4"),
    ("", "newgame size=3x3x2 players=4 homes=fixed"),
    ("", "newgame size=4x5 players=3 first=3 level=random"),
    ("", "position fen Q*2/**p1/4/1P2 b - b1 7 3"),
    ("", "import \"[[-,h,-,-],[-,x,-,-],[-,-,-,x],[c,-,-,-]]\""),
    ("c4 ", "c4 new size=5x4 first=random level=2"),
    ("c4 ", "c4 new size=11x3 players=4 teams=parity connect=3"),
    ("c4 ", "c4 position fen 7/7/7/7/3p3/2PP3 b"),
    ("c4 ", "c4 import players=3 turn=2 \"[[x,-,-,-,-,x],[x,-,x,-,-,x],[x,-,-,1,-,x],[x,-,-,-,2,x],[x,x,x,x,x,x]]\""),
    ("c4 ", "c4 import \"[1,1,1,2]\\n[x,-,-,-,x]\\n[x,-,-,-,x]\\n[x,x,x,x,x]\""),
];
