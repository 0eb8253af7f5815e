//! Reads a game from any of the four representations, a bare grid, or the picture that `show` draws.

use crate::board::{Point, Shape, Square};
use crate::error::{Result, error, quoted, refuse};
use crate::isola::game::{Cell, Game, Setup};
use crate::isola::rules::{Player, Style, start_squares};
use crate::text::{self, Document, Item, Mark, Row, Term, Value};

const FACTS: [&str; 5] = ["board", "size", "turn", "out", "homes"];

pub fn read(current: &Game, text: &str) -> Result<Game> {
    let document = Document::new(text)?;
    let mut found = Found::default();
    if document.is_program(&FACTS[..1]) {
        found.take_terms(document.program_facts(&FACTS, is_ours)?.into_iter().map(Item::Term).collect())?;
    } else if document.is_bare_grid(&FACTS, |mark| cell(mark).is_some()) {
        found.take_grid(&document)?;
    } else {
        found.take_terms(document.items(&FACTS)?)?;
    }
    let last_line = document.last_line();
    let setup = found.into_setup(last_line)?;
    current.set_up(&setup).map_err(|cause| cause.on_line(last_line))
}

/// A program may use the names of our facts for its own ends, as in `size([], 0).`
fn is_ours(name: &str, arguments: &[Term]) -> bool {
    let marks: Vec<Mark> = arguments.iter().flat_map(Term::leaves).collect();
    let is_number = |mark: &Mark| mark.number().is_ok();
    match (name, arguments) {
        ("board", [board]) => board.list().is_ok() && marks.len() > 1,
        ("board", _) => marks.len() > 2 && marks[..2].iter().all(is_number),
        ("size", _) => marks.iter().all(is_number) && arguments.iter().all(|side| side.list().is_err()),
        ("homes", [_]) => true,
        (_, [_]) => marks.iter().all(|mark| Player::named(&mark.text).is_some()),
        _ => false,
    }
}

fn cell(mark: &str) -> Option<Cell> {
    match mark {
        _ if text::is_empty_mark(mark) => Some(Cell::Empty),
        "x" | "*" | "#" => Some(Cell::Crossed),
        _ => Player::named(mark).map(Cell::Piece),
    }
}

/// What a file has said so far.
#[derive(Default)]
struct Found {
    /// Cells that come with their squares.
    placed: Vec<(Point, Mark)>,
    /// Or cells in order: layers of rows, Y=1 first.
    layers: Vec<Vec<Row>>,
    /// Whether that is one flat list, whose shape comes from elsewhere.
    is_flat_list: bool,
    size: Option<(usize, Shape)>,
    mover: Option<(usize, Player)>,
    out: Vec<(usize, Player)>,
    homes: Option<Term>,
}

impl Found {
    fn take_terms(&mut self, items: Vec<Item>) -> Result<()> {
        let mut loose_lists = Vec::new();
        let last = items.len().saturating_sub(1);
        for (index, item) in items.into_iter().enumerate() {
            match item {
                Item::Prose(lines) => {
                    text::check_prose(&lines, index > 0 && index < last, |mark| cell(mark).is_some())?
                }
                Item::Term(Term { line, value: Value::Fact(name, arguments) }) => {
                    self.take_fact(line, &name, arguments)?
                }
                Item::Term(list) => loose_lists.push(list),
            }
        }
        match loose_lists.len() {
            0 => Ok(()),
            1 => self.take_board(&loose_lists[0]),
            _ => self.take_board(&Term { line: loose_lists[0].line, value: Value::List(loose_lists) }),
        }
    }

    fn take_fact(&mut self, line: usize, name: &str, arguments: Vec<Term>) -> Result<()> {
        let said_twice = match (name, &arguments[..]) {
            ("board", [board]) => return self.take_board(board),
            ("board", [_, _, ..]) => return self.take_placed(&Term { line, value: Value::Tuple(arguments) }),
            ("size", _) => {
                let sides = Term { line, value: Value::Tuple(arguments) }.leaves();
                let Point { x, y, z } =
                    point(line, &if sides.len() == 1 { [&sides[..], &sides[..]].concat() } else { sides })?;
                self.size
                    .replace((line, Shape::new(x, y, z.unwrap_or(1)).map_err(|cause| cause.on_line(line))?))
                    .is_some()
            }
            ("turn", [name]) => self.mover.replace((line, player(&name.mark()?)?)).is_some(),
            ("out", [names]) => {
                for name in names.leaves() {
                    self.out.push((line, player(&name)?));
                }
                false
            }
            ("homes", [homes]) => self.homes.replace(homes.clone()).is_some(),
            _ => refuse!(at line, "{name}(...) takes one argument"),
        };
        if said_twice {
            refuse!(at line, "a second {name}(...) fact");
        }
        Ok(())
    }

