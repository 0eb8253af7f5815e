//! The arguments of each game's commands.

use nom::Parser;
use nom::combinator::opt;

use super::keys::{contents, load_keys, new_game, puzzle, query};
use super::moves::{lone_turn, moves, position};
use super::search::{ANALYSIS_WORDS, PROOF_WORDS, REVIEW_WORDS, SEARCH_WORDS, search_words};
use super::words::{Parsed, complete, expect, file_name, json, keyword, number, point, spaces, square, with_keys};
use crate::connect4::parse_drops;
use crate::error::Result;
use crate::game::{Action, Connect4Question, Edit, GameKind, IsolaQuestion, Opening, ParsedMove, Purpose, Request};
use crate::protocol::command::Command;

/// How many lines an `analyze` gives unless it is told.
const USUAL_LINES: usize = 3;

/// `None` if the game has no such command.
pub fn command(game: GameKind, name: &str, input: &str) -> Option<Result<Command>> {
    let own = if game == GameKind::Isola { isola(name, input) } else { connect4(name, input) };
    let request = own.or_else(|| Some(action(name, input)?.map(|action| Request::Game(game, action))));
    request.map(|request| request.map(Command::Engine)).or_else(|| files(game, name, input))
}

fn edit(game: GameKind, edit: Edit) -> Request {
    Request::Game(game, Action::Edit(edit))
}

fn isola(name: &str, input: &str) -> Option<Result<Request>> {
    const GAME: GameKind = GameKind::Isola;
    Some(match name {
        "newgame" => new_game(GAME, input).map(|new| edit(GAME, Edit::New(Box::new(new)))),
        "move" => complete(input, lone_turn).map(|turn| edit(GAME, Edit::Play(vec![turn]))),
        "solve" => search_words(input, PROOF_WORDS).map(|words| Request::Isola(IsolaQuestion::Solve(words.limits()))),
        "options" => complete(input, (opt(point), with_keys(&["nth"], |keys| keys.number("nth"))))
            .map(|(around, nth)| Request::Isola(IsolaQuestion::Options { around, nth })),
        "crosses" => complete(input, square).map(|step| Request::Isola(IsolaQuestion::Crosses(step))),
        _ => return None,
    })
}

fn connect4(name: &str, input: &str) -> Option<Result<Request>> {
    const GAME: GameKind = GameKind::Connect4;
    let has_word = |wanted: &str| input.split_whitespace().any(|word| word.eq_ignore_ascii_case(wanted));
    Some(match name {
        "new" => new_game(GAME, input).map(|new| edit(GAME, Edit::New(Box::new(new)))),
        "drop" => complete(input, expect("a column number", moves)).map(|moves| edit(GAME, Edit::Play(moves))),
        "position" if keyword("fen").or(keyword("startpos")).parse(input).is_err() => {
            move_string(input).map(|moves| edit(GAME, Edit::Position(Opening::Start, moves)))
        }
        "replay" => complete(input, opt(number)).map(|count| edit(GAME, Edit::Replay(count.unwrap_or(u64::MAX)))),
        "solve" => search_words(input, &[PROOF_WORDS, &["weak"]].concat())
            .map(|words| Request::Connect4(Connect4Question::Solve { limits: words.limits(), weak: words.weak })),
        "analyze" | "analyse" if !has_word("lines") => {
            search_words(input, PROOF_WORDS).map(|words| Request::Connect4(Connect4Question::Columns(words.limits())))
        }
        _ => {
            return query(name, input)
                .map(|query| query.map(|query| Request::Connect4(Connect4Question::Query(query))));
        }
    })
}

/// `4453`, or a list of moves.
fn move_string(input: &str) -> Result<Vec<ParsedMove>> {
    if input.split_whitespace().nth(1).is_some() || input.contains('@') {
        return complete(input, expect("a column number", moves));
    }
    Ok(parse_drops(input.trim())?.into_iter().map(ParsedMove::Column).collect())
}

/// The commands that read the same in both games.
fn action(name: &str, input: &str) -> Option<Result<Action>> {
    let alone = |action: Action| complete(input, spaces).map(|_| action);
    let search =
        |purpose| search_words(input, SEARCH_WORDS).map(|words| Action::Search(Box::new(words.request), purpose));
    Some(match name {
        "status" => alone(Action::Status),
        "state" => alone(Action::State),
        "moves" => alone(Action::Moves),
        "show" => alone(Action::Show),
        "fen" => alone(Action::Fen),
        "undo" => complete(input, count).map(Action::Undo),
        "redo" => complete(input, count).map(Action::Redo),
        "position" => complete(input, |input| position(input, false))
            .map(|(opening, moves)| Action::Edit(Edit::Position(opening, moves))),
        "perft" => complete(input, expect("a depth", number)).map(Action::Perft),
        "go" => search(Purpose::Play),
        "hint" => search(Purpose::Hint),
        "analyze" | "analyse" => search_words(input, ANALYSIS_WORDS)
            .map(|words| Action::Analyze(words.limits(), words.lines.unwrap_or(USUAL_LINES))),
        "review" => search_words(input, REVIEW_WORDS).map(|words| Action::Review(words.limits())),
        "puzzle" => puzzle(input),
        _ => return None,
    })
}

fn files(game: GameKind, name: &str, input: &str) -> Option<Result<Command>> {
    let text = expect("the file's text as a JSON string", json);
    Some(match name {
        "history" => complete(input, spaces).map(|_| Command::History(game)),
        "load" => complete(input, (load_keys(game), file_name))
            .map(|(settings, path)| Command::Load(game, settings.into(), path)),
        "import" => complete(input, (load_keys(game), text))
            .map(|(settings, text)| Command::Import(game, settings.into(), text)),
        "save" => complete(input, (contents(game), file_name))
            .map(|(contents, path)| Command::Save(game, contents, Some(path))),
        "export" => complete(input, contents(game)).map(|contents| Command::Save(game, contents, None)),
        _ => return None,
    })
}

fn count(input: &str) -> Parsed<'_, u64> {
    opt(number).map(|count| count.unwrap_or(1)).parse(input)
}
