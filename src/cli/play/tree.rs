//! Side lines at the terminal.

use std::collections::BTreeMap;

use super::Screen;
use super::sitting::Sitting;
use crate::cli::output::show;
use crate::cli::phrases::dimmed;
use crate::error::{Result, one_line};
use crate::game::Status;

/// Lines that branch more often than this are indented no further.
const MAX_INDENT: usize = 12;

impl<S: Screen> Sitting<S> {
    /// A line for each position. Each side line is indented, after the line that it leaves.
    pub fn show_tree(&self) {
        let (tree, mut indents, mut last) = (self.game.history.tree(), BTreeMap::from([(0, 0)]), 0);
        for (id, parent) in tree.below(0) {
            let indent = (indents[&parent] + usize::from(parent != last)).min(MAX_INDENT);
            let played =
                tree.step(id).map_or("start".into(), |step| format!("{} {}", Self::name(step.seat), step.named));
            let branch = if parent == last { String::new() } else { dimmed(format_args!(" (after {parent})")) };
            let comment = tree.comment(id).map(|text| format!("  {}", one_line(text))).unwrap_or_default();
            let (mark, margin) = (if id == tree.at() { '>' } else { ' ' }, "  ".repeat(indent));
            show!("{mark}{id:>4} {margin}{played}{branch}{comment}");
            indents.insert(id, indent);
            last = id;
        }
    }

    /// Where it is the computer's turn it goes on along the main line, since the computer would start a new one.
    pub fn go_to(&mut self, id: usize) -> Result<()> {
        self.game.goto(id)?;
        while matches!(self.game.status(), Status::Turn(_)) && !self.is_humans_turn() && self.game.redo(1).is_ok() {}
        Ok(())
    }
}
