//! Moves, side lines and comments. It knows nothing of any rules.

use std::collections::BTreeMap;

use super::notation::json_string;
use crate::error::{Result, error, refuse};

/// Both are low enough that a record of the largest tree is still under the limit on files.
pub const MAX_NODES: usize = 30_000;
pub const MAX_COMMENT_BYTES: usize = 400_000;

#[derive(Clone)]
struct Node<S> {
    parent: usize,
    depth: usize,
    /// The start has none.
    step: Option<S>,
    /// The main line first.
    children: Vec<usize>,
}

/// The start is node 0, and no number is used twice.
#[derive(Clone)]
pub struct GameTree<S> {
    nodes: BTreeMap<usize, Node<S>>,
    last_id: usize,
    path: Vec<usize>,
    /// What `undo` took back, the next one last.
    taken_back: Vec<usize>,
    comments: BTreeMap<usize, String>,
    comment_bytes: usize,
}

/// What a comment adds to a record.
fn written_bytes(comment: &str) -> usize {
    if comment.is_empty() { 0 } else { json_string(comment).len() + "c4 comment \n".len() }
}

impl<S> Default for GameTree<S> {
    fn default() -> Self {
        let nodes = BTreeMap::from([(0, Node { parent: 0, depth: 0, step: None, children: Vec::new() })]);
        Self { nodes, last_id: 0, path: vec![0], taken_back: Vec::new(), comments: BTreeMap::new(), comment_bytes: 0 }
    }
}

impl<S> GameTree<S> {
    pub fn at(&self) -> usize {
        self.path[self.depth()]
    }

    /// From the start to the current node.
    pub fn path(&self) -> &[usize] {
        &self.path
    }

    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// Checks a typed number.
    pub fn find(&self, id: u64) -> Result<usize> {
        let known = usize::try_from(id).ok().filter(|id| self.nodes.contains_key(id));
        known.ok_or_else(|| error!(Illegal, "there is no node {id}; 'tree' lists them"))
    }

    pub fn step(&self, id: usize) -> Option<&S> {
        self.nodes[&id].step.as_ref()
    }

    pub fn current_step(&mut self) -> Option<&mut S> {
        self.node(self.at()).step.as_mut()
    }

    fn node(&mut self, id: usize) -> &mut Node<S> {
        self.nodes.get_mut(&id).expect("only nodes of the tree are named")
    }

    pub fn comment(&self, id: usize) -> Option<&str> {
        self.comments.get(&id).map(String::as_str)
    }

    /// The steps from the start to the current node.
    pub fn line(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.path.iter().filter_map(|&id| self.step(id))
    }

    /// The nodes that `redo` would pass: what was taken back, and then the main line from there.
    pub fn ahead(&self) -> impl Iterator<Item = usize> {
        let first_child = |id: &usize| self.nodes[id].children.first().copied();
        let beyond = std::iter::successors(first_child(self.taken_back.first().unwrap_or(&self.at())), first_child);
        self.taken_back.iter().rev().copied().chain(beyond)
    }

