//! One game with its seed, level and tables, and what either game can be asked.

use super::choose::{self, Call};
use super::game::{GameKind, SetUp, Standing};
use super::notation::{Large, ParsedMove};
use super::options::Options;
use super::reply::{Chosen, Header, Line, Moved, Replayed, Reply, Review, Started, State, Status};
use super::request::{Action, Edit, Purpose, SearchRequest, Source};
use super::review::review;
use crate::board::Point;
use crate::error::{Result, in_range, refuse};
use crate::platform::SeededRng;
use crate::search::{Job, Level, Limits};

/// The depth bounds the recursion, and so the stack.
pub const MAX_PERFT_DEPTH: usize = 200;

/// The seed of the next game that is given none. Each game's seed fixes the next.
#[derive(Clone, Copy, Debug)]
pub struct Seeds(u64);

impl Seeds {
    pub fn starting_at(seed: u64) -> Self {
        Self(seed)
    }

    pub fn after(seed: u64) -> Self {
        Self(SeededRng::new(!seed).seed())
    }

    pub fn next(self) -> u64 {
        self.0
    }
}

pub struct GameState<G: SetUp> {
    game: G,
    seed: Option<u64>,
    /// This game's own level, in place of the option.
    level: Option<Level>,
    /// Seeded by a new game, or else when first needed.
    rng: Option<SeededRng>,
    /// The fixed homes that a FEN need not name.
    pub(super) implied_homes: Vec<Point>,
    /// What `go` remembers. Everything else has the other tables, so that no question changes later play.
    play_tables: G::Tables,
    analysis_tables: G::Tables,
}

/// A copy has empty tables.
impl<G: SetUp> Clone for GameState<G> {
    fn clone(&self) -> Self {
        let (rng, implied_homes) = (self.rng.clone(), self.implied_homes.clone());
        Self { level: self.level, rng, implied_homes, ..Self::new(self.game.clone(), self.seed) }
    }
}

impl<G: SetUp> GameState<G> {
    pub fn new(game: G, seed: Option<u64>) -> Self {
        let (play_tables, analysis_tables) = Default::default();
        Self {
            game,
            seed,
            level: None,
            rng: seed.map(SeededRng::new),
            implied_homes: Vec::new(),
            play_tables,
            analysis_tables,
        }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// For moves, undo and redo, or another position under the same seed and level.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    pub fn level(&self, options: &Options) -> Level {
        self.level.unwrap_or(options.level)
    }

    /// `None` follows the option.
    pub fn set_level(&mut self, level: Option<Level>) {
        self.level = level;
    }

    /// Clears what searches remember.
    pub fn forget(&mut self) {
        (self.play_tables, self.analysis_tables) = Default::default();
    }

    /// Lends this game the tables of another, or takes them back.
    #[cfg(feature = "python")]
    pub fn swap_analysis_tables(&mut self, tables: &mut G::Tables) {
        std::mem::swap(&mut self.analysis_tables, tables);
    }

    pub(super) fn for_analysis(&mut self) -> (&G, &mut G::Tables) {
        (&self.game, &mut self.analysis_tables)
    }

    pub fn status(&self) -> Status {
        match self.game.standing() {
            Standing::ToMove(seat) => Status::Turn(G::name(seat)),
            Standing::WonBy(seat) => Status::Winner(G::name(seat)),
            Standing::Drawn => Status::Draw,
        }
    }

    fn moved(&self, out: Option<Vec<usize>>) -> Moved {
        Moved { out: out.map(|seats| seats.into_iter().map(G::name).collect()), status: self.status() }
    }

    fn header(&self) -> Header {
        Header { game: G::KIND, size: self.game.size(), players: self.game.players() }
    }

    fn started(&self) -> Reply {
        let seed = self.seed.filter(|_| G::KIND == GameKind::Isola).map(Large);
        let first = seed.as_ref().map(|_| G::name(self.game.mover()));
        Reply::Started(Started { header: self.header(), first, seed, status: self.status() })
    }

