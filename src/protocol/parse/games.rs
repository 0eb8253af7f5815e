//! Each game's commands: their names, their help, and how their arguments are read.

use nom::Parser;
use nom::combinator::opt;

use super::keys::{contents, load_keys, new_game, puzzle, query};
use super::moves::{lone_move, lone_turn, moves, position};
use super::search::{ANALYSIS_WORDS, PROOF_WORDS, REVIEW_WORDS, SEARCH_WORDS, search_words};
use super::words::{Parsed, complete, expect, file_name, json, keyword, number, point, spaces, square, with_keys};
use crate::connect4::parse_drops;
use crate::error::Result;
use crate::game::GameKind::{self, Connect4, Isola};
use crate::game::{Action, Edit, Opening, ParsedMove, Purpose, Question, Request, USUAL_LINES};
use crate::protocol::command::Command;

/// How a command's arguments are read.
enum Reads {
    Nothing(Action),
    Action(fn(&str) -> Result<Action>),
    Command(fn(GameKind, &str) -> Result<Command>),
    /// One of the handout's four queries.
    Query,
}

pub struct Entry {
    pub name: &'static str,
    /// `None` if both games have it.
    game: Option<GameKind>,
    /// Here `KEYS` stands for the game's keys, and in `job` `MOVE` stands for its word for a move.
    pub arguments: &'static str,
    pub job: &'static str,
    reads: Reads,
}

/// Each row is `games name "arguments" "job" => how the arguments are read`.
macro_rules! commands {
    ($($game:ident $name:literal $arguments:literal $job:literal => $reads:expr;)+) => {
        [$(Entry { name: $name, game: $game, arguments: $arguments, job: $job, reads: $reads }),+]
    };
}

const BOTH: Option<GameKind> = None;
const ISOLA: Option<GameKind> = Some(Isola);
const C4: Option<GameKind> = Some(Connect4);

