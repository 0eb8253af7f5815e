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
    assert_eq!(Program::parse("cat").unwrap().with_path(Path::new("f")), Program::parse("cat f").unwrap());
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
