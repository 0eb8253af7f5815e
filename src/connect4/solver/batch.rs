//! Many positions on many threads, answered in order.
//!
//! Each thread takes a position of its own. When none is waiting it joins the oldest unfinished one,
//! so a lone hard position, or the tail of a batch, still uses every thread.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};

use parking_lot::{Condvar, Mutex};

use super::{Bounds, Busy, ExactScore, Solver, by_next_position};
use crate::connect4::board::Board;
use crate::platform::with_helpers;
use crate::search::Budget;

/// How far the threads may run ahead of the oldest unanswered item.
const READ_AHEAD: usize = 1024;

/// The score of an unfinished position, or of one of its columns.
pub struct Question {
    pub board: Board,
    pub column: Option<usize>,
}

struct Task {
    question: Question,
    /// `None` if the job was stopped first.
    answer: OnceLock<Option<ExactScore>>,
    finished: AtomicBool,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Arc<Task>>,
    running: VecDeque<Arc<Task>>,
    input_ended: bool,
}

#[derive(Default)]
struct Pool {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Pool {
    fn change(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.queue.lock());
        self.changed.notify_all();
    }

    /// A task, and whether another thread is already on it.
    fn next_task(&self) -> Option<(Arc<Task>, bool)> {
        let mut queue = self.queue.lock();
        loop {
            queue.running.retain(|task| !task.finished.load(Relaxed));
            if let Some(task) = queue.waiting.pop_front() {
                queue.running.push_back(Arc::clone(&task));
                return Some((task, false));
            }
            if queue.input_ended || !queue.running.is_empty() {
                return queue.running.front().map(|task| (Arc::clone(task), true));
            }
            self.changed.wait(&mut queue);
        }
    }
}

impl Solver {
    fn answer(
        &self,
        thread: usize,
        Question { board, column }: &Question,
        window: Bounds,
        budget: Budget,
    ) -> Option<ExactScore> {
        let of_column =
            |column| by_next_position(board, column, |next| self.join(thread, next, window.negated(), budget));
        column.map_or_else(|| self.join(thread, board, window, budget), of_column).within(window)
    }

    /// Hands each item to `deliver` with its questions' scores, as soon as those before it are done.
    /// Once `budget` is spent, an item that still needs a search is left out.
    pub fn solve_in_order<T: Send>(
        &self,
        items: impl Iterator<Item = (T, Vec<Question>)> + Send,
        window: Bounds,
        budget: Budget,
        mut deliver: impl FnMut(T, Vec<ExactScore>),
    ) {
        let mut deliver = |item, scores: Option<_>| {
            if let Some(scores) = scores {
                deliver(item, scores);
            }
        };
        if self.threads == 1 {
            let answer = |question: &Question| self.answer(0, question, window, budget);
            return items.for_each(|(item, questions)| deliver(item, questions.iter().map(answer).collect()));
        }
        let pool = &Pool::default();
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let feed = move || {
            for (item, questions) in items {
                let task =
                    |question| Arc::new(Task { question, answer: OnceLock::new(), finished: AtomicBool::new(false) });
                let tasks: Vec<_> = questions.into_iter().map(task).collect();
                pool.change(|queue| queue.waiting.extend(tasks.iter().cloned()));
                let _ = sender.send((item, tasks));
            }
            pool.change(|queue| queue.input_ended = true);
        };
        let work = |thread| {
            while let Some((task, is_shared)) = pool.next_task() {
                let _sharing = self.busy.as_deref().filter(|_| is_shared).map(Busy::share);
                let score = self.answer(thread, &task.question, window, budget.until(&task.finished));
                task.answer.get_or_init(|| score);
                task.finished.store(true, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(feed);
            scope.spawn(|| with_helpers(self.threads, work, || work(0)));
            for (item, tasks) in receiver {
                deliver(item, tasks.iter().map(|task| *task.answer.wait()).collect());
            }
        });
    }
}