static COMMANDS: &[Entry] = &commands! {
    ISOLA "newgame" "KEYS" "starts an Isola game" => Reads::Action(|input| new_game(Isola, input).map(start));
    C4 "new" "KEYS" "starts a Connect Four game" => Reads::Action(|input| new_game(Connect4, input).map(start));
    ISOLA "move" "SQUARE [cross SQUARE]" "plays a turn, as in: move 5 2 cross 4 6"
        => Reads::Action(|input| complete(input, lone_turn).map(|turn| Action::Edit(Edit::Play(vec![turn]))));
    C4 "drop" "COLUMN..." "drops pieces"
        => Reads::Action(|input| columns(input).map(|moves| Action::Edit(Edit::Play(moves))));
    BOTH "go" "[random] [level N] [depth N] [nodes N] [movetime MS] [infinite] [wtime MS btime MS ...]"
        "chooses a MOVE and plays it" => Reads::Action(|input| search(input, Purpose::Play));
    BOTH "hint" "[as go]" "chooses a MOVE and plays nothing" => Reads::Action(|input| search(input, Purpose::Hint));
    ISOLA "solve" "[nodes N] [movetime MS] [infinite]" "proves a win or a loss for the mover"
        => Reads::Action(|input| solve(input, &[]));
    C4 "solve" "[weak] [nodes N] [movetime MS] [infinite]" "proves the mover's score"
        => Reads::Action(|input| solve(input, &["weak"]));
    ISOLA "analyze" "[depth N] [nodes N] [movetime MS] [infinite] [lines 3]" "scores the best turns"
        => Reads::Action(best_lines);
    C4 "analyze" "[nodes N] [movetime MS] [infinite] [lines N]" "proves each column's score, or scores the best lines"
        => Reads::Action(columns_or_lines);
    BOTH "review" "[depth N] [nodes N] [movetime MS]" "grades every MOVE played"
        => Reads::Action(|input| search_words(input, REVIEW_WORDS).map(|words| Action::Review(words.limits())));
    BOTH "why" "[MOVE] [depth N] [nodes N] [movetime MS]" "explains a MOVE, by default the last one" => Reads::Command(why);
    ISOLA "room" "" "counts the squares that each player can reach" => Reads::Nothing(Action::Ask(Question::Room));
    C4 "threats" "" "lists the cells that would complete a line" => Reads::Nothing(Action::Ask(Question::Threats));
    BOTH "puzzle" "[seed=N] [difficulty=1..5]" "sets up a position with exactly one winning MOVE" => Reads::Action(puzzle);
    ISOLA "options" "[SQUARE] [nth=N]" "lists the empty squares a step from a square, by default the mover's"
        => Reads::Action(options);
    ISOLA "crosses" "SQUARE" "lists what the mover may cross after stepping there"
        => Reads::Action(|input| complete(input, square).map(|step| Action::Ask(Question::Crosses(step))));
    C4 "columnsandplayers" "" "asks whether the counts of columns and players are both odd or both even" => Reads::Query;
    C4 "notstackedteammates" "" "asks whether no teammates touch vertically" => Reads::Query;
    C4 "notdiagonalteammates" "" "asks whether no teammates touch diagonally" => Reads::Query;
    C4 "fewestdrops" "[player=1] [limit=N]" "lists the shortest wins when only that player drops" => Reads::Query;
    BOTH "moves" "" "lists every legal MOVE" => Reads::Nothing(Action::Moves);
    BOTH "perft" "N" "counts the sequences of N MOVEs"
        => Reads::Action(|input| complete(input, expect("a depth", number)).map(Action::Perft));
    BOTH "status" "" "says whose turn it is, or how the game ended" => Reads::Nothing(Action::Status);
    BOTH "undo" "[N]" "takes back MOVEs" => Reads::Action(|input| complete(input, count).map(Action::Undo));
    BOTH "redo" "[N]" "plays MOVEs again that were taken back, or else those of the main line"
        => Reads::Action(|input| complete(input, count).map(Action::Redo));
    BOTH "tree" "" "lists every position of the game, with its side lines and comments" => Reads::Nothing(Action::Tree);
    BOTH "goto" "ID" "goes to a node of the tree" => Reads::Action(|input| node(input).map(Edit::Goto).map(Action::Edit));
    BOTH "promote" "ID" "makes the line through a node the main one" => Reads::Action(|input| node(input).map(Action::Promote));
    BOTH "prune" "ID" "removes a node and all after it" => Reads::Action(|input| node(input).map(Action::Prune));
    BOTH "comment" "STRING" "sets the current node's comment, given as a JSON string" => Reads::Action(comment);
    BOTH "state" "" "gives all that a GUI draws" => Reads::Nothing(Action::State);
    BOTH "keys" "" "lists the keys of a new game" => Reads::Nothing(Action::Keys);
    BOTH "history" "" "prints commands that replay the game"
        => Reads::Command(|game, input| complete(input, spaces).map(|_| Command::History(game)));
    BOTH "show" "" "draws the board" => Reads::Nothing(Action::Show);
    ISOLA "position" "startpos|fen FEN [moves d1d2,d2d6 ...]" "sets up a position" => Reads::Action(set_up);
    C4 "position" "[4453] | fen FEN [moves ...]" "empties the board and drops these, or sets up a position"
        => Reads::Action(drops_or_set_up);
    BOTH "fen" "" "prints the position as a FEN" => Reads::Nothing(Action::Fen);
    ISOLA "load" "[step=] [cross=] [start=] [players=] [turn=] FILE" "reads a record, or a board in any format"
        => Reads::Command(load);
    C4 "load" "[players=N] [connect=N] [teams=...] [turn=N] [size=WxH] [layout=rows|rows-up|columns|planes] [base=0|1] FILE"
        "reads a record, a list of moves, or a board and its list of drops" => Reads::Command(load);
    C4 "replay" "[N]" "plays the file's list of drops" => Reads::Action(replay);
    ISOLA "save" "[format=tuples|flat|rows|facts|game] FILE" "writes the board as Prolog facts, or the game as a record"
        => Reads::Command(save);
    C4 "save" "[format=board|game] FILE" "writes the board, or the game as a record" => Reads::Command(save);
    BOTH "import" "[as load] STRING" "loads a file's text, given as a JSON string" => Reads::Command(import);
    ISOLA "detect" "STRING" "says which game a file's text holds, given as a JSON string" => Reads::Command(detect);
    BOTH "export" "[as save]" "prints what save would write, as a JSON string"
        => Reads::Command(|game, input| complete(input, contents(game)).map(|contents| Command::Save(game, contents, None)));
};

pub fn entries(game: GameKind) -> impl Iterator<Item = &'static Entry> {
    COMMANDS.iter().filter(move |entry| entry.game.is_none_or(|only| only == game))
}

