//! Draws the strips of one frame in parallel, on a rayon pool.

use std::sync::{Mutex, PoisonError};

/// The threads that draw a frame. They sleep between frames.
pub struct ThreadPool {
    /// `None` for one thread, which is the caller's own.
    workers: Option<rayon::ThreadPool>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> std::io::Result<Self> {
        if threads <= 1 {
            return Ok(Self { workers: None });
        }
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("draw {index}"));
        Ok(Self { workers: Some(builder.build().map_err(std::io::Error::other)?) })
    }

    pub fn threads(&self) -> usize {
        self.workers.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Calls `work` on each item, on whichever thread is free. Returns when all items are done.
    pub fn for_each<Item>(&mut self, items: impl Iterator<Item = Item> + Send, work: impl Fn(Item) + Sync) {
        let Some(workers) = &self.workers else { return items.for_each(work) };
        let queue = Mutex::new(items);
        // The queue is locked only while an item is taken, not while the item is worked on.
        let next_item = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let empty_queue = || {
            while let Some(item) = next_item() {
                work(item);
            }
        };
        workers.install(|| run_copies(workers.current_num_threads(), &empty_queue));
    }
}

/// Runs several copies of a job at once. Unlike `par_bridge` and `scope`, `join` allocates nothing.
fn run_copies(count: usize, job: &(impl Fn() + Sync)) {
    if count == 1 {
        job();
    } else {
        rayon::join(|| run_copies(count / 2, job), || run_copies(count - count / 2, job));
    }
}
