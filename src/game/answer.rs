//! Either game behind one interface: an action goes in, and a reply comes out.

use super::context::Call;
use super::game::Game;
use super::keys::Key;
use super::kind::GameKind;
use super::notation::{Large, PlayerName};
use super::options::Options;
use super::reply::{Chosen, Header, Moved, Replayed, Reply, Started, State};
use super::request::{Action, Edit, Purpose};
use super::results::Status;
use super::rules::Position;
use super::search::Search;
use crate::error::{Result, in_range};
use crate::search::Job;

/// The depth bounds the recursion, and so the stack.
const MAX_PERFT_DEPTH: usize = 200;
const STOPPED: Reply = Reply::Stopped { stopped: true };

/// For a front end that picks its game at run time.
pub trait AnyGame: Send {
    /// An action that fails changes nothing. Time limits count from when the call's clock was started.
    fn answer(&mut self, action: &Action, call: Call) -> Result<Reply>;
    /// How the game stands, by seat, and the seat whose turn it is or would be.
    fn standing(&self) -> (Status, usize);
    /// The edits of `history`.
    fn line_edits(&self) -> Vec<Edit>;
    fn record_edits(&self, options: &Options) -> Vec<Edit>;
}

impl<P: Position> AnyGame for Game<P> {
    fn answer(&mut self, action: &Action, call: Call) -> Result<Reply> {
        let (history, search) = (&mut self.history, |limits| Search::hosted(limits, call));
        Ok(match action {
            Action::Edit(Edit::Play(moves)) if moves.len() == 1 => {
                let out = history.play(history.position().check(&moves[0])?)?;
                Reply::Moved(self.moved(out))
            }
            Action::Edit(Edit::Replay(count)) => {
                let (skipped, played) = history.replay(*count)?;
                Reply::Replayed(Replayed { skipped, played, status: self.named_status() })
            }
            Action::Edit(edit @ Edit::New(_)) => self.edit(edit).map(|()| self.started_reply())?,
            Action::Edit(edit @ Edit::Comment(_)) => self.edit(edit).map(|()| Reply::Done {})?,
            Action::Edit(edit) => self.edit(edit).map(|()| self.status_reply())?,
            // A Connect Four file's reply names its board, and an Isola file's does not.
            Action::Load(source) => {
                self.load(source).map(|()| P::KIND.either(self.status_reply(), self.started_reply()))?
            }
            Action::Undo(moves) => history.undo(*moves).map(|()| self.status_reply())?,
            Action::Redo(moves) => history.redo(*moves).map(|()| self.status_reply())?,
            Action::Promote(id) => history.promote(*id).map(|()| Reply::Done {})?,
            Action::Prune(id) => history.prune(*id).map(|()| self.status_reply())?,
            Action::Tree => Reply::Tree(self.tree()),
            Action::Status => self.status_reply(),
            Action::State => Reply::State(Box::new(self.state(call.options))),
            Action::Keys => Reply::Keys { keys: P::KIND.keys().iter().map(Key::described).collect() },
            Action::Moves => Reply::Moves { moves: self.legal_moves() },
            Action::Show => Reply::Lines { lines: self.position().picture() },
            Action::Fen => Reply::Fen { fen: self.to_fen()? },
            Action::Perft(depth) => {
                let (depth, job) =
                    (in_range("the depth", *depth, 0..=MAX_PERFT_DEPTH)?, Job::new(call.signal, &|_| ()));
                self.position()
                    .perft(depth, job.unlimited())
                    .map_or(STOPPED, |nodes| Reply::Nodes { nodes: Large(nodes) })
            }
            Action::Search(request, purpose) => {
                let moves = self.choose(request, *purpose, call)?;
                let pv = self.position().spell(&moves);
                let out = (*purpose == Purpose::Play).then(|| self.history.play(moves[0])).transpose()?;
                Reply::Chosen(Chosen { bestmove: pv[0], moved: out.map(|out| self.moved(out)), pv })
            }
            Action::Solve { limits, weak } => Reply::Solution(self.solve(&search(limits).weak(*weak))?),
            Action::Analyze(limits, lines) => Reply::Analysis { lines: self.analyze(*lines, &search(limits))? },
            Action::Review(limits) => Reply::Review(self.review(&search(limits))?),
            Action::Why(parsed, limits) => Reply::Why(Box::new(self.why_parsed(*parsed, &search(limits))?)),
            Action::Puzzle { seed, difficulty } => {
                self.set_up_puzzle(*seed, *difficulty, call)?.map_or(STOPPED, |_| self.status_reply())
            }
            Action::Ask(question) => {
                let (history, tables) = self.for_analysis(call);
                history.position().ask(tables, question, call)?
            }
        })
    }

    fn standing(&self) -> (Status, usize) {
        (self.position().standing(), self.position().mover())
    }

    fn line_edits(&self) -> Vec<Edit> {
        self.line_edits()
    }

    fn record_edits(&self, options: &Options) -> Vec<Edit> {
        self.record_edits(options)
    }
}

impl<P: Position> Game<P> {
    fn named_status(&self) -> Status<PlayerName> {
        self.position().standing().map(P::name)
    }

    fn moved(&self, out: Option<Vec<usize>>) -> Moved {
        Moved { out: out.map(|seats| seats.into_iter().map(P::name).collect()), status: self.named_status() }
    }

    pub(super) fn status_reply(&self) -> Reply {
        Reply::Moved(self.moved(None))
    }

    fn header(&self) -> Header {
        Header { game: P::KIND, size: self.size(), players: self.players(), rules: self.position().keys().heading() }
    }

    fn started_reply(&self) -> Reply {
        let seed = self.seed.filter(|_| P::KIND == GameKind::Isola).map(Large);
        let first = seed.as_ref().map(|_| P::name(self.position().mover()));
        Reply::Started(Started { header: self.header(), first, seed, status: self.named_status() })
    }

    pub(crate) fn state(&self, options: &Options) -> State {
        let tree = self.history.tree();
        let ahead: Vec<_> = tree.ahead().filter_map(|id| Some(tree.step(id)?.named)).collect();
        State {
            header: self.header(),
            status: self.named_status(),
            names: (0..self.players()).map(P::name).collect(),
            level: self.level(options),
            moves: self.moves(),
            movers: tree.line().map(|step| P::name(step.seat)).collect(),
            redo: ahead.len(),
            ahead,
            board: self.position().drawing(),
            at: tree.at(),
            keys: self.history.start().keys().texts(|_, _| true),
        }
    }
}