/// `None` if the game has no such command.
pub fn command(game: GameKind, name: &str, input: &str) -> Option<Result<Command>> {
    let name = if name == "analyse" { "analyze" } else { name };
    let action = match &entries(game).find(|entry| entry.name == name)?.reads {
        Reads::Nothing(action) => complete(input, spaces).map(|_| action.clone()),
        Reads::Action(read) => read(input),
        Reads::Command(read) => return Some(read(game, input)),
        Reads::Query => query(name, input)?.map(|query| Action::Ask(Question::Query(query))),
    };
    Some(action.map(|action| Command::Engine(Request::Game(game, action))))
}

fn start(new: crate::game::NewGame) -> Action {
    Action::Edit(Edit::New(new))
}

fn columns(input: &str) -> Result<Vec<ParsedMove>> {
    complete(input, expect("a column number", moves))
}

fn search(input: &str, purpose: Purpose) -> Result<Action> {
    search_words(input, SEARCH_WORDS).map(|words| Action::Search(Box::new(words.request), purpose))
}

fn solve(input: &str, more: &[&'static str]) -> Result<Action> {
    let words = search_words(input, &[PROOF_WORDS, more].concat())?;
    Ok(Action::Solve { limits: words.limits(), weak: words.weak })
}

fn best_lines(input: &str) -> Result<Action> {
    search_words(input, ANALYSIS_WORDS).map(|words| Action::Analyze(words.limits(), words.lines.unwrap_or(USUAL_LINES)))
}

fn columns_or_lines(input: &str) -> Result<Action> {
    if input.split_whitespace().any(|word| word.eq_ignore_ascii_case("lines")) {
        return best_lines(input);
    }
    search_words(input, PROOF_WORDS).map(|words| Action::Ask(Question::Columns(words.limits())))
}

fn why(game: GameKind, input: &str) -> Result<Command> {
    let is_limit = |word: &str| REVIEW_WORDS.iter().any(|limit| word.eq_ignore_ascii_case(limit));
    let words: Vec<&str> = input.split_whitespace().collect();
    let (chosen, limits) = words.split_at(words.iter().take_while(|word| !is_limit(word)).count());
    let chosen = (!chosen.is_empty()).then(|| lone_move(game, &chosen.join(" "))).transpose()?;
    Ok(Command::Engine(Request::Game(
        game,
        Action::Why(chosen, search_words(&limits.join(" "), REVIEW_WORDS)?.limits()),
    )))
}

fn options(input: &str) -> Result<Action> {
    let (around, nth) = complete(input, (opt(point), with_keys(&["nth"], |keys| keys.number("nth"))))?;
    Ok(Action::Ask(Question::Options { around, nth }))
}

fn count(input: &str) -> Parsed<'_, u64> {
    opt(number).map(|count| count.unwrap_or(1)).parse(input)
}

fn node(input: &str) -> Result<u64> {
    complete(input, expect("a node's number", number))
}

fn comment(input: &str) -> Result<Action> {
    complete(input, expect("a JSON string, in double quotes", json)).map(|text| Action::Edit(Edit::Comment(text)))
}

fn set_up(input: &str) -> Result<Action> {
    complete(input, |input| position(input, false)).map(|(opening, moves)| Action::Edit(Edit::Position(opening, moves)))
}

/// Also `4453`, or a list of moves.
fn drops_or_set_up(input: &str) -> Result<Action> {
    let moves = if keyword("fen").or(keyword("startpos")).parse(input).is_ok() {
        return set_up(input);
    } else if input.split_whitespace().nth(1).is_some() || input.contains('@') {
        columns(input)?
    } else {
        parse_drops(input.trim())?.into_iter().map(ParsedMove::Column).collect()
    };
    Ok(Action::Edit(Edit::Position(Opening::Start, moves)))
}

fn replay(input: &str) -> Result<Action> {
    complete(input, opt(number)).map(|count| Action::Edit(Edit::Replay(count.unwrap_or(u64::MAX))))
}

fn load(game: GameKind, input: &str) -> Result<Command> {
    complete(input, (load_keys(game), file_name)).map(|(settings, path)| Command::Load(game, settings.into(), path))
}

fn import(game: GameKind, input: &str) -> Result<Command> {
    let text = expect("the file's text as a JSON string", json);
    complete(input, (load_keys(game), text)).map(|(settings, text)| Command::Import(game, settings.into(), text))
}

fn detect(_: GameKind, input: &str) -> Result<Command> {
    complete(input, expect("the file's text as a JSON string", json)).map(Command::Detect)
}

fn save(game: GameKind, input: &str) -> Result<Command> {
    complete(input, (contents(game), file_name)).map(|(contents, path)| Command::Save(game, contents, Some(path)))
}
