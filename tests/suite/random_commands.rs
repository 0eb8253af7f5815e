//! Seeded random sessions: one reply a command, no panic, and no change after an error.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// `#` stands for a number.
const TEMPLATES: &str = "newgame size=#x# players=# seed=#|newgame size=#x#x# first=random homes=fixed|newgame level=#|move # # cross # #|\
    move #,#,# cross (#,#,#)|go random|go random|go random|go nodes #|go depth 2|hint nodes 2000|solve nodes 3000|options # # nth=#|crosses # #|\
    perft 1|undo #|history|moves|position startpos moves d1d2,d2d#|position fen #p#/#/P*# b - - # #|position fen P#/#p|save format=flat F|load F|\
    c4 new size=#x# players=# connect=#|c4 new size=#x# teams=#+#,# players=#|c4 new size=#x# level=#|c4 drop # # #|c4 drop #|c4 position ###|\
    c4 undo #|c4 replay|c4 go nodes 500|c4 go random|c4 go random|c4 hint depth 2|c4 solve weak nodes 500|c4 analyze nodes 500|c4 perft 2|c4 fen|\
    c4 fewestdrops player=# limit=3|c4 notstackedteammates|c4 save F|c4 load turn=# F|setoption name MultiPV value #|setoption name Level value #|\
    setoption name Hash value #|setoption name UCI_Variant value isolation|help go|ucinewgame|\
    redo #|redo|undo|c4 undo|c4 redo #|c4 redo|state|c4 moves|c4 history|c4 replay #|c4 position fen #/#/Pp# b moves #|c4 position startpos moves # P@c#|\
    c4 position #,#|save format=game F|c4 save format=game F|export format=game|export format=facts|c4 export|c4 load size=#x# layout=columns F|\
    import \"newgame size=# seed=#\\nmove # # cross # #\"|c4 import \"c4 new size=#x#\\nc4 drop # #\\nc4 drop #\"|c4 import turn=# \"[[-,-,-],[#,-,#]]\"|\
    move d1d#,d2d#|move {\"step\":[#,#],\"cross\":[#,#]}|hint nodes 200 searchmoves # # cross # #|c4 hint depth 2 searchmoves # #|go nodes 300 level #|\
    analyze nodes 300 lines #|c4 analyze nodes 300 lines #|review nodes 30|c4 review nodes 30|c4 puzzle seed=# difficulty=0|puzzle difficulty=6";
const STATE: [&str; 5] = ["state", "export format=game", "c4 state", "c4 export format=game", "c4 hint random"];

fn random_command(dice: &mut ChaCha8Rng, file: &str) -> String {
    let mut below = |bound: usize| dice.next_u32() as usize % bound;
    let templates: Vec<&str> = TEMPLATES.split('|').collect();
    let mut command = String::new();
    for c in templates[below(templates.len())].chars() {
        match (c, below(40)) {
            ('#', 0) => command += ["0", "27", "64", "-1", "18446744073709551615", "99999999999999999999"][below(6)],
            ('#', _) => command += &(1 + below(7)).to_string(),
            ('F', _) => command += file,
            (' ', 0) if !command.contains("save") && !command.contains("go") && !command.contains("nodes") => {
                command += [" \u{1b}", "=", " é ", "\t", " \"", " \u{2028}x "][below(6)]
            }
            _ => command.push(c),
        }
    }
    command
}

#[test]
fn each_command_gets_one_reply_and_an_error_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved").display().to_string();
    for seed in 0..6 {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let is_endless = |command: &String| command.contains("nodes 18446");
        let commands: Vec<_> = std::iter::repeat_with(|| random_command(&mut dice, &file))
            .filter(|command| !is_endless(command))
            .take(1200)
            .collect();
        let script: String = commands.iter().map(|command| format!("{command}\n{}\n", STATE.join("\n"))).collect();
        let mut output = Vec::new();
        crossdrop::serve(crossdrop::Engine::with_seed(seed), std::io::Cursor::new(script), &mut output).unwrap();

        let output = String::from_utf8(output).unwrap();
        assert!(
            !output.contains("internal failure")
                && !output.contains(|c: char| c != '\n' && (c.is_control() || c == '\u{2028}'))
        );
        let lines: Vec<&str> = output.lines().collect();
        let replies: Vec<&[&str]> = lines.split_inclusive(|line| *line == "ok" || line.starts_with("error ")).collect();
        assert_eq!(replies.len(), commands.len() * (1 + STATE.len()));
        let steps: Vec<_> = replies.chunks(1 + STATE.len()).collect();
        for (pair, command) in steps.windows(2).zip(&commands[1..]).filter(|(pair, _)| pair[1][0].last() != Some(&"ok"))
        {
            assert_eq!(pair[1][0].len(), 1, "{command}");
            assert_eq!(pair[0][1..], pair[1][1..], "{command}");
        }
    }
}
