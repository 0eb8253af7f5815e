//! A game's boards as SVG. Each piece is kept once, with the moves for which it stands, so a page grows with the
//! moves plus the squares, and not with their product.

use std::collections::BTreeMap;

use super::report::GradedMove;
use crate::board::Point;
use crate::game::reply::Board;
use crate::game::{Game, NamedMove, PlayerName, Position};

/// The side of a cell, and the room for the numbers.
const CELL: usize = 10;
const RULER: usize = 7;

/// Counted from 1, with the bottom row first.
type Cell = [usize; 3];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Wall,
    Crossed,
    Piece(usize),
    /// Part of the winning line.
    Won,
}

/// A mark that stands once `from` moves are played, and is gone after `until`.
struct Stay {
    mark: Mark,
    cell: Cell,
    from: usize,
    until: usize,
}

pub struct Boards {
    size: [usize; 3],
    has_holes: bool,
    names: Vec<PlayerName>,
    stays: Vec<Stay>,
}

fn cell(point: Point) -> Cell {
    [point.x, point.y, point.z.unwrap_or(1)].map(|coordinate| coordinate as usize)
}

fn marks<G: Position>(position: &G) -> Vec<(Mark, Cell)> {
    match position.drawing() {
        Board::Isola { pieces, crossed, .. } => {
            let seat = |name| (0..position.players()).take_while(|&seat| G::name(seat) != name).count();
            let pieces = pieces.0.into_iter().map(|(name, point)| (Mark::Piece(seat(name)), cell(point)));
            crossed.into_iter().map(|point| (Mark::Crossed, cell(point))).chain(pieces).collect()
        }
        Board::Connect4 { rows, line, .. } => {
            let mark = |symbol: u8| match symbol {
                b'-' => None,
                b'x' => Some(Mark::Wall),
                digit => Some(Mark::Piece(usize::from(digit - b'1'))),
            };
            let cells = rows
                .iter()
                .rev()
                .zip(1..)
                .flat_map(|(row, y)| row.bytes().zip(1..).map(move |(symbol, x)| (symbol, [x, y, 1])));
            let won = line.into_iter().map(|[x, y]| (Mark::Won, [x, y, 1]));
            cells.filter_map(|(symbol, cell)| Some((mark(symbol)?, cell))).chain(won).collect()
        }
    }
}

impl Boards {
    pub fn of<G: Position>(game: &Game<G>) -> Self {
        let size = game.size();
        let (mut stays, mut latest) = (Vec::<Stay>::new(), BTreeMap::<_, usize>::new());
        for (ply, position) in game.history.positions().iter().enumerate().rev() {
            for (mark, cell) in marks(position) {
                match latest.get(&(mark, cell)).map(|&index| &mut stays[index]) {
                    Some(stay) if stay.from == ply + 1 => stay.from = ply,
                    _ => {
                        latest.insert((mark, cell), stays.len());
                        stays.push(Stay { mark, cell, from: ply, until: ply + 1 });
                    }
                }
            }
        }
        stays.sort_by_key(|stay| stay.mark);
        Self {
            size: [size[0], size[1], size.get(2).copied().unwrap_or(1)],
            has_holes: matches!(game.position().drawing(), Board::Connect4 { .. }),
            names: (0..game.players()).map(G::name).collect(),
            stays,
        }
    }