    fn take_board(&mut self, board: &Term) -> Result<()> {
        if !self.layers.is_empty() || !self.placed.is_empty() {
            refuse!(at board.line, "a second board; a file holds one");
        }
        let items = board.list()?;
        let rows = |layer: &Term| layer.list()?.iter().map(Term::row).collect::<Result<Vec<_>>>();
        match items.first().map(|item| &item.value) {
            Some(Value::Tuple(_)) => items.iter().try_for_each(|item| self.take_placed(item))?,
            Some(Value::List(first)) if first.first().is_some_and(|item| item.list().is_ok()) => {
                self.layers = items.iter().map(rows).collect::<Result<_>>()?;
            }
            Some(Value::List(_)) => self.layers = vec![rows(board)?],
            _ => (self.layers, self.is_flat_list) = (vec![vec![board.row()?]], true),
        }
        Ok(())
    }

    fn take_placed(&mut self, tuple: &Term) -> Result<()> {
        let mut marks = tuple.leaves();
        match marks.pop() {
            Some(mark) if self.layers.is_empty() => self.placed.push((point(tuple.line, &marks)?, mark)),
            _ => refuse!(at tuple.line, "expected one board, of squares such as (1,1,-)"),
        }
        Ok(())
    }

    /// Numbered rows go where their numbers say. Others are in the order of every format, Y=1 first.
    fn take_grid(&mut self, document: &Document) -> Result<()> {
        let grid = document.grid(|mark| cell(mark).is_some())?;
        for mut layer in grid.layers {
            trim_blank_rows(document, &mut layer)?;
            layer.sort_by_key(|row| row.label);
            self.layers.push(layer);
        }
        for (line, words) in grid.notes {
            match words.split_whitespace().collect::<Vec<_>>()[..] {
                ["turn", name] => self.mover = Some((line, player(&Mark { line, text: name.into() })?)),
                ["out", name] => self.out.extend(Player::named(name).map(|player| (line, player))),
                _ => {}
            }
        }
        Ok(())
    }

    fn into_setup(self, last_line: usize) -> Result<Setup> {
        let (shape, marks) = if self.placed.is_empty() { self.ordered_marks(last_line)? } else { self.placed_marks()? };
        let mut cells = Vec::new();
        let mut by_line: Vec<_> = marks.iter().collect();
        by_line.sort_by_key(|mark| mark.line);
        for mark in by_line {
            match cell(&mark.text) {
                None => {
                    refuse!(at mark.line, "{} is not a cell: use -, x, c, h or 3 to 8", quoted(&mark.text))
                }
                Some(Cell::Piece(player)) if cells.contains(&Cell::Piece(player)) => {
                    refuse!(at mark.line, "a second piece of player {player}")
                }
                Some(piece @ Cell::Piece(_)) => cells.push(piece),
                Some(_) => {}
            }
        }
        let cells = marks.iter().filter_map(|mark| cell(&mark.text)).collect();
        let mover = self.mover.map_or(Player(0), |(_, player)| player);
        let mut setup = Setup {
            shape,
            cells,
            mover,
            out: self.out.iter().map(|&(_, player)| player).collect(),
            fixed: Vec::new(),
            style: Style::default(),
            seats: 0,
        };
        if let Some((line, player)) =
            self.mover.iter().chain(&self.out).find(|(_, player)| player.index() >= setup.players())
        {
            refuse!(at * line, "player {player} has no piece on the board");
        }
        if let Some(homes) = &self.homes {
            setup.fixed = fixed_homes(homes, &setup)?;
        }
        Ok(setup)
    }

