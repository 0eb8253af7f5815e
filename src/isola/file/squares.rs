//! A file's cells, listed in order or each with its square, and the shape that they fill.

use crate::board::{Point, Shape, Square};
use crate::error::{Result, error, quoted, refuse};
use crate::isola::game::Cell;
use crate::isola::rules::Player;
use crate::text::{self, Document, Mark, Row, Term, Value};

pub fn cell(mark: &str) -> Option<Cell> {
    match mark {
        _ if text::is_empty_mark(mark) => Some(Cell::Empty),
        "x" | "*" | "#" => Some(Cell::Crossed),
        _ => Player::named(mark).map(Cell::Piece),
    }
}

pub fn point(line: usize, marks: &[Mark]) -> Result<Point> {
    match marks.iter().map(Mark::number).collect::<Result<Vec<_>>>()?[..] {
        [x, y] => Ok(Point { x, y, z: None }),
        [x, y, z] => Ok(Point { x, y, z: Some(z) }),
        _ => refuse!(at line, "expected two or three coordinates"),
    }
}

#[derive(Default)]
pub struct Squares {
    /// Cells that come with their squares.
    placed: Vec<(Point, Mark)>,
    /// Or cells in order: layers of rows, Y=1 first.
    layers: Vec<Vec<Row>>,
    /// Whether that is one flat list, whose shape comes from elsewhere.
    is_flat_list: bool,
    pub size: Option<(usize, Shape)>,
}

impl Squares {
    pub fn take_board(&mut self, board: &Term) -> Result<()> {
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

    pub fn take_placed(&mut self, tuple: &Term) -> Result<()> {
        let mut marks = tuple.leaves();
        match marks.pop() {
            Some(mark) if self.layers.is_empty() => self.placed.push((point(tuple.line, &marks)?, mark)),
            _ => refuse!(at tuple.line, "expected one board, of squares such as (1,1,-)"),
        }
        Ok(())
    }

    /// Numbered rows go where their numbers say. Others are in the order of every format, Y=1 first.
    pub fn take_layer(&mut self, document: &Document, mut rows: Vec<Row>) -> Result<()> {
        trim_blank_rows(document, &mut rows)?;
        rows.sort_by_key(|row| row.label);
        self.layers.push(rows);
        Ok(())
    }

    pub fn cells(&self, last_line: usize) -> Result<(Shape, Vec<Cell>)> {
        let (shape, marks) = if self.placed.is_empty() { self.ordered_marks(last_line)? } else { self.placed_marks()? };
        let (mut by_line, mut pieces) = (marks.iter().collect::<Vec<_>>(), Vec::new());
        by_line.sort_by_key(|mark| mark.line);
        for mark in by_line {
            match cell(&mark.text) {
                None => refuse!(at mark.line, "{} is not a cell: use -, x, c, h or 3 to 8", quoted(&mark.text)),
                Some(Cell::Piece(player)) if pieces.contains(&player) => {
                    refuse!(at mark.line, "a second piece of player {player}")
                }
                Some(Cell::Piece(player)) => pieces.push(player),
                Some(_) => {}
            }
        }
        Ok((shape, marks.iter().filter_map(|mark| cell(&mark.text)).collect()))
    }

    fn ordered_marks(&self, last_line: usize) -> Result<(Shape, Vec<Mark>)> {
        let rows: Vec<&Row> = self.layers.iter().flatten().collect();
        let Some(first) = rows.first() else { refuse!(at last_line, "the file holds no board") };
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
