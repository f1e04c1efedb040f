//! Threads that share out one frame's strips.
//!
//! Rayon would do, but it allocates as work is handed in from outside, and a frame must not.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

type Job<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct Board {
    job: Option<Job<'static>>,
    busy_helpers: usize,
    panic: Option<Box<dyn Any + Send>>,
    dismissed: bool,
}

#[derive(Default)]
struct Shared {
    board: Mutex<Board>,
    posted: Condvar,
    finished: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The calling thread and its helpers, which sleep between frames.
pub struct Crew {
    shared: Arc<Shared>,
    helpers: Vec<JoinHandle<()>>,
}

impl Crew {
    pub fn new(threads: usize) -> std::io::Result<Self> {
        let mut crew = Self { shared: Arc::default(), helpers: Vec::new() };
        for number in 1..threads {
            let shared = Arc::clone(&crew.shared);
            let thread = std::thread::Builder::new().name(format!("draw {number}"));
            crew.helpers.push(thread.spawn(move || help(&shared))?);
        }
        Ok(crew)
    }

    pub fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Does `work` on each item, on whichever thread is free, and returns when all are done.
    pub fn for_each<Item>(&mut self, items: impl Iterator<Item = Item> + Send, work: impl Fn(Item) + Sync) {
        if self.helpers.is_empty() {
            return items.for_each(work);
        }
        let queue = Mutex::new(items);
        let job = || std::iter::from_fn(|| lock(&queue).next()).for_each(&work);
        // SAFETY: helpers take the job only from the board and count themselves busy while they
        // hold it. Below, panic or not, it is taken down and they are awaited before it is dropped.
        lock(&self.shared.board).job = Some(unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(&job) });
        self.shared.posted.notify_all();
        let own_panic = catch_unwind(AssertUnwindSafe(&job)).err();

        let mut board = lock(&self.shared.board);
        board.job = None;
        while board.busy_helpers > 0 {
            board = self.shared.finished.wait(board).unwrap_or_else(PoisonError::into_inner);
        }
        if let Some(panic) = own_panic.or(board.panic.take()) {
            drop(board);
            resume_unwind(panic);
        }
    }
}

fn help(shared: &Shared) {
    let mut board = lock(&shared.board);
    while !board.dismissed {
        let Some(job) = board.job else {
            board = shared.posted.wait(board).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        board.busy_helpers += 1;
        drop(board);
        let panic = catch_unwind(AssertUnwindSafe(job)).err();
        board = lock(&shared.board);
        // The job returns only when its queue is empty, so nobody else need start it.
        board.job = None;
        board.busy_helpers -= 1;
        board.panic = board.panic.take().or(panic);
        shared.finished.notify_one();
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        lock(&self.shared.board).dismissed = true;
        self.shared.posted.notify_all();
        for helper in self.helpers.drain(..) {
            // A helper catches its own panics, so there is nothing to report.
            helper.join().ok();
        }
    }
}