    /// A Connect Four file's reply names its board, and an Isola file's does not.
    fn loaded(&self) -> Reply {
        if G::KIND == GameKind::Isola { Reply::Moved(self.moved(None)) } else { self.started() }
    }

    pub fn state(&self, options: &Options) -> State {
        let (movers, moves) = self.game.played().into_iter().map(|(seat, named)| (G::name(seat), named)).unzip();
        let (names, ahead) = ((0..self.game.players()).map(G::name).collect(), self.game.undone());
        let (header, status, level, position) =
            (self.header(), self.status(), self.level(options), self.game.position());
        State { header, status, names, level, moves, movers, redo: ahead.len(), ahead, position }
    }

    /// Changes nothing if it fails.
    pub fn edit(&mut self, edit: &Edit, seeds: &mut Seeds) -> Result<Reply> {
        Ok(match edit {
            Edit::New(new) => {
                let seed = new.seed.unwrap_or(seeds.next());
                let (game, rng) = self.game.started(new, seed)?;
                (self.game, self.seed, self.level, self.rng) = (game, Some(seed), new.level, Some(rng));
                *seeds = Seeds::after(seed);
                self.forget();
                self.started()
            }
            Edit::Position(opening, moves) => self.set_up(self.game.opened(opening, &self.implied_homes)?, moves)?,
            Edit::Board(text, settings) => {
                self.game = self.game.read(text, settings)?;
                self.loaded()
            }
            Edit::Play(moves) => match &moves[..] {
                [parsed] => {
                    let out = self.game.play(self.game.check(parsed)?);
                    Reply::Moved(self.moved(out))
                }
                _ => self.set_up(self.game.clone(), moves)?,
            },
            Edit::Replay(count) => {
                let (skipped, played) = self.game.replay(*count)?;
                Reply::Replayed(Replayed { skipped, played, status: self.status() })
            }
        })
    }

    /// Takes `game` for its own once all of `moves` are played on it.
    pub(super) fn set_up(&mut self, mut game: G, moves: &[ParsedMove]) -> Result<Reply> {
        for (parsed, place) in moves.iter().zip(1..) {
            game.play(game.check(parsed).map_err(|cause| match parsed {
                ParsedMove::Column(_) if moves.len() == 1 => cause,
                ParsedMove::Column(_) => cause.within(format_args!("drop {place}")),
                _ => cause.within(format_args!("move {place}")),
            })?);
        }
        self.game = game;
        Ok(Reply::Moved(self.moved(None)))
    }

    /// Changes nothing if it fails.
    pub fn load(&mut self, source: &Source, seeds: &mut Seeds) -> Result<Reply> {
        match source {
            Source::Board(text, settings) => self.game = self.game.read(text, settings)?,
            Source::Record(edits) => {
                // A record means the same whatever was on the board, and under any variant.
                let (mut fresh, mut later_seeds) = (Self::new(G::standard(), self.seed), *seeds);
                for (line, edit) in edits {
                    fresh.edit(edit, &mut later_seeds).map_err(|cause| cause.on_line(*line))?;
                }
                (*self, *seeds) =
                    (Self { implied_homes: std::mem::take(&mut self.implied_homes), ..fresh }, later_seeds);
            }
        }
        Ok(self.loaded())
    }

    pub fn history(&self) -> Vec<Edit> {
        self.game.history(self.seed, self.level)
    }

    /// The history with the level in force. It starts a new game even before a position, so no earlier level lingers.
    pub fn record(&self, options: &Options) -> Vec<Edit> {
        let level = self.level.or(Some(options.level).filter(|&level| level != Level::BEST));
        let mut edits = self.game.history(self.seed, level);
        if !matches!(edits[0], Edit::New(_)) {
            edits.insert(0, Edit::New(Box::new(G::plain_start(self.seed, level))));
        }
        edits
    }

