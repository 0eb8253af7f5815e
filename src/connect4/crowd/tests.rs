//! The playouts' board against the rules' own, and the search's proofs against a full walk of the game.

use super::policy::{UNIT, Weights};
use super::*;
use crate::connect4::tests::random_board;
use crate::connect4::{Grid, Rules, Status, Teams};
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::crowd::tests::{Ask, sums_to_one};
use crate::search::{Verdict, exp};

fn random_rules(rng: &mut SeededRng, most_players: usize, longest: usize) -> Rules {
    let players = 1 + rng.below(most_players) as u64;
    let teams = [Teams::Parity, Teams::Groups(vec![vec![1, players.max(2)]]), Teams::None, Teams::None, Teams::None];
    let teams = if players > 1 { &teams[rng.below(teams.len())] } else { &Teams::None };
    Rules::new(players, 3 + rng.below(longest - 2) as u64, teams).unwrap()
}

fn empty(width: u64, height: u64, players: u64) -> Board {
    Board::new(Grid::empty(width, height).unwrap(), Rules::new(players, 4, &Teams::None).unwrap(), 1)
}

fn search(searcher: &mut Searcher, board: &Board, ask: &Ask<usize>) -> Vec<(ScoredLine<usize>, Vec<f32>)> {
    ask.run(|params| searcher.choose(board, params))
}

#[test]
fn a_field_knows_every_win_and_its_odds_follow_from_its_lines() {
    let mut rng = SeededRng::new(1);
    for _ in 0..100 {
        let rules = random_rules(&mut rng, 9, 7);
        let mut board = random_board(&mut rng, &[(7, 6), (1, 9), (12, 1), (9, 8), (64, 2)], rules, 130);
        let policy = Policy::new(&rules, &WEIGHTS, 1.0);
        let mut field = Field::new(&board, &policy);
        loop {
            let (fresh, seat) = (Field::new(&board, &policy), &policy.seats[field.mover]);
            for column in 0..board.grid().width() {
                let odds = field.odds(column);
                assert_eq!((odds, odds == 0.0), (fresh.odds(column), board.is_full(column)));
                let wins = |player| !board.is_full(column) && board.wins_at(column, player);
                assert_eq!(field.wins_at(column), wins(board.turn()));
                assert_eq!(odds > 1e18, wins(board.turn()));
                let mut sum = 0;
                train::for_features(&field, column, |feature| sum += WEIGHTS.rows[seat.table].0[feature]);
                if !board.is_full(column) && !(1..=rules.players).any(wins) && (-40..100).contains(&sum) {
                    assert!((odds / exp(f32::from(sum) / UNIT) - 1.0).abs() < 0.01, "{board:?} {column}");
                }
            }
            let quiet: Vec<_> = board.playable().filter(|&column| !field.wins_at(column)).collect();
            if quiet.is_empty() {
                break;
            }
            let column = rng.pick(&quiet);
            field.drop(column);
            board.play(column);
        }
    }
}

/// Whether a team can make sure of an ending that it likes within so many drops, whatever the others do.
fn can_force(board: &Board, team: u8, drops: usize, likes: &dyn Fn(Option<u8>) -> bool) -> bool {
    let Status::Turn(mover) = board.status() else {
        return likes(if let Status::Winner(winner) = board.status() {
            Some(board.rules().team(winner))
        } else {
            None
        });
    };
    let mut results = board.playable().map(|column| can_force(&board.after(column), team, drops - 1, likes));
    drops > 0 && if board.rules().team(mover) == team { results.any(|won| won) } else { results.all(|won| won) }
}

/// Whether the game is sure to go to a rival of `team` if each side takes a win that it can force.
fn is_lost(board: &Board, team: u8) -> bool {
    let wins = |side| can_force(board, side, board.fillable(), &|winner| winner == Some(side));
    match (1..=board.rules().players).find(|&side| wins(side)) {
        Some(winner) => winner != team,
        None => !board.is_over() && board.playable().all(|column| is_lost(&board.after(column), team)),
    }
}

