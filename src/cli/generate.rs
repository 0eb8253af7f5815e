//! `crossdrop generate`: labelled positions, puzzles, or exercises for a query.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use serde_json::json;

use super::output::{Progress, complain, show};
use crate::error::{Result, error, in_range, one_line, quoted, refuse};
use crate::game::{GameKind, NewGame, Query, USUAL_DIFFICULTY};
use crate::harness::exercises::answer::expected;
use crate::harness::exercises::arrays::Arrays;
use crate::harness::exercises::boards::{Fixed, exercises};
use crate::harness::exercises::positions::{Kind, Labelled, Positions, Sampled};
use crate::platform::{SeededRng, fresh_seed};
use crate::protocol::parse::{self, QUERIES};
use crate::text::{decode, files};
use crate::{connect4, isola};

const MAX_EXERCISES: usize = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game
    #[arg(value_parser = ["isola", "c4"])]
    game: String,
    /// The keys of 'newgame' or 'c4 new'; with --query, size= and players= alone
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 20)]
    count: usize,
    /// The same seed gives the same output
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many moves each position has, such as 20 or 14-30
    #[arg(long, value_name = "MIN-MAX", value_parser = move_range, conflicts_with_all = ["query", "puzzles"])]
    moves: Option<RangeInclusive<usize>>,
    /// The most nodes for each proof or search
    #[arg(long, value_name = "N", conflicts_with = "query")]
    nodes: Option<u64>,
    /// Also give every move's exact value, and all the moves that tie for the best
    #[arg(long, conflicts_with = "query")]
    values: bool,
    /// Write the positions and every move's exact value as NumPy arrays, and print only a summary
    #[arg(long, value_name = "FILE.npz", conflicts_with_all = ["query", "json"])]
    arrays: Option<PathBuf>,
    /// Only positions with exactly one winning move
    #[arg(long, conflicts_with = "query")]
    puzzles: bool,
    /// The puzzles' difficulty [default: 2]
    #[arg(long, value_name = "1..5", requires = "puzzles", value_parser = RangedU64ValueParser::<usize>::new().range(1..=5))]
    difficulty: Option<usize>,
    /// Write Connect Four boards and their answers to this query
    #[arg(long, value_name = "NAME", requires = "out", ignore_case = true, value_parser = PossibleValuesParser::new(QUERIES))]
    query: Option<String>,
    /// The folder for the boards and answers
    #[arg(long, value_name = "DIR", requires = "query")]
    out: Option<PathBuf>,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
}

fn move_range(text: &str) -> std::result::Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.parse::<u16>(), most.parse::<u16>()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least.into()..=most.into()),
        _ => Err("expected a number, or a range such as 14-30"),
    }
}

impl Arguments {
    fn value(&self, key: &str) -> Option<&str> {
        self.keys
            .iter()
            .filter_map(|word| word.split_once('='))
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
    }