    pub fn choose(&mut self, request: &SearchRequest, purpose: Purpose, seeds: Seeds, call: Call) -> Result<Chosen> {
        let mut rng = self.rng.clone().unwrap_or_else(|| SeededRng::new(seeds.next()));
        let level = request.level.unwrap_or(match self.level(call.options) {
            // Several lines and no move made is an analysis.
            Level::Graded(_) if purpose == Purpose::Hint && call.options.lines > 1 => Level::BEST,
            level => level,
        });
        let tables = if purpose == Purpose::Hint { &mut self.analysis_tables } else { &mut self.play_tables };
        let moves = choose::choose(&self.game, tables, &mut rng, (request, level), call)?;
        let pv = self.game.spell(&moves);
        if purpose != Purpose::Hint {
            self.rng = Some(rng);
        }
        let out = (purpose == Purpose::Play).then(|| self.game.play(moves[0]));
        Ok(Chosen { bestmove: pv[0], moved: out.map(|out| self.moved(out)), pv })
    }

    pub fn analyze(&mut self, limits: &Limits, lines: usize, call: Call) -> Result<Vec<Line>> {
        choose::analyze(&self.game, &mut self.analysis_tables, limits, lines, call)
    }

    /// `limits` are for each move.
    pub fn review(&mut self, limits: &Limits, call: Call) -> Result<Review> {
        review(&self.game, &mut self.analysis_tables, limits, call)
    }

    /// Sets up a puzzle, and returns its winning move. `None` if it was stopped first.
    pub fn puzzle(&mut self, seed: u64, difficulty: usize, call: Call) -> Result<Option<G::Move>> {
        let job = Job::new(call.signal, &|_| ());
        match self.game.puzzle(difficulty, &mut SeededRng::new(seed), job.unlimited())? {
            Some((game, answer)) => {
                self.game = game;
                Ok(Some(answer))
            }
            None if call.signal.is_stopped() => Ok(None),
            None => refuse!(State, "found no puzzle of difficulty {difficulty} on this board; try another size"),
        }
    }

    pub(super) fn answer(&mut self, action: &Action, seeds: &mut Seeds, call: Call) -> Result<Reply> {
        const STOPPED: Reply = Reply::Stopped { stopped: true };
        Ok(match action {
            Action::Edit(edit) => self.edit(edit, seeds)?,
            Action::Load(source) => self.load(source, seeds)?,
            Action::Undo(moves) => self.game.undo(*moves).map(|()| Reply::Moved(self.moved(None)))?,
            Action::Redo(moves) => self.game.redo(*moves).map(|()| Reply::Moved(self.moved(None)))?,
            Action::Status => Reply::Moved(self.moved(None)),
            Action::State => Reply::State(Box::new(self.state(call.options))),
            Action::Moves => Reply::Moves {
                moves: self.game.legal_moves().into_iter().flat_map(|legal| self.game.spell(&[legal])).collect(),
            },
            Action::Show => Reply::Lines { lines: self.game.picture() },
            Action::Fen => Reply::Fen { fen: self.game.fen(&self.implied_homes)? },
            Action::Perft(depth) => {
                let (depth, job) =
                    (in_range("the depth", *depth, 0..=MAX_PERFT_DEPTH)?, Job::new(call.signal, &|_| ()));
                self.game.perft(depth, job.unlimited()).map_or(STOPPED, |nodes| Reply::Nodes { nodes: Large(nodes) })
            }
            Action::Search(request, purpose) => Reply::Chosen(self.choose(request, *purpose, *seeds, call)?),
            Action::Analyze(limits, lines) => Reply::Analysis { lines: self.analyze(limits, *lines, call)? },
            Action::Review(limits) => Reply::Review(self.review(limits, call)?),
            Action::Puzzle { seed, difficulty } => {
                let seed = seed.unwrap_or(seeds.next());
                if self.puzzle(seed, *difficulty, call)?.is_none() {
                    return Ok(STOPPED);
                }
                *seeds = Seeds::after(seed);
                Reply::Moved(self.moved(None))
            }
        })
    }
}