#[test]
fn lines_are_legal_and_repeatable_and_only_a_proof_gives_a_result() {
    let (mut rng, mut seen) = (SeededRng::new(2), [0; 3]);
    for _ in 0..1500 {
        let rules = random_rules(&mut rng, 4, 4);
        let board = random_board(&mut rng, &[(4, 4), (5, 3), (3, 5), (7, 6)], rules, 7);
        let (team, legal) = (rules.team(board.turn()), Vec::from_iter(board.playable()));
        let ask = Ask::random(&legal, &mut rng);
        let lines = search(&mut Searcher::new(MEGABYTE), &board, &ask);
        ask.check(&legal, &lines, |ask| search(&mut Searcher::new(MEGABYTE), &board, ask));
        for (line, chances) in lines {
            let has_rivals = (1..=rules.players).any(|player| rules.team(player) != team);
            assert!(if has_rivals { sums_to_one(&chances) } else { chances.is_empty() }, "{board:?} {chances:?}");
            let end = line.moves.iter().fold(board.clone(), |board, &column| {
                assert!(board.playable().any(|legal| legal == column), "{line:?}");
                board.after(column)
            });
            let (next, wins) = (board.after(line.moves[0]), |winner| winner == Some(team));
            let (kind, holds) = match line.verdict {
                Verdict::Guess(_) => continue,
                Verdict::Mate(turns @ 1..) => {
                    (0, can_force(&next, team, turns as usize * usize::from(rules.players) - 1, &wins))
                }
                Verdict::Mate(_) => (1, is_lost(&next, team)),
                Verdict::Draw => {
                    let holds_on = can_force(&next, team, 7, &|winner| winner.is_none() || wins(winner));
                    (2, holds_on && !can_force(&next, team, 7, &wins) && end.status() == Status::Draw)
                }
            };
            assert!(holds && end.is_over(), "{board:?} {ask:?} {line:?}");
            seen[kind] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn a_forced_win_is_found() {
    let (mut rng, mut long_wins) = (SeededRng::new(3), 0);
    for _ in 0..300 {
        let rules = random_rules(&mut rng, 3, 4);
        let board = random_board(&mut rng, &[(4, 4), (5, 4)], rules, 7);
        let team = rules.team(board.turn());
        if can_force(&board, team, 7, &|winner| winner == Some(team)) {
            let verdict = search(&mut Searcher::new(MEGABYTE), &board, &Ask::nodes(300_000))[0].0.verdict;
            assert!(matches!(verdict, Verdict::Mate(1..)), "{board:?} {verdict:?}");
            long_wins += usize::from(verdict != Verdict::Mate(1));
        }
    }
    assert!(long_wins > 5, "{long_wins}");
}

#[test]
fn the_tree_is_kept_as_play_goes_on_and_stays_within_its_memory() {
    let (mut searcher, mut board, mut kept) = (Searcher::new(MEGABYTE / 4), empty(5, 4, 3), 0);
    while !board.is_over() {
        let line = search(&mut searcher, &board, &Ask::nodes(40_000)).remove(0).0;
        assert!(searcher.tree.bytes() <= MEGABYTE / 4);
        board.play(line.moves[0]);
        if !board.is_over() && line.moves.len() > 2 {
            // With no nodes of its own, a search can know the rest of the line only from the last one's tree.
            let ask = Ask { is_stopped: true, ..Ask::nodes(1 << 30) };
            kept += usize::from(search(&mut searcher, &board, &ask)[0].0.moves.len() > 2);
        }
    }
    assert!(kept > 4, "{kept}");
}

#[test]
fn learnt_weights_beat_even_odds() {
    let trained = Weights::from_bytes(&train::train(10, &|_| ()).unwrap()).unwrap();
    let (board, even) = (empty(8, 7, 3), Weights::from_fn(|_, _| 0));
    for (weights, least) in [(&*WEIGHTS, 400), (&trained, 230)] {
        let policies = [weights, &even].map(|weights| Policy::new(board.rules(), weights, 1.0));
        let (mut noise, mut sums, mut wins) = (Noise(1), [0.0; MAX_SIDE], 0);
        for game in 0..600 {
            let mut fields = policies.each_ref().map(|policy| Field::new(&board, policy));
            while fields[0].fillable > 0 {
                let is_rival = fields[0].mover != game % 3;
                let column = fields[usize::from(is_rival)].pick(&mut noise, &mut sums);
                if fields[0].wins_at(column) {
                    wins += usize::from(!is_rival);
                    break;
                }
                fields.iter_mut().for_each(|field| field.drop(column));
            }
        }
        assert!(wins > least, "{wins} of 600");
    }
}
