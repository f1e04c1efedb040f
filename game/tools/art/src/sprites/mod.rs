//! Everything that is drawn over the world: enemies, effects, pickups, scenery, weapons and the HUD.

mod effects;
mod enemies;
mod fire;
mod hud;
mod lettering;
mod pickups;
mod scenery;
mod sculpture;
mod weapons;

use std::sync::Mutex;

use anyhow::Result;

use crate::output::ImageWriter;
use crate::paint::Image;
use sculpture::{Model, Transformable, standing};

type RenderJob = Box<dyn FnOnce(&ImageWriter) -> Result<()> + Send>;

/// Images that are waiting to be rendered. They are queued so that all the cores can share the work.
#[derive(Default)]
struct RenderQueue(Vec<RenderJob>);

impl RenderQueue {
    fn still(&mut self, name: &str, picture: impl FnOnce() -> Image + Send + 'static) {
        let path = format!("sprites/{name}");
        self.0.push(Box::new(move |assets| assets.png(&path, &picture())));
    }

    fn looping(&mut self, name: &str, hundredths_a_frame: u16, frames: impl FnOnce() -> Vec<Image> + Send + 'static) {
        let path = format!("sprites/{name}");
        self.0.push(Box::new(move |assets| assets.gif(&path, &frames(), hundredths_a_frame)));
    }

    /// Queues `count` frames, whose names end in the letters from `a` onwards.
    fn lettered(&mut self, name: &str, count: usize, picture: fn(usize) -> Image) {
        for (frame, letter) in (0..count).zip('a'..) {
            self.still(&format!("{name}-{letter}"), move || picture(frame));
        }
    }

    /// Queues a model's rotations, which go anticlockwise round the model from its front.
    fn rotations(&mut self, name: &str, model: &Model, tilt: f32) {
        for rotation in 0..8_u8 {
            let turned = model.clone().yawed(-45.0 * f32::from(rotation));
            self.still(&format!("{name}-{}", rotation + 1), move || standing(turned, tilt));
        }
    }
}

pub fn write(assets: &ImageWriter) -> Result<()> {
    let mut queue = RenderQueue::default();
    for list in [weapons::list, scenery::list, hud::list, pickups::list, effects::list, enemies::list] {
        list(&mut queue);
    }
    let jobs = Mutex::new(queue.0.into_iter());
    let work = || std::iter::from_fn(|| jobs.lock().ok()?.next()).try_for_each(|job| job(assets));
    let cores = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("rendering does not panic"))
    })
}
