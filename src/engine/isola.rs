//! The engine's Isola game, with its seed, level and tables.

use std::path::Path;

use super::Shared;
use super::choose::{ParsedMove, SearchContext, SearchRequest, proof_budget};
use super::options::Variant;
use crate::board::{Point, Shape};
use crate::error::{Result, refuse};
use crate::isola::{Game, Outcome, ParsedTurn, Player, Searcher, Turn, fen, file};
use crate::platform::SeededRng;
use crate::search::{Job, Level, Limits, Report, ScoredLine, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewIsola {
    /// `None` tosses for it.
    pub first: Option<Player>,
    pub size: [u64; 3],
    pub players: u64,
    pub seed: Option<u64>,
    pub level: Option<Level>,
    pub fixed_homes: bool,
}

impl Default for NewIsola {
    fn default() -> Self {
        Self { first: Some(Player(0)), size: [7, 7, 1], players: 2, seed: None, level: None, fixed_homes: false }
    }
}

/// Where a `position` command starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    Start,
    Fen(String),
}

pub struct Isola {
    pub game: Game,
    pub seed: u64,
    /// This game's own level, in place of the option.
    pub level: Option<Level>,
    /// What `startpos` means to a GUI: the variant's start, or that of the last `newgame`.
    variant_start: Game,
    rng: SeededRng,
    /// With the bytes that it was given.
    searcher: Option<Searcher>,
}

impl Isola {
    pub(super) fn new(seed: u64) -> Self {
        let game = Game::standard();
        Self { variant_start: game.clone(), game, seed, level: None, rng: SeededRng::new(seed), searcher: None }
    }

    pub(super) fn forget(&mut self) {
        self.searcher = None;
    }

    pub fn new_game(&mut self, shared: &mut Shared, request: &NewIsola) -> Result<()> {
        let [width, height, depth] = request.size;
        let start =
            |first| self.game.restarted(Shape::new(width, height, depth)?, request.players, first, request.fixed_homes);
        let seed = shared.next_seed(request.seed);
        // The toss has generator of its own, so that `history` replays a game whose first player it names.
        let toss =
            || Player(SeededRng::new(seed.rotate_left(32) ^ 1).below(request.players.clamp(1, 8) as usize) as u8);
        let game = start(request.first.unwrap_or_else(toss))?;
        shared.commit_seed(seed);
        let variant_start = start(Player(0)).unwrap_or_else(|_| game.clone());
        *self = Self { game, seed, level: request.level, variant_start, rng: SeededRng::new(seed), searcher: None };
        Ok(())
    }

    pub(super) fn adopt_variant(&mut self, variant: Variant) {
        let (shape, fixed_homes) = match variant {
            Variant::Cfour => return,
            Variant::Isola => (Shape::flat(7, 7), false),
            Variant::Isolation7x7 => (Shape::flat(7, 7), true),
            Variant::Isolation => (Shape::flat(6, 8), true),
        };
        if let Ok(start) = self.game.restarted(shape, 2, Player(0), fixed_homes) {
            self.variant_start = start;
        }
    }

    pub(super) fn restart_variant(&mut self) {
        self.game = self.variant_start.clone();
    }

    /// The fixed homes that the variant implies, and so a FEN need not name.
    fn implied_homes(&self, shared: &Shared) -> Vec<Point> {
        let start = &self.variant_start;
        match shared.options.variant {
            Variant::Isolation7x7 | Variant::Isolation => {
                start.rules().fixed().into_iter().map(|home| start.shape().point(home)).collect()
            }
            Variant::Isola | Variant::Cfour => Vec::new(),
        }
    }

    pub fn fen(&self, shared: &Shared, game: &Game) -> String {
        let homes = game.rules().fixed().into_iter().map(|home| game.shape().point(home));
        fen::write(game, !homes.eq(self.implied_homes(shared)))
    }