    fn ordered_marks(&self, last_line: usize) -> Result<(Shape, Vec<Mark>)> {
        let rows: Vec<&Row> = self.layers.iter().flatten().collect();
        let Some(first) = rows.first() else { refuse!(File, "line {last_line}: the file holds no board") };
        let (width, height) = (text::common_width(rows.iter().copied())?, self.layers[0].len());
        if let Some(layer) = self.layers.iter().find(|layer| layer.len() != height) {
            refuse!(at layer.first().unwrap_or(first).line, "a layer of {} rows, where the first has {height}", layer.len());
        }
        let marks: Vec<Mark> = rows.iter().flat_map(|row| row.marks.iter().cloned()).collect();
        let side = width.isqrt();
        let drawn = match self.size {
            Some((_, size)) if self.is_flat_list && size.squares() == width => Ok(size),
            Some((_, size)) if self.is_flat_list => {
                Err(error!(File, "the list has {width} cells, but a {size} board has {}", size.squares()))
            }
            None if self.is_flat_list && side * side == width => Shape::new(side as u64, side as u64, 1),
            None if self.is_flat_list => {
                Err(error!(File, "{width} cells make no square board: mend the list, or add a fact such as size(6,8)."))
            }
            _ => Shape::new(width as u64, height as u64, self.layers.len() as u64),
        };
        match (drawn.map_err(|cause| cause.on_line(first.line))?, self.size) {
            (drawn, Some((line, size))) if drawn != size => {
                refuse!(at line, "the size is {size}, but the board is {drawn}")
            }
            (drawn, _) => Ok((drawn, marks)),
        }
    }

    fn placed_marks(&self) -> Result<(Shape, Vec<Mark>)> {
        let mut reach = Shape::flat(1, 1);
        for (Point { x, y, z }, mark) in self.placed.iter().filter(|_| self.size.is_none()) {
            let [x, y, z] = [(*x, reach.width), (*y, reach.height), (z.unwrap_or(1), reach.depth)]
                .map(|(at, side)| at.max(side as u64));
            reach = Shape::new(x, y, z).map_err(|cause| cause.on_line(mark.line))?;
        }
        let shape = self.size.map_or(reach, |(_, size)| size);
        let mut marks: Vec<Option<&Mark>> = vec![None; shape.squares()];
        for (point, mark) in &self.placed {
            let square = shape.square(*point).map_err(|cause| cause.on_line(mark.line))?;
            if let Some(first) = marks[usize::from(square)].replace(mark) {
                refuse!(at mark.line, "square {point} is given twice, first on line {}", first.line);
            }
        }
        if let Some(missing) = marks.iter().position(Option::is_none) {
            let nearest = marks[missing..].iter().chain(marks[..missing].iter().rev()).flatten().next();
            refuse!(at nearest.map_or(1, |mark| mark.line), "square {} is missing", shape.point(missing as Square));
        }
        Ok((shape, marks.into_iter().flatten().cloned().collect()))
    }
}

/// Where blanks are the empty squares, a spreadsheet's last blank rows are the board's if they make it square.
fn trim_blank_rows(document: &Document, rows: &mut Vec<Row>) -> Result<()> {
    let drawn =
        rows.iter().rposition(|row| row.label.is_some() || row.filled().next().is_some()).map_or(0, |last| last + 1);
    match rows.get(drawn) {
        Some(blank) if document.is_drawn_with_bars(blank) || rows.len() == blank.marks.len() => {}
        Some(blank) if drawn == blank.marks.len() => rows.truncate(drawn),
        Some(blank) => {
            refuse!(at blank.line, "a blank row may be a gap or part of the board; mark empty squares with -")
        }
        None => {}
    }
    Ok(())
}

fn player(mark: &Mark) -> Result<Player> {
    Player::named(&mark.text)
        .ok_or_else(|| error!(at mark.line, "{} is not a player: use c, h or 3 to 8", quoted(&mark.text)))
}

fn point(line: usize, marks: &[Mark]) -> Result<Point> {
    match marks.iter().map(Mark::number).collect::<Result<Vec<_>>>()?[..] {
        [x, y] => Ok(Point { x, y, z: None }),
        [x, y, z] => Ok(Point { x, y, z: Some(z) }),
        _ => refuse!(at line, "expected two or three coordinates"),
    }
}

fn fixed_homes(homes: &Term, setup: &Setup) -> Result<Vec<Square>> {
    let square =
        |home: &Term| setup.shape.square(point(home.line, &home.leaves())?).map_err(|cause| cause.on_line(home.line));
    match &homes.value {
        Value::Atom(word) if word == "fixed" => Ok(start_squares(setup.shape)[..setup.players()].to_vec()),
        Value::Atom(word) if word == "crossable" => Ok(Vec::new()),
        Value::List(homes) => homes.iter().map(square).collect(),
        _ => refuse!(at homes.line, "homes are fixed, crossable or a list of squares"),
    }
}
