//! What searches say that they have proved.

use std::fs;
use std::path::Path;

use crate::support::{Finished, data, fields, run, run_in};

const WON_BY_INDUCTION: &str = "position fen 4***/3***1/3*3/2*1***/2*1***/2***P1/2*1*1p w - d1,d7";

fn answer(script: &str) -> Vec<String> {
    run(&[], format!("setoption name OwnBook value false\n{script}\n")).lines
}

fn is_win(info: &str) -> bool {
    info.contains("score mate") && !info.contains("mate -")
}

fn pv(info: &str) -> Vec<&str> {
    info.split_once(" pv ").unwrap().1.split(' ').collect()
}

#[test]
fn a_proved_win_is_kept_and_played_whatever_the_limit() {
    let mut proved = 0;
    for (lines, only) in [(1, ""), (3, ""), (1, "searchmoves 4 5")] {
        for nodes in [100_000, 200_000, 300_000, 700_000] {
            let reply = answer(&format!(
                "setoption name MultiPV value {lines}\nc4 position 47775612\nc4 hint nodes {nodes} {only}"
            ));
            let best = fields(&reply, "info").into_iter().filter(|info| lines == 1 || info.contains("multipv 1"));
            let since_proof: Vec<_> = best.skip_while(|info| !is_win(info)).collect();
            assert!(since_proof.iter().all(|info| is_win(info)), "{reply:?}");
            if let Some(last) = since_proof.last() {
                assert_eq!(fields(&reply, "bestmove"), pv(last)[..1]);
                assert_ne!(pv(last)[0], "5", "column 5 only draws");
                proved += 1;
            }
        }
    }
    assert!(proved >= 3, "{proved}");
}

#[test]
fn isola_proves_with_several_lines_and_with_searchmoves() {
    let several = answer(&format!("setoption name MultiPV value 3\n{WON_BY_INDUCTION}\nhint nodes 20000000"));
    let infos = fields(&several, "info");
    for info in &infos[infos.len() - 3..] {
        assert!(is_win(info), "{info}");
        let moves = pv(info);
        let end = answer(&format!("{WON_BY_INDUCTION} moves {}", moves.join(" ")));
        assert_eq!((fields(&end, "winner"), moves.len() % 2), (vec!["c"], 1), "{end:?}");
        let alone = answer(&format!("{WON_BY_INDUCTION}\nhint nodes 20000000 searchmoves {}", moves[0]));
        assert!(is_win(fields(&alone, "info").last().unwrap()), "{alone:?}");
    }
}

#[test]
fn a_low_level_scores_the_position_and_not_its_own_move() {
    for level in 1..=9 {
        let reply =
            answer(&format!("position fen *1*1/1*2/**Pp/1**1 b\n{}", format!("hint level {level}\n").repeat(3)));
        assert!(!fields(&reply, "info").is_empty() && !reply.iter().any(|line| line.contains("mate -")), "{reply:?}");
    }
}

#[test]
fn a_line_has_a_reply_even_when_the_book_answers_at_once() {
    let reply = run(&[], "c4 position 52462\nc4 hint depth 20\nc4 hint nodes 1\nnewgame\nhint nodes 1\n").lines;
    let infos = fields(&reply, "info");
    assert!(infos.len() >= 3 && infos.iter().all(|info| pv(info).len() > 1), "{reply:?}");
}

#[test]
fn repeated_searchmoves_cost_no_more_nodes() {
    let hint = |times| answer(&format!("c4 hint depth 6 searchmoves {}", "3 4 ".repeat(times)));
    assert_eq!((hint(40_000), fields(&hint(1), "bestmove").len()), (hint(1), 1));
}

/// Solves one position with a checkpoint in `folder`.
fn solve_from(folder: &Path, size: &str, file: &str) -> Finished {
    run_in(folder, &["solve", "--size", size, "--checkpoint", file, "--stats"], "4544\n")
}

#[test]
fn a_checkpoint_of_version_1_or_a_fresh_one_spares_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(data("formats/8x4-1.checkpoint"), folder.path().join("released")).unwrap();
    let [first, second, released] = ["fresh", "fresh", "released"].map(|file| solve_from(folder.path(), "8x4", file));
    let nodes = |run: &Finished| run.errors.split(' ').next().unwrap().parse::<u64>().unwrap();
    for resumed in [second, released] {
        assert!(resumed.status == 0 && resumed.lines == first.lines && nodes(&resumed) < nodes(&first) / 4);
    }
}

#[test]
fn a_file_that_is_not_this_boards_checkpoint_is_refused_and_left_alone() {
    let (folder, sound) = (tempfile::tempdir().unwrap(), fs::read(data("formats/8x4-1.checkpoint")).unwrap());
    let cases = [
        ("9x4", &sound[..], "for another board: 8x4"),
        ("8x4", &sound[..sound.len() - 1], "damaged"),
        ("8x4", b"keep me", "not a Crossdrop checkpoint"),
    ];
    for (size, bytes, why) in cases {
        fs::write(folder.path().join("file"), bytes).unwrap();
        let refused = solve_from(folder.path(), size, "file");
        assert!(refused.status == 1 && refused.lines.is_empty() && refused.errors.contains(why), "{}", refused.errors);
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), bytes);
    }
}
