//! Every running child, so that none outlives this process.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Once;
use std::time::Duration;

use parking_lot::Mutex;
use process_wrap::std::ChildWrapper;

use crate::error::{Result, error};
use crate::platform::process::{Grants, grouped, on_ending_signal, start_warden, time_in_queue, within};

pub const SCRATCH_PREFIX: &str = "crossdrop-scratch-";

struct Live {
    started: u64,
    children: BTreeMap<u64, Box<dyn ChildWrapper>>,
    folders: Vec<PathBuf>,
    warden: Option<ChildStdin>,
}

static LIVE: Mutex<Live> =
    Mutex::new(Live { started: 0, children: BTreeMap::new(), folders: Vec::new(), warden: None });

impl Live {
    fn tell_warden(&mut self) {
        let groups = self.children.values().map(|child| format!("{} ", child.id()));
        let folders = self.folders.iter().filter_map(|folder| Some(format!("{} ", folder.file_name()?.to_str()?)));
        let line = format!("{}:{}\n", String::from_iter(groups), String::from_iter(folders));
        self.warden.take_if(|warden| warden.write_all(line.as_bytes()).is_err());
    }

    /// Ends a child and its group.
    fn end(&mut self, key: u64) -> Option<Box<dyn ChildWrapper>> {
        let mut child = self.children.remove(&key)?;
        let killed = child.start_kill();
        self.tell_warden();
        killed.is_ok().then_some(child)
    }
}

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
    live.children.clear();
    live.tell_warden();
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
        match watching.and_then(|()| start_warden()) {
            Ok(warden) => LIVE.lock().warden = warden,
            Err(cause) => log::warn!("an interruption may leave programs running: {cause}"),
        }
    });
}

/// A child and all that it starts. Dropping it ends them.
pub struct Child(u64);

impl Child {
    pub fn spawn(
        mut command: Command,
        grants: Option<&Grants>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        watch_signals();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = grouped(command);
        let mut live = LIVE.lock();
        let mut child = match grants {
            Some(grants) => within(grants, || command.spawn())?,
            None => command.spawn()?,
        };
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(output), Some(errors)) = pipes else { unreachable!("all three streams are piped") };
        live.started += 1;
        let key = live.started;
        live.children.insert(key, child);
        live.tell_warden();
        Ok((Self(key), input, output, errors))
    }

    /// The exit status, once there is one. What the child started then ends too, and lets go of the pipes.
    pub fn reap(&self) -> Option<ExitStatus> {
        let mut live = LIVE.lock();
        let status = live.children.get_mut(&self.0)?.try_wait().ok()??;
        live.end(self.0);
        Some(status)
    }

    /// How long it has waited for a core, where the system says.
    pub fn time_in_queue(&self) -> Option<Duration> {
        let pid = LIVE.lock().children.get(&self.0)?.id();
        time_in_queue(pid)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let killed = LIVE.lock().end(self.0);
        if let Some(mut child) = killed {
            let _ = child.wait();
        }
    }
}

/// A temporary folder that even Ctrl-C removes.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        watch_signals();
        let folder = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir();
        let folder = folder.map_err(|cause| error!(File, "cannot make a temporary folder: {cause}"))?;
        let mut live = LIVE.lock();
        live.folders.push(folder.path().to_owned());
        live.tell_warden();
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut live = LIVE.lock();
        live.folders.retain(|folder| folder != self.0.path());
        live.tell_warden();
    }
}
