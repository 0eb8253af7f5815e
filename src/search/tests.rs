//! Budgets, clocks and odds, by their arithmetic alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::limits::Clock;
use super::*;
use crate::platform::SeededRng;

const OVERHEAD: Duration = Duration::from_millis(10);

/// The hard and soft times for a move, in microseconds.
fn allotted(left: u64, increment: u64, moves_to_go: Option<u64>, turns_left: u32) -> (u64, u64) {
    let clock = Clock { left: Some(Duration::from_micros(left)), increment: Duration::from_micros(increment) };
    let (job, limits) =
        (Job::unattended(), Limits { clocks: [Clock::default(), clock], moves_to_go, ..Limits::default() });
    let (hard, soft) = limits.for_move(job.unlimited(), 1, OVERHEAD, 1, turns_left);
    (hard.reach(1_000_000), soft.reach(1_000_000))
}

#[test]
fn a_player_who_takes_all_its_time_never_loses_on_the_clock() {
    let mut rng = SeededRng::new(1);
    for _ in 0..300 {
        let (mut left, increment) = (rng.pick(&[20_000, 1_000_000, 300_000_000]), rng.pick(&[0, 1000, 5_000_000]));
        for _ in 0..200 {
            let (hard, soft) =
                allotted(left, increment, rng.pick(&[None, Some(0), Some(1), Some(40)]), 3 + rng.below(38) as u32);
            assert!(soft <= hard && hard + OVERHEAD.as_micros() as u64 <= left, "{hard} of {left}");
            left = left - hard + increment;
        }
    }
}

#[test]
fn a_move_gets_about_an_even_share_of_the_clock() {
    for (moves_to_go, increment, share) in
        [(None, 0, 3_000_000), (Some(10), 0, 6_000_000), (None, 1_000_000, 4_000_000)]
    {
        let (hard, soft) = allotted(60_000_000, increment, moves_to_go, 20);
        assert!((share / 2..share).contains(&soft) && (share..=2 * share).contains(&hard), "{soft} {hard}");
    }
}

#[test]
fn a_young_meter_sees_a_shared_stop_flag_within_a_few_nodes() {
    for (nodes, patience) in [(0, 8), (1000, 16), (1_000_000, 1024)] {
        let flag = Arc::new(AtomicBool::new(false));
        let signal = Signal::watching(flag.clone());
        let job = Job::new(&signal, &|_| ());
        let mut meter = job.unlimited().meter();
        assert!(!(0..nodes).any(|_| meter.spend(1)));
        flag.store(true, Relaxed);
        assert!((0..patience).any(|_| meter.spend(1)));
    }
}

#[test]
fn odds_and_scores_agree_with_the_library() {
    for score in -690..=690 {
        let power = score as f32 / 100.0;
        assert!((exp(2.0 * power) / (2.0 * power).exp() - 1.0).abs() < 0.01);
        assert_eq!(logit(1.0 / (1.0 + (-power).exp())), score);
    }
    assert_eq!([logit(0.0), logit(1.0)], [-690, 690]);
}
