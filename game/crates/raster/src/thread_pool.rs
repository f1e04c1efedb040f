//! Draws the strips of one frame in parallel.
//!
//! A strip takes about a tenth of a millisecond, and waking a sleeping thread takes almost as long. So the caller's
//! thread draws too, and a thread that has nothing to do spins for a moment before it sleeps.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How long a waiting thread spins before it gives up its core.
const SPIN_TIME: Duration = Duration::from_micros(100);

/// Work that every thread takes part in. It returns when nothing is left to start.
type Job<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct SharedState {
    /// A worker holds a read lock for as long as it runs the job.
    job: RwLock<Option<Job<'static>>>,
    /// Goes up each time there is a new job.
    job_number: AtomicUsize,
    /// The number of workers that are looking at `job` or running it.
    busy_workers: AtomicUsize,
    is_stopping: AtomicBool,
}

/// The threads that draw a frame. One of them is the caller's own.
pub struct ThreadPool {
    shared: Arc<SharedState>,
    workers: Vec<JoinHandle<()>>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> std::io::Result<Self> {
        let mut pool = Self { shared: Arc::default(), workers: Vec::new() };
        for index in 1..threads {
            let shared = Arc::clone(&pool.shared);
            let builder = std::thread::Builder::new().name(format!("draw {index}"));
            pool.workers.push(builder.spawn(move || run_worker(&shared))?);
        }
        Ok(pool)
    }

    pub fn threads(&self) -> usize {
        self.workers.len() + 1
    }

    /// Calls `work` on each item, on whichever thread is free. Returns when all items are done. If `work` panics, so
    /// does this function.
    pub fn for_each<Item>(&mut self, mut items: impl Iterator<Item = Item> + Send, work: impl Fn(Item) + Sync) {
        if self.workers.is_empty() {
            return items.for_each(work);
        }
        // The caller always gets the first item, so that its part of the frame stays in its own core's cache.
        let first = items.next();
        let queue = Mutex::new(items);
        // The queue is locked only while an item is taken, not while the item is worked on.
        let next_item = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let panic = Mutex::new(None);
        let work_from = |first: Option<Item>| {
            let items = first.into_iter().chain(std::iter::from_fn(next_item));
            if let Err(payload) = catch_unwind(AssertUnwindSafe(|| items.for_each(&work))) {
                *panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(payload);
            }
        };
        self.share(&|| work_from(None), || work_from(first));
        if let Some(payload) = panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(payload);
        }
    }

    /// Offers `job` to the workers while this thread runs `own_part`.
    fn share(&mut self, job: Job<'_>, own_part: impl FnOnce()) {
        /// Takes the job back when it is dropped, and waits for the workers that are still running it.
        struct Offer<'a>(&'a SharedState);

        impl Drop for Offer<'_> {
            fn drop(&mut self) {
                spin_until(|| self.0.busy_workers.load(Ordering::Relaxed) == 0);
                *self.0.job.write().unwrap_or_else(PoisonError::into_inner) = None;
            }
        }

        let _offer = Offer(&self.shared);
        // SAFETY: workers use the job only while they hold a read lock. `_offer` takes the write lock and removes the
        // job before this function returns or unwinds, so the job is never used after its real lifetime.
        let job = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
        *self.shared.job.write().unwrap_or_else(PoisonError::into_inner) = Some(job);
        self.wake_workers();
        own_part();
    }

    fn wake_workers(&self) {
        self.shared.job_number.fetch_add(1, Ordering::Release);
        for worker in &self.workers {
            worker.thread().unpark();
        }
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.shared.is_stopping.store(true, Ordering::Release);
        self.wake_workers();
        for worker in self.workers.drain(..) {
            // A worker never panics, because each job catches its own panics.
            _ = worker.join();
        }
    }
}

fn run_worker(shared: &SharedState) {
    let mut last_job_number = 0;
    while !shared.is_stopping.load(Ordering::Acquire) {
        let has_new_job = || shared.job_number.load(Ordering::Acquire) != last_job_number;
        spin_until(has_new_job);
        while !has_new_job() {
            std::thread::park();
        }
        last_job_number = shared.job_number.load(Ordering::Acquire);
        shared.busy_workers.fetch_add(1, Ordering::Relaxed);
        if let Some(job) = *shared.job.read().unwrap_or_else(PoisonError::into_inner) {
            job();
        }
        shared.busy_workers.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Spins until `is_done` returns true, or for [`SPIN_TIME`].
fn spin_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < SPIN_TIME {
        std::hint::spin_loop();
    }
}
