//! Every running child, so that none outlives this process.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Once;

use parking_lot::Mutex;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::error::{Result, error};

struct Live {
    started: u64,
    children: BTreeMap<u64, Box<dyn ChildWrapper>>,
    folders: Vec<PathBuf>,
}

static LIVE: Mutex<Live> = Mutex::new(Live { started: 0, children: BTreeMap::new(), folders: Vec::new() });

/// Ends every child and removes every scratch folder. Call it only just before exiting: whoever asks after
/// a child from then on waits for ever, so that nobody takes its death for a crash.
pub fn end_all() {
    let mut live = LIVE.lock();
    for child in live.children.values_mut() {
        let _ = child.kill();
    }
    for folder in &live.folders {
        let _ = std::fs::remove_dir_all(folder);
    }
    std::mem::forget(live);
}

/// Children have process groups of their own, which the terminal's Ctrl-C does not reach.
fn watch_signals() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let watching = on_ending_signal(|signal| {
            end_all();
            // What a shell reports for a program that a signal ended.
            std::process::exit(128 + signal)
        });
        if let Err(cause) = watching {
            log::warn!("Ctrl-C may leave programs running: {cause}");
        }
    });
}

#[cfg(unix)]
fn on_ending_signal(end: fn(i32)) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // Without a terminal, a hang-up is one that `nohup` means to be ignored.
    let hang_up = io::IsTerminal::is_terminal(&io::stderr()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(end)).map(drop)
}

#[cfg(not(unix))]
fn on_ending_signal(end: fn(i32)) -> io::Result<()> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(move || end(SIGINT)).map_err(io::Error::other)
}

/// A child and all that it starts. Dropping it ends them.
pub struct Child(u64);

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        watch_signals();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut live = LIVE.lock();
        let mut child = command.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(output), Some(errors)) = pipes else { unreachable!("all three streams are piped") };
        live.started += 1;
        let key = live.started;
        live.children.insert(key, child);
        Ok((Self(key), input, output, errors))
    }

    /// The exit status, once there is one. What the child started then ends too, and lets go of the pipes.
    pub fn reap(&self) -> Option<ExitStatus> {
        let mut live = LIVE.lock();
        let status = live.children.get_mut(&self.0)?.try_wait().ok()??;
        let _ = live.children.remove(&self.0)?.start_kill();
        Some(status)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut live = LIVE.lock();
        let Some(mut child) = live.children.remove(&self.0) else { return };
        let killed = child.start_kill();
        drop(live);
        if killed.is_ok() {
            let _ = child.wait();
        }
    }
}

/// A temporary folder that even Ctrl-C removes.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        watch_signals();
        let folder = tempfile::Builder::new().prefix("crossdrop-").tempdir();
        let folder = folder.map_err(|cause| error!(File, "cannot make a temporary folder: {cause}"))?;
        LIVE.lock().folders.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        LIVE.lock().folders.retain(|folder| folder != self.0.path());
    }
}