    fn seed(&self, new: &NewGame) -> u64 {
        self.seed.or(new.seed()).unwrap_or_else(|| {
            let seed = fresh_seed();
            complain(&format_args!("--seed {seed} repeats this run"));
            seed
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let kind = if arguments.game == "isola" { GameKind::Isola } else { GameKind::Connect4 };
    let new = parse::new_game(kind, &arguments.keys.join(" "))?;
    match (kind, arguments.query.as_ref().zip(arguments.out.as_ref())) {
        (GameKind::Isola, None) => stream::<isola::Game>(arguments, &new)?,
        (GameKind::Isola, Some(_)) => refuse!(Syntax, "the queries are Connect Four's: use generate c4"),
        (GameKind::Connect4, None) => stream::<connect4::Game>(arguments, &new)?,
        (GameKind::Connect4, Some((name, folder))) => {
            let query =
                parse::query(&name.to_ascii_lowercase(), "").ok_or_else(|| error!(Unknown, "no such query"))??;
            write_exercises(arguments, &new, query, folder)?;
        }
    }
    Ok(true)
}

fn stream<G: Sampled>(arguments: &Arguments, new: &NewGame) -> Result<()> {
    let (start, rng) = G::standard().started(new, arguments.seed(new))?;
    let kind = match arguments.puzzles {
        true => Kind::Puzzles(arguments.difficulty.unwrap_or(USUAL_DIFFICULTY)),
        false => Kind::Random(arguments.moves.clone().or_else(|| start.usual_moves())),
    };
    arguments.arrays.iter().try_for_each(|path| files::check_writable(path, &files::Kind::TrainingArrays))?;
    let mut arrays = arguments.arrays.as_ref().map(|_| Arrays::new(&start, arguments.count)).transpose()?;
    let mut positions = Positions::new(start, kind, arguments.count, rng);
    (positions.nodes, positions.with_values) = (arguments.nodes, arguments.values || arrays.is_some());
    let (progress, mut done, mut tied) = (Progress::new(Some(arguments.count)), 0, 0);
    while done < arguments.count
        && let Some((position, labelled)) = positions.next()?
    {
        match &mut arrays {
            Some(arrays) => arrays.push(&position, &labelled.values)?,
            None if arguments.json => progress.around(|| show!("{}", as_json(&labelled))),
            None => progress.around(|| show!("{}", as_text(&labelled, position.size()[0]))),
        }
        (done, tied) = (done + 1, tied + usize::from(labelled.bestmoves.len() > 1));
        progress.set_done(done);
    }
    drop(progress);
    if let Some((arrays, path)) = arrays.zip(arguments.arrays.as_ref()).filter(|_| done > 0) {
        files::replace(files::here(), path, &arrays.to_npz().map_err(|cause| files::cannot("write", path, &cause))?)?;
        show!("wrote {done} positions to {}: {tied} have several best moves", one_line(&files::name(path)));
    }
    if done < arguments.count {
        refuse!(State, "found only {done} distinct positions; try a larger board, other --moves or more --nodes");
    }
    Ok(())
}

fn as_json(labelled: &Labelled) -> String {
    let mut object = json!(labelled);
    object["ok"] = true.into();
    object.to_string()
}

/// Connect Four's lines start as `solve` prints them. A FEN has spaces, so Isola's have tabs.
fn as_text(labelled: &Labelled, width: usize) -> String {
    let Labelled { moves, fen, result, score, bestmove, bestmoves, values, .. } = labelled;
    let best = if bestmoves.is_empty() { &[*bestmove][..] } else { bestmoves };
    let best: Vec<String> = best.iter().map(|best| best.word()).collect();
    let Some(moves) = moves else {
        return format!("{}\t{result}\t{}", fen.as_deref().unwrap_or_default(), best.join(" "));
    };
    let column = |column: usize| match values.iter().find(|value| value.played.word() == column.to_string()) {
        Some(value) => format!(" {}", value.number()),
        None => " -".into(),
    };
    let columns: String = (1..=width).filter(|_| !values.is_empty()).map(column).collect();
    format!("{moves} {} {}{columns}", score.map_or(result.to_string(), |score| score.to_string()), best.join(","))
}

fn write_exercises(arguments: &Arguments, new: &NewGame, query: Query, folder: &Path) -> Result<()> {
    let is_allowed =
        |word: &str| ["size=", "players=", "seed="].iter().any(|key| word.to_ascii_lowercase().starts_with(key));
    if let Some(word) = arguments.keys.iter().find(|word| !is_allowed(word)) {
        refuse!(Syntax, "a student's file cannot say {}; with --query the keys are size and players", quoted(word));
    }
    let players = arguments.value("players").and_then(|players| players.parse().ok());
    let fixed = Fixed { size: arguments.value("size").and_then(parse::flat_size), players };
    let count = in_range("--count", arguments.count as u64, 1..=MAX_EXERCISES)?;
    let exercises = exercises(query, fixed, count, &mut SeededRng::new(arguments.seed(new)))?;

    let digits = count.to_string().len().max(3);
    let path = |place: usize, extension| folder.join(format!("{:0digits$}.{extension}", place + 1));
    let mut texts = Vec::new();
    for (place, exercise) in exercises.iter().enumerate() {
        texts.extend([
            (path(place, "txt"), exercise.text()),
            (path(place, "expected"), expected(&exercise.game, query)?),
        ]);
    }
    let holds = |path: &Path, text: &str| {
        files::read(files::here(), path, files::MAX_BOARD_BYTES).is_ok_and(|old| decode(&old) == text)
    };
    if let Some((path, _)) = texts.iter().find(|(path, text)| path.exists() && !holds(path, text)) {
        refuse!(File, "{} already holds another exercise; choose a new folder, or empty this one", files::name(path));
    }
    std::fs::create_dir_all(folder).map_err(|cause| files::cannot("create", folder, &cause))?;
    texts.iter().try_for_each(|(path, text)| files::replace(files::here(), path, text.as_bytes()))?;

    if arguments.json {
        for (place, exercise) in exercises.iter().enumerate() {
            let [board, answer] = ["txt", "expected"].map(|extension| path(place, extension).display().to_string());
            show!("{}", json!({"ok": true, "board": board, "expected": answer, "result": exercise.result}));
        }
    } else {
        let trues = exercises.iter().filter(|exercise| exercise.result).count();
        show!("wrote {count} boards to {}: {trues} true, {} false", one_line(&files::name(folder)), count - trues);
    }
    Ok(())
}
