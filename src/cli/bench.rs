//! `crossdrop bench`: fixed searches whose node count signs a build.

use std::time::Instant;

use super::output::show;
use crate::error::Result;
use crate::game::{Action, Edit, GameKind, Games, ParsedMove, Purpose, Request, SearchRequest, Setting};
use crate::platform::{Cpu, on_worker};
use crate::protocol::parse;
use crate::search::{Limits, Signal};

/// A name, a game with its keys and drops, and a depth to search to, or `None` for a proof.
type Work = (&'static str, GameKind, &'static str, &'static [u64], Option<u64>);

const WORK: [Work; 8] = [
    ("isola 7x7 search", GameKind::Isola, "size=7", &[], Some(9)),
    ("isola 11x11 search", GameKind::Isola, "size=11", &[], Some(7)),
    ("isola 9x9, 4 players search", GameKind::Isola, "size=9 players=4", &[], Some(6)),
    ("isola 5x5 proof", GameKind::Isola, "size=5", &[], None),
    ("c4 7x6 proof", GameKind::Connect4, "size=7x6", &[4, 4, 5, 3, 2, 5, 3], None),
    ("c4 7x5 proof", GameKind::Connect4, "size=7x5", &[4, 4, 3], None),
    ("c4 9x4 proof", GameKind::Connect4, "size=9x4", &[5, 5, 4, 6, 2, 3], None),
    ("c4 12x9, 3 players search", GameKind::Connect4, "size=12x9 players=3", &[], Some(9)),
];

pub fn run() -> Result<bool> {
    show!("cpu {}", Cpu::best().name());
    let (started, mut total) = (Instant::now(), 0);
    for work @ (name, ..) in WORK {
        let begun = Instant::now();
        let nodes = on_worker(|| perform(work), || ())?.0?;
        show!("{name}: {nodes} nodes in {} ms", begun.elapsed().as_millis());
        total += nodes;
    }
    show!("{total} nodes {:.0} nps", total as f64 / started.elapsed().as_secs_f64());
    Ok(true)
}

fn perform((_, game, keys, drops, depth): Work) -> Result<u64> {
    let search = SearchRequest { limits: Limits { depth, ..Limits::default() }, ..SearchRequest::default() };
    let requests = [
        Request::Set(Setting::OwnBook(false)),
        Request::Game(game, Action::Edit(Edit::New(parse::new_game(game, keys)?))),
        Request::Game(game, Action::Edit(Edit::Play(drops.iter().copied().map(ParsedMove::Column).collect()))),
        Request::Game(
            game,
            match depth {
                Some(_) => Action::Search(Box::new(search), Purpose::Hint),
                None => Action::Solve { limits: Box::default(), weak: false },
            },
        ),
    ];
    let (mut games, signal) = (Games::new(1), Signal::default());
    requests.iter().try_for_each(|request| games.answer(request, &signal, &|_| ()).map(drop))?;
    Ok(signal.nodes())
}
