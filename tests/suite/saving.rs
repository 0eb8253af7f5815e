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
    let lines = run_in(folder.path(), &[], "save first\nsave lost\nsave loop\n").lines;
    assert!(lines[0] == "ok" && lines[1..].iter().all(|line| line.starts_with("error file ")), "{lines:?}");
    assert!(["first", "games/second", "lost", "loop"].iter().all(|link| at(link).is_symlink()));
    assert_eq!(at("games/game.pl").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn no_writer_replaces_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let record = "# crossdrop game version=1\nc4 new size=4x4\nc4 drop 1 2\n";
    let files = [
        ("record", record),
        ("isola", "board([c,-,x,h]).\n"),
        ("c4", "[].\n[x,-,-,x].\n[x,x,x,x].\n"),
        ("transcript", "> status\nturn c\nok\n"),
        ("page", "<!doctype html>\n<title>Review of 44</title>\n"),
        ("junit", "<?xml version=\"1.0\"?><testsuites/>"),
        ("program", "board([c,-,x,h]).\nfirst(X) :- board([X|_]).\n"),
        ("script", "newgame\ngo depth 1\n"),
        ("site", "<!doctype html>\n<title>Mine</title>\n"),
        ("essay", "Dear reader,\n"),
    ];
    fs::write(folder.path().join("t.golden"), files[3].1).unwrap();
    let writers: [(&[&str], &[&str], &str); 7] = [
        (&["record"], &[], "save format=game FILE"),
        (&["isola"], &[], "save format=rows FILE"),
        (&["c4"], &[], "c4 save format=board FILE"),
        (&["transcript"], &["--record", "FILE"], "show"),
        (&["page"], &["review", "44", "--depth", "1", "--html", "FILE"], ""),
        (&["junit"], &["check", "t.golden", "--junit", "FILE"], ""),
        (&[], &["book", "--size", "4x4", "--depth", "1", "FILE"], ""),
    ];
    for (own, arguments, input) in writers {
        for (name, text) in files {
            fs::write(folder.path().join("FILE"), text).unwrap();
            run_in(folder.path(), arguments, input);
            let is_kept = text_of(folder.path().join("FILE")) == text;
            assert_eq!(is_kept, !own.contains(&name), "{arguments:?} {input} over {name}");
        }
    }
}

#[test]
fn a_run_does_not_read_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p");
    for arguments in [&["solve", "p"][..], &["solve"], &["query", "columnsandplayers", "p"]] {
        fs::write(&path, "4453\n").unwrap();
        let mut engine = Command::new(BINARY);
        engine.args(arguments).current_dir(&folder).stdin(File::open(&path).unwrap());
        let output = engine.stdout(File::options().append(true).open(&path).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("also this program's output"), "{arguments:?}");
        assert_eq!((output.status.success(), text_of(&path).as_str()), (false, "4453\n"));
    }
}

#[test]
fn an_errors_line_does_not_come_from_a_files_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("line 9"), "\n[x,?,x].\n[x,x,x].\n").unwrap();
    let reply = &run_in(folder.path(), &["--json"], "c4 load line 9\n").lines[0];
    assert_eq!(serde_json::from_str::<serde_json::Value>(reply).unwrap()["line"], 2);
}