    /// One board that shows whichever move the style sheet's `--ply` names.
    pub fn animated(&self, moves: &[GradedMove]) -> String {
        let timed =
            |from, until, shapes| format!(r#"<g class="timed" style="--from:{from};--until:{until}">{shapes}</g>"#);
        let marks = self.stays.iter().map(|stay| timed(stay.from, stay.until, self.mark(stay)));
        let moves = moves.iter().map(|graded| timed(graded.ply, graded.ply + 1, self.moves(graded)));
        self.svg("The board after the chosen move", &marks.chain(moves).collect::<String>())
    }

    /// The board after one move.
    pub fn still(&self, graded: &GradedMove) -> String {
        let stays = self.stays.iter().filter(|stay| (stay.from..stay.until).contains(&graded.ply));
        let shapes: String = stays.map(|stay| self.mark(stay)).chain([self.moves(graded)]).collect();
        self.svg(&format!("The board after move {}", graded.ply), &shapes)
    }

    /// The empty cell that tiles every board. A page holds it once.
    pub fn pattern(&self) -> String {
        let (ground, shape) = match self.has_holes {
            true => ("frame", r#"<circle cx="5" cy="5" r="4" style="fill:var(--hole)"/>"#),
            false => ("gap", r#"<rect x=".4" y=".4" width="9.2" height="9.2" rx="1" style="fill:var(--tile)"/>"#),
        };
        format!(
            r#"<svg height="0" aria-hidden="true"><pattern id="cell" width="10" height="10" patternUnits="userSpaceOnUse"><rect width="10" height="10" style="fill:var(--{ground})"/>{shape}</pattern></svg>"#
        )
    }

    /// Layers stand in rows, about as many across as down.
    fn layers_across(&self) -> usize {
        (1..).find(|across| across * across >= self.size[2]).unwrap_or(1)
    }

    /// A cell's centre. Layers are a cell apart across, and two down, to leave room for their numbers and titles.
    fn centre(&self, [x, y, z]: Cell) -> (usize, usize) {
        let ([width, height, _], across) = (self.size, self.layers_across());
        let (column, row) = ((z - 1) % across * (width + 1) + x - 1, (z - 1) / across * (height + 2) + height - y);
        (CELL * column + CELL / 2, CELL * row + CELL / 2)
    }

    fn svg(&self, label: &str, shapes: &str) -> String {
        let ([width, height, depth], across) = (self.size, self.layers_across());
        let top = if depth > 1 { RULER } else { 1 };
        let wide = CELL * (across * (width + 1) - 1) + RULER + 1;
        let high = CELL * (depth.div_ceil(across) * (height + 2) - 2) + RULER + top;
        let layers: String = (1..=depth).map(|z| self.layer(z)).collect();
        format!(
            r#"<svg class="board" role="img" aria-label="{label}" viewBox="-{RULER} -{top} {wide} {high}">{layers}{shapes}</svg>"#
        )
    }

    fn layer(&self, z: usize) -> String {
        let ([width, height, depth], (x, y)) = (self.size, self.centre([1, self.size[1], z]));
        let (wide, high) = (CELL * width, CELL * height);
        let columns = (1..=width).map(|n| format!(r#"<text x="{}" y="{}">{n}</text>"#, CELL * n - 5, high + 4));
        let rows = (1..=height).map(|n| format!(r#"<text x="-3.5" y="{}">{n}</text>"#, high + 5 - CELL * n));
        let title = (depth > 1).then(|| format!(r#"<text x="{}" y="-3.5">layer {z}</text>"#, wide / 2));
        let numbers: String = columns.chain(rows).chain(title).collect();
        let cells = format!(r#"<rect width="{wide}" height="{high}" rx="1.5" fill="url(#cell)"/>"#);
        format!(r#"<g transform="translate({} {})">{cells}{numbers}</g>"#, x - CELL / 2, y - CELL / 2)
    }

    fn at(&self, cell: Cell, class: &str, shapes: &str) -> String {
        let (x, y) = self.centre(cell);
        format!(r#"<g class="{class}" transform="translate({x} {y})">{shapes}</g>"#)
    }

    fn mark(&self, &Stay { mark, cell, .. }: &Stay) -> String {
        const BLOCK: &str = r#"<rect class="blocked" x="-4.6" y="-4.6" width="9.2" height="9.2" rx="1"/>"#;
        match mark {
            Mark::Wall => self.at(cell, "wall", BLOCK),
            Mark::Crossed => {
                self.at(cell, "crossed", &format!(r#"{BLOCK}<path class="cross" d="M-1.5-1.5l3 3m0-3l-3 3"/>"#))
            }
            Mark::Piece(seat) => self.at(
                cell,
                &format!("piece s{seat}"),
                &format!(r#"<circle r="4"/><text>{}</text>"#, self.names[seat]),
            ),
            Mark::Won => self.at(cell, "won", r#"<circle r="3"/>"#),
        }
    }

    /// Marks the move played, and a better one.
    fn moves(&self, graded: &GradedMove) -> String {
        let draw = |named, class: &str| {
            let ring = |cell| self.at(cell, class, r#"<circle r="4.1"/>"#);
            match named {
                NamedMove::Drop { column, row } => ring([column, row, 1]),
                NamedMove::Turn { step, cross, .. } if step == cross => ring(cell(step)),
                NamedMove::Turn { step, cross, .. } => {
                    ring(cell(step)) + &self.at(cell(cross), class, r#"<path d="M-2.4-2.4l4.8 4.8m0-4.8l-4.8 4.8"/>"#)
                }
            }
        };
        let better = (graded.best != graded.played).then(|| draw(graded.best, "better"));
        draw(graded.played, "played") + &better.unwrap_or_default()
    }
}
