//! Saving and recording destroy nothing but the file that was meant.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{BINARY, run_in};

fn text_of(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_save_spares_the_files_that_the_streams_are_redirected_to() {
    let folder = tempfile::tempdir().unwrap();
    let [script, log, errors] = ["script", "log", "errors"].map(|name| folder.path().join(name));
    let mut names = vec!["script", "log", "./errors"];
    names.extend(["/dev/stdout", "/dev/stderr", "/dev/stdin", "/dev/fd/1"].into_iter().filter(|_| cfg!(unix)));
    let commands: String = names.iter().map(|name| format!("save {name}\nc4 save {name}\n")).collect();
    fs::write(&script, &commands).unwrap();
    let appended = |path: &Path| {
        fs::write(path, "kept\n").unwrap();
        File::options().append(true).open(path).unwrap()
    };
    let mut engine = Command::new(BINARY);
    engine.current_dir(&folder).stdin(File::open(&script).unwrap()).stdout(appended(&log)).stderr(appended(&errors));
    assert!(engine.status().unwrap().success());
    assert_eq!((text_of(script), text_of(errors)), (commands, "kept\n".into()));
    let log = text_of(log);
    assert!(log.starts_with("kept\n"));
    assert_eq!(log.lines().filter(|line| line.starts_with("error file ")).count(), 2 * names.len(), "{log}");
}

#[test]
fn a_recording_spares_its_own_script() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script");
    fs::write(&script, "status\n").unwrap();
    let mut engine = Command::new(BINARY);
    let output =
        engine.arg("--record").arg(&script).stdin(File::open(&script).unwrap()).stderr(Stdio::piped()).output();
    let output = output.unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("this program's input"));
    assert_eq!(text_of(script), "status\n");
}

#[test]
fn a_save_spares_the_transcript_that_is_being_recorded_or_checked() {
    let folder = tempfile::tempdir().unwrap();
    let recorded = run_in(folder.path(), &["--record", "run.golden"], "save run.golden\nstatus\n");
    assert!(recorded.lines[0].starts_with("error file "), "{:?}", recorded.lines);
    let transcript = text_of(folder.path().join("run.golden"));
    assert!(transcript.ends_with("> status\nturn c\nok\n"));
    assert_eq!(run_in(folder.path(), &["check", "run.golden"], "").status, 0);
    assert_eq!(text_of(folder.path().join("run.golden")), transcript);
}

#[test]
fn a_read_only_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    fs::write(&path, "kept").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(run_in(folder.path(), &[], "save kept\n").lines, ["error file cannot write kept: it is read-only"]);
    assert_eq!(text_of(path), "kept");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("games")).unwrap();
    for (link, target) in
        [("first", "games/second"), ("games/second", "game.pl"), ("lost", "no/game.pl"), ("loop", "loop")]
    {
        symlink(target, at(link)).unwrap();
    }
    assert_eq!(run_in(folder.path(), &[], "save first\nload games/game.pl\n").lines, ["ok", "turn c", "ok"]);
    fs::set_permissions(at("games/game.pl"), fs::Permissions::from_mode(0o640)).unwrap();
    let lines = run_in(folder.path(), &[], "c4 save first\nsave lost\nsave loop\n").lines;
    assert!(lines[0] == "ok" && lines[1..].iter().all(|line| line.starts_with("error file ")), "{lines:?}");
    assert!(["first", "games/second", "lost", "loop"].iter().all(|link| at(link).is_symlink()));
    assert_eq!(at("games/game.pl").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
