use std::time::Duration;

use super::*;

fn shell(script: &str) -> Program {
    Program::from_words(["sh", "-c", script]).unwrap()
}

fn ample() -> Allowance {
    Allowance::new(Duration::from_secs(60), 1000)
}

fn brief() -> Allowance {
    Allowance::new(Duration::from_millis(50), 1000)
}

fn assert_ends(pid: &str) {
    let is_gone = || {
        let state = Program::from_words(["ps", "-o", "stat=", "-p", pid]).unwrap().run(None, ample()).unwrap().output;
        std::thread::sleep(Duration::from_millis(10));
        state.trim().is_empty() || state.contains('Z')
    };
    assert!((0..1000).any(|_| is_gone()), "{pid} is still running");
}

#[test]
fn a_line_is_split_but_never_expanded() {
    let program = Program::parse("echo 'a  b' $HOME * --in={} ;").unwrap().with_path(Path::new("x y"));
    assert_eq!(program.run(None, ample()).unwrap().output, "a  b $HOME * --in=x y ;\n");
    assert_eq!(Program::parse("cat").unwrap().with_path(Path::new("f")).arguments, ["f"]);
    assert!(Program::parse("echo 'a").is_err() && Program::parse(" ").is_err());
}

#[test]
fn a_path_with_spaces_is_one_program() {
    let scratch = Scratch::new().unwrap();
    let path = scratch.path().join("Ann's own bot");
    std::os::unix::fs::symlink("/bin/sh", &path).unwrap();
    let mut talk = Program::parse(path.to_str().unwrap()).unwrap().start(Some(scratch.path())).unwrap();
    talk.send("ls; printf 'one\\r\\ntwo'; echo oops >&2; exit 3");
    for line in ["Ann's own bot", "one", "two"] {
        assert_eq!(talk.read_line(&mut ample()).unwrap(), line);
    }
    assert!(matches!(talk.read_line(&mut ample()), Err(Failure::Ended(status)) if status.code() == Some(3)));
    assert_eq!(talk.errors(), "oops");
}

#[test]
fn limits_hold() {
    assert_eq!(shell("sleep 600").run(None, brief()).unwrap().end, Err(Failure::Late));
    assert_eq!(shell("exec >&-; sleep 600").run(None, brief()).unwrap().end, Err(Failure::Late));
    assert_eq!(shell("yes >&2").run(None, brief()).unwrap().end, Err(Failure::Late));
    let flood = shell("yes").run(None, ample()).unwrap();
    assert_eq!((flood.end, flood.output.len()), (Err(Failure::Flood), 1000));
    assert_eq!(shell("cat /dev/zero").start(None).unwrap().read_line(&mut ample()), Err(Failure::Flood));
}

#[test]
fn a_program_that_never_reads_blocks_nobody() {
    let mut talk = shell("sleep 600").start(None).unwrap();
    talk.send(&"x".repeat(1 << 20));
    assert_eq!(talk.read_line(&mut brief()), Err(Failure::Late));
}

#[test]
fn grandchildren_end_too() {
    let run = shell("sleep 600 & echo $!").run(None, ample()).unwrap();
    assert!(run.end.unwrap().success());
    assert_ends(run.output.trim());

    let mut talk = shell("sleep 600 & echo $!; wait").start(None).unwrap();
    let pid = talk.read_line(&mut ample()).unwrap();
    drop(talk);
    assert_ends(&pid);
}

#[test]
fn a_script_runs_without_its_run_bit_and_with_windows_line_ends() {
    let scratch = Scratch::new().unwrap();
    let path = scratch.path().join("bot");
    std::fs::write(&path, "#!/usr/bin/env sh\r\necho hello #\r\n").unwrap();
    let program = Program::from_words([&path]).unwrap();
    assert_eq!(program.run(None, ample()).unwrap().output, "hello\n");
    assert!(program.exists() && shell("").exists() && !Program::parse("./no-such-bot").unwrap().exists());
}

#[test]
fn a_confined_program_reaches_only_what_it_is_given() {
    if !crate::platform::process::confines() {
        // Straight to stderr, since a passing test's own prints are hidden.
        return std::io::Write::write_all(&mut std::io::stderr(), b"skipped a test: there is no Landlock\n").unwrap();
    }
    let (home, other) = (tempfile::tempdir().unwrap(), Scratch::new().unwrap());
    let at = |name: &str| home.path().join(name);
    for name in ["exam/answer", "exam/bot", "notes/answer", "notes/game-1", "logs/old"] {
        std::fs::create_dir_all(at(name).parent().unwrap()).unwrap();
        std::fs::write(at(name), "text").unwrap();
    }
    std::fs::write(other.path().join("theirs"), "text").unwrap();
    std::os::unix::fs::symlink(at("exam"), at("link")).unwrap();
    let hiding = Confinement::new().hiding(&at("exam")).hiding_names(&at("notes"), |name| name.starts_with("game"));
    assert!(hiding.clone().writing_to(&[at("")]).is_err() && hiding.clone().writing_to(&[at("notes")]).is_err());
    let confinement = hiding.writing_to(&[at("logs")]).unwrap();
    let succeeds = |script: &str| {
        let program = shell(script).with_path(&at("exam/bot")).with_path(&at("notes/game-1")).confined(&confinement);
        program
            .with_variable("OTHER", other.path().display())
            .run(Some(home.path()), ample())
            .unwrap()
            .end
            .unwrap()
            .success()
    };
    for script in ["cat notes/answer $0", "echo > logs/new; cat logs/new", "echo > $TMPDIR/mine", "echo > /dev/null"] {
        assert!(succeeds(script), "{script}");
    }
    let reads = ["cat exam/answer", "cat link/answer", "cat $1", "cat $OTHER/theirs", "ln exam/answer logs/copy"];
    let writes = ["echo > $0", "echo > new", "echo >> notes/answer", "rm notes/answer", "mv exam logs"];
    for script in reads.into_iter().chain(writes) {
        assert!(!succeeds(script), "{script}");
    }
    assert_eq!(std::fs::read_to_string(at("exam/answer")).unwrap(), "text");
}
