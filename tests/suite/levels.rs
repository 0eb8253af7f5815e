//! The levels: what each one notices, and how they rank.

use std::collections::HashSet;

use crate::support::{fields, run};

/// The `bestmove`s of a script that is run once for each seed.
fn moves_by_seed(seeds: u64, script: impl Fn(u64) -> String) -> Vec<String> {
    let lines = run(&[], (0..seeds).map(script).collect::<String>()).lines;
    fields(&lines, "bestmove").into_iter().map(String::from).collect()
}

/// How often in a hundred a level answers `position` with one of `columns`.
fn percent_playing(level: u32, position: &str, columns: &str) -> usize {
    let seeds = if level < 6 { 100 } else { 4 };
    let moves =
        moves_by_seed(seeds, |seed| format!("c4 new seed={seed} level={level}\nc4 position {position}\nc4 go\n"));
    100 * moves.iter().filter(|column| columns.contains(*column)).count() / moves.len()
}

#[test]
fn every_level_blocks_an_open_three_more_often_than_chance_and_from_level_4_always() {
    let blocks: Vec<_> = (1..=9).map(|level| percent_playing(level, "445", "36")).collect();
    assert!(blocks[0] > 100 * 2 / 7 && blocks.is_sorted() && blocks[3] == 100, "{blocks:?}");
}

#[test]
fn every_level_takes_a_win_and_makes_a_block() {
    for level in 1..=10 {
        assert_eq!([percent_playing(level, "171717", "1"), percent_playing(level, "17171", "1")], [100, 100]);
    }
}

#[test]
fn a_game_below_level_10_repeats_with_its_seed_and_varies_with_another() {
    for (start, go) in [("newgame first=c", "go\n"), ("c4 new", "c4 go\n")] {
        for level in 1..=9 {
            let moves = moves_by_seed(6, |seed| format!("{start} seed={} level={level}\n{}", seed % 5, go.repeat(4)));
            let games: Vec<_> = moves.chunks(4).collect();
            assert_eq!(games[0], games[5]);
            assert!(games.iter().collect::<HashSet<_>>().len() > 2, "{start} level {level}: {games:?}");
        }
    }
}

#[test]
fn the_last_two_of_many_players_search_as_a_game_of_two() {
    let search = |fen: &str| run(&[], format!("position fen {fen}\nhint depth 3\n")).lines[2..].to_vec();
    let of_two = search("**5/**1p3/7/7/7/3P3/7 b");
    assert_eq!(fields(&of_two, "bestmove").len(), 1);
    assert_eq!(search("p*5/**1Q3/7/7/7/3P3/7 3 b"), of_two);
}

#[test]
fn a_level_beats_the_one_two_below() {
    for (start, go, first) in [("newgame first=c", "go", "c"), ("c4 new", "c4 go", "1")] {
        for level in 3..=5 {
            // The weaker level moves first. Moves after the end are refused.
            let rounds = format!("{go} level {}\n{go} level {level}\n", level - 2).repeat(25);
            let lines =
                run(&[], (0..20).map(|seed| format!("{start} seed={seed}\n{rounds}")).collect::<String>()).lines;
            let wins = fields(&lines, "winner").into_iter().filter(|&winner| winner != first).count();
            assert!(wins > 12, "{start} level {level}: {wins} of 20");
        }
    }
}

#[test]
fn among_three_players_every_level_takes_a_win_and_makes_a_block() {
    for level in 1..=10 {
        for drops in ["1 5 7 1 6 5 1 7 6", "1 5 7 1 6 5 1 7"] {
            let script =
                |seed| format!("c4 new players=3 seed={seed} level={level}\nc4 drop {drops}\nc4 go nodes 2000\n");
            assert_eq!(moves_by_seed(5, script), ["1"; 5], "level {level} after {drops}");
        }
    }
}
