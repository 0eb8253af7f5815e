//! `crossdrop bench`: fixed searches whose node count signs a build.

use std::time::Instant;

use super::output::show;
use crate::engine::{Engine, NewConnect4, SearchRequest};
use crate::error::Result;
use crate::platform::{Cpu, on_worker};
use crate::protocol::parse;
use crate::search::{Job, Limits};

enum Work {
    /// The keys of `newgame`, and a depth.
    IsolaSearch(&'static str, u64),
    IsolaProof(&'static str),
    /// The keys of `c4 new`, and a depth.
    Connect4Search(&'static str, u64),
    /// A size, and drops.
    Connect4Proof([u64; 2], &'static [u64]),
}

const WORK: [(&str, Work); 8] = [
    ("isola 7x7 search", Work::IsolaSearch("size=7", 10)),
    ("isola 11x11 search", Work::IsolaSearch("size=11", 7)),
    ("isola 9x9, 4 players search", Work::IsolaSearch("size=9 players=4", 6)),
    ("isola 5x5 proof", Work::IsolaProof("size=5")),
    ("c4 7x6 proof", Work::Connect4Proof([7, 6], &[4, 4, 5, 3, 2, 5, 3])),
    ("c4 7x5 proof", Work::Connect4Proof([7, 5], &[4, 4, 3])),
    ("c4 9x4 proof", Work::Connect4Proof([9, 4], &[5, 5, 4, 6, 2, 3])),
    ("c4 12x9, 3 players search", Work::Connect4Search("size=12x9 players=3", 9)),
];

pub fn run() -> Result<bool> {
    show!("cpu {}", Cpu::best().name());
    let (started, mut total) = (Instant::now(), 0);
    for (name, work) in &WORK {
        let (job, begun) = (Job::unattended(), Instant::now());
        on_worker(|| perform(work, &job), || ())?.0?;
        show!("{name}: {} nodes in {} ms", job.nodes(), begun.elapsed().as_millis());
        total += job.nodes();
    }
    show!("{total} nodes {:.0} nps", total as f64 / started.elapsed().as_secs_f64());
    Ok(true)
}

fn perform(work: &Work, job: &Job) -> Result<()> {
    let Engine { mut isola, mut connect4, mut shared } = Engine::new(1);
    let to_depth = |depth| SearchRequest {
        limits: Limits { depth: Some(depth), ..Limits::default() },
        ..SearchRequest::default()
    };
    shared.options.own_book = false;
    match *work {
        Work::IsolaSearch(keys, depth) => {
            isola.new_game(&mut shared, &parse::new_isola(keys)?)?;
            isola.choose(&shared, &to_depth(depth), true, job, &|_, _| ()).map(drop)
        }
        Work::IsolaProof(keys) => {
            isola.new_game(&mut shared, &parse::new_isola(keys)?)?;
            isola.solve(&shared, &Limits::default(), job).map(drop)
        }
        Work::Connect4Search(keys, depth) => {
            connect4.new_game(&mut shared, &parse::new_connect4(keys)?)?;
            connect4.choose(&shared, &to_depth(depth), true, job, &|_, _| ()).map(drop)
        }
        Work::Connect4Proof(size, drops) => {
            connect4.new_game(&mut shared, &NewConnect4 { size, ..NewConnect4::default() })?;
            connect4.set_drops(drops)?;
            connect4.solve(&shared, &Limits::default(), false, job).map(drop)
        }
    }
}