    /// `id` and all after it, each with its parent, a main line before its side lines.
    pub fn below(&self, id: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self.nodes[&id].children.iter().rev());
            Some((id, self.nodes[&id].parent))
        })
    }

    /// Whether the line to the current node is all that there is to keep.
    pub fn is_plain(&self) -> bool {
        self.comments.is_empty() && self.nodes.len() == self.path.len() + self.taken_back.len()
    }

    pub fn require_room(&self, nodes: usize) -> Result<()> {
        if self.nodes.len() - 1 + nodes > MAX_NODES {
            refuse!(Limit, "a game holds at most {MAX_NODES} moves with its side lines; prune some");
        }
        Ok(())
    }

    /// The depth at which the way to `id` leaves the current line, and the nodes from there on.
    pub fn route(&self, mut id: usize) -> (usize, Vec<usize>) {
        let mut way = Vec::new();
        while self.path.get(self.nodes[&id].depth) != Some(&id) {
            way.push(id);
            id = self.nodes[&id].parent;
        }
        way.reverse();
        (self.nodes[&id].depth, way)
    }

    pub fn goto(&mut self, id: usize) {
        let (depth, way) = self.route(id);
        self.path.truncate(depth + 1);
        self.path.extend(way);
        self.taken_back.clear();
    }

    /// There must be that many moves to take back.
    pub fn undo(&mut self, moves: usize) {
        self.taken_back.extend(self.path.drain(self.path.len() - moves..).rev());
    }

    /// Goes to the first of [`Self::ahead`].
    pub fn redo(&mut self) {
        let next = self.ahead().next();
        self.path.extend(next);
        self.taken_back.pop();
    }

    /// Whether the nodes taken back are the bare end of a main line, so that another move may replace them.
    fn can_replace(&self) -> bool {
        let is_bare = |(later, id): (usize, &usize)| {
            self.nodes[id].children.len() == later.min(1) && !self.comments.contains_key(id)
        };
        self.taken_back.last().is_some_and(|next| self.nodes[&self.at()].children[0] == *next)
            && self.taken_back.iter().enumerate().all(is_bare)
    }

    /// Ends a take-back, and returns the node that it removed from the current one, if any.
    fn settle(&mut self) -> Option<usize> {
        let replaced = self.taken_back.last().copied().filter(|_| self.can_replace());
        replaced.inspect(|&id| self.remove(id));
        self.taken_back.clear();
        replaced
    }

    /// Makes the current node the end of its line, unless that would lose more than a take-back does.
    pub fn end_line(&mut self) -> bool {
        let is_end = self.nodes[&self.at()].children.len() == usize::from(self.can_replace());
        if is_end {
            self.settle();
        }
        is_end
    }

    /// Whether a move would follow a child that `is_same`, and not replace it.
    pub fn keeps_child(&self, is_same: impl Fn(&S) -> bool) -> bool {
        let mut kept = self.nodes[&self.at()].children.iter().skip(usize::from(self.can_replace()));
        kept.any(|&id| self.step(id).is_some_and(&is_same))
    }

    /// Follows the child that `is_same` as `step`, or adds one.
    pub fn advance(&mut self, step: S, is_same: impl Fn(&S) -> bool) {
        let again = self.taken_back.last().copied().filter(|&id| self.step(id).is_some_and(&is_same));
        let (parent, replaced) = (self.at(), self.settle());
        let known = self.nodes[&parent].children.iter().copied().find(|&id| self.step(id).is_some_and(&is_same));
        let id = known.unwrap_or_else(|| {
            self.last_id += usize::from(again.is_none());
            let id = again.unwrap_or(self.last_id);
            self.nodes.insert(id, Node { parent, depth: self.path.len(), step: Some(step), children: Vec::new() });
            let siblings = &mut self.node(parent).children;
            siblings.insert(if replaced.is_some() { 0 } else { siblings.len() }, id);
            id
        });
        self.path.push(id);
    }

    pub fn promote(&mut self, mut id: usize) {
        while id != 0 {
            let parent = self.nodes[&id].parent;
            self.node(parent).children.sort_by_key(|&child| child != id);
            id = parent;
        }
    }

    pub fn prune(&mut self, id: usize) -> Result<()> {
        if id == 0 {
            refuse!(Illegal, "node 0 is the start, and cannot be pruned");
        }
        let (depth, way) = self.route(id);
        if way.is_empty() {
            self.path.truncate(depth);
        }
        self.remove(id);
        self.taken_back.retain(|id| self.nodes.contains_key(id));
        Ok(())
    }

    fn remove(&mut self, id: usize) {
        self.node(self.nodes[&id].parent).children.retain(|&child| child != id);
        for (id, _) in self.below(id).collect::<Vec<_>>() {
            self.nodes.remove(&id);
            self.comment_bytes -= self.comments.remove(&id).map_or(0, |comment| written_bytes(&comment));
        }
    }

    /// Sets the current node's comment. An empty one removes it.
    pub fn set_comment(&mut self, text: &str) -> Result<()> {
        let bytes = self.comment_bytes - self.comment(self.at()).map_or(0, written_bytes) + written_bytes(text);
        if bytes > MAX_COMMENT_BYTES {
            refuse!(Limit, "a game's comments hold at most {MAX_COMMENT_BYTES} bytes in all");
        }
        self.comment_bytes = bytes;
        match text {
            "" => self.comments.remove(&self.at()),
            _ => self.comments.insert(self.at(), text.into()),
        };
        Ok(())
    }
}
