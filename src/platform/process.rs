//! What each operating system can do to hold another program in check.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Stdio};
use std::time::Duration;

use process_wrap::std::CommandWrap;

pub use confinement::{confines, within};

/// Keeps the last line that it is sent, and at the end of its input ends the groups and removes the folders on it.
const WARDEN: &str = r#"while IFS=: read -r g f; do groups=$g folders=$f; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- $folders"#;

/// What one run of a program is granted.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Grants {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// Whether it may list every folder and use the network.
    pub is_open: bool,
}

/// The command as the head of a group, which takes in all that it starts and can be ended as one.
pub fn grouped(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
    command
}

/// Starts a shell that outlives this process and clears up after it: no handler sees `kill -9`, and one for a hang-up
/// would defeat `nohup`. It takes lines of `GROUPS:FOLDERS`, the folders by their names in the temporary folder.
/// Windows needs none, as it ends a job whose owner has gone.
pub fn start_warden() -> io::Result<Option<ChildStdin>> {
    if !cfg!(unix) {
        return Ok(None);
    }
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WARDEN]).current_dir(std::env::temp_dir());
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(grouped(shell).spawn()?.stdin().take())
}

/// Calls `end` with the number of a signal that asks this process to end.
#[cfg(unix)]
pub fn on_ending_signal(end: fn(i32)) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(end)).map(drop)
}

#[cfg(not(unix))]
pub fn on_ending_signal(end: fn(i32)) -> io::Result<()> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(move || end(SIGINT)).map_err(io::Error::other)
}

/// Words to put before a command, which cap its memory and the size of each file that it writes.
pub fn capping_words(memory_bytes: usize, file_bytes: usize) -> Vec<OsString> {
    let (kilobytes, blocks) = (memory_bytes / 1024, file_bytes / 512);
    let script = format!(r#"{{ ulimit -c 0; ulimit -d {kilobytes}; ulimit -f {blocks}; }} 2>/dev/null; exec "$@""#);
    if cfg!(unix) { ["/bin/sh", "-c", &script, "sh"].map(OsString::from).into() } else { Vec::new() }
}

/// How long a process has been ready to run while others had the cores. Only Linux says.
pub fn time_in_queue(pid: u32) -> Option<Duration> {
    let figures = std::fs::read_to_string(format!("/proc/{pid}/schedstat")).ok()?;
    figures.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

#[cfg(target_os = "linux")]
mod confinement {
    use std::io;
    use std::os::fd::OwnedFd;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
        Scope, path_beneath_rules,
    };

    use super::Grants;

    /// Its rights cover reading and every way of writing. An older kernel enforces those that it knows.
    const FILES: ABI = ABI::V3;

    /// Whether this system enforces a confinement.
    pub fn confines() -> bool {
        let ruleset = Ruleset::default().handle_access(AccessFs::ReadFile).and_then(Ruleset::create);
        ruleset.is_ok_and(|ruleset| Option::<OwnedFd>::from(ruleset).is_some())
    }

    fn ruleset(grants: &Grants) -> Result<RulesetCreated, RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(FILES))?.scope(Scope::Signal)?;
        if !grants.is_open {
            ruleset = ruleset.handle_access(AccessNet::BindTcp | AccessNet::ConnectTcp)?;
        }
        ruleset
            .create()?
            // Python lists a script's folder to import from it, and a right reaches all that is below.
            .add_rules(path_beneath_rules(grants.is_open.then_some("/"), AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(&grants.readable, AccessFs::from_read(FILES)))?
            .add_rules(path_beneath_rules(&grants.writable, AccessFs::from_all(FILES)))
    }

    /// Runs `spawn` on a thread that has given up all but `grants`, which its children inherit.
    pub fn within<T: Send>(grants: &Grants, spawn: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        let confined = || {
            ruleset(grants).and_then(RulesetCreated::restrict_self).map_err(io::Error::other)?;
            spawn()
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, confined)?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

#[cfg(not(target_os = "linux"))]
mod confinement {
    pub fn confines() -> bool {
        false
    }

    pub fn within<T>(_: &super::Grants, spawn: impl FnOnce() -> T) -> T {
        spawn()
    }
}