    /// To a GUI `startpos` is the variant's start. Otherwise it keeps the size, players and homes rule.
    pub fn set_position(
        &mut self,
        shared: &Shared,
        opening: &Opening,
        moves: &[ParsedMove],
        for_gui: bool,
    ) -> Result<()> {
        let current = &self.game;
        let mut game = match opening {
            Opening::Start if for_gui => self.variant_start.clone(),
            Opening::Start => current.restarted(
                current.shape(),
                current.rules().players as u64,
                Player(0),
                current.rules().fixed().any(),
            )?,
            Opening::Fen(text) => fen::read(current, text, &self.implied_homes(shared))?,
        };
        for (typed, place) in moves.iter().zip(1..) {
            game.play(legal_move(&game, typed).map_err(|cause| cause.within(format_args!("move {place}")))?);
        }
        self.game = game;
        Ok(())
    }

    /// Returns the players put out.
    pub fn play(&mut self, typed: ParsedTurn) -> Result<Vec<Player>> {
        self.game.legal_turn(typed).map(|turn| self.game.play(turn))
    }

    pub fn load(&mut self, shared: &Shared, path: &Path) -> Result<()> {
        self.game = shared.load(path, |text| file::read(&self.game, text))?;
        Ok(())
    }

    pub fn save(&self, shared: &Shared, path: &Path, format: file::Format) -> Result<()> {
        shared.save(path, &file::write(&self.game, format))
    }

    fn searcher<'a>(
        searcher: &'a mut Option<Searcher>,
        game: &Game,
        shared: &Shared,
        bytes: usize,
    ) -> Result<&'a mut Searcher> {
        let kept = searcher.take().filter(|searcher| searcher.suits(game, bytes, shared.options.network));
        Ok(searcher.insert(match kept {
            Some(kept) => kept,
            None => Searcher::new(game, bytes, shared.options.network)?,
        }))
    }

    /// Chooses a turn without playing it. A hint leaves the generator as they were.
    pub fn choose(
        &mut self,
        shared: &Shared,
        request: &SearchRequest,
        is_hint: bool,
        job: &Job,
        report: &dyn Fn(&Game, Report<Turn>),
    ) -> Result<ScoredLine<Turn>> {
        let (game, mut rng) = (&self.game, self.rng.clone());
        game.require_unfinished()?;
        let mut only = request.only.iter().map(|typed| legal_move(game, typed)).collect::<Result<Vec<_>>>()?;
        let context = SearchContext {
            options: &shared.options,
            request,
            job,
            level: request.level(self.level, &shared.options),
            seat: game.position().mover.index(),
            turns_left: (game.position().empty.count() as u32 / 4).clamp(3, 40),
            nodes_per_second: Searcher::nodes_per_second(game, shared.options.network),
        };
        if context.is_random() || context.is_careless(&mut rng) {
            only = vec![if only.is_empty() { game.random_turn(&mut rng) } else { rng.pick(&only) }];
        }
        let line = if context.is_random() {
            ScoredLine { verdict: Verdict::Guess(0), moves: only }
        } else {
            let report = |line| report(game, line);
            let params = context.params(&only, &report);
            let searcher = Self::searcher(&mut self.searcher, game, shared, context.table_bytes(&params, 4))?;
            searcher.choose(game, &params, shared.options.hash_bytes).swap_remove(0)
        };
        request.limits.wait_for_release(job.signal());
        if !is_hint {
            self.rng = rng;
        }
        Ok(line)
    }

    pub fn solve(&mut self, shared: &Shared, limits: &Limits, job: &Job) -> Result<Outcome> {
        self.game.require_unfinished()?;
        let speed = Searcher::proof_nodes_per_second(&self.game, shared.options.network);
        let searcher = Self::searcher(&mut self.searcher, &self.game, shared, shared.options.hash_bytes)?;
        Ok(searcher.solve(&self.game, proof_budget(&shared.options, limits, job, speed)))
    }
}

fn legal_move(game: &Game, typed: &ParsedMove) -> Result<Turn> {
    match typed {
        ParsedMove::Turn(turn) => game.legal_turn(*turn),
        ParsedMove::Drop(_) => refuse!(Illegal, "a drop is no move in Isola; a turn looks like d1d2,d2d6"),
    }
}
