//! Everything that is drawn over the world: enemies, the hero, effects, pickups, scenery, weapons and the HUD.

mod effects;
pub mod enemies;
pub mod fire;
mod gameplay_plugins;
pub mod hero;
pub mod hud;
pub mod lettering;
mod pickups;
pub mod scenery;
pub mod sculpture;
mod weapons;

use std::sync::Mutex;

use anyhow::Result;

use crate::output::ImageWriter;
use crate::paint::Image;
pub use hero::hero_sheet;
use sculpture::{Model, Transformable};

type RenderJob = Box<dyn FnOnce(&ImageWriter) -> Result<()> + Send>;

/// Images that are waiting to be rendered. The queue lets all the cores share the work.
#[derive(Default)]
pub struct RenderQueue {
    jobs: Vec<RenderJob>,
}

impl RenderQueue {
    fn add_still(&mut self, name: &str, picture: impl FnOnce() -> Image + Send + 'static) {
        let name = name.to_owned();
        self.jobs.push(Box::new(move |writer| writer.write_png(&name, &picture())));
    }

    fn add_animation(
        &mut self,
        name: &str,
        frame_centiseconds: u16,
        frames: impl FnOnce() -> Vec<Image> + Send + 'static,
    ) {
        let name = name.to_owned();
        self.jobs.push(Box::new(move |writer| writer.write_gif(&name, &frames(), frame_centiseconds)));
    }

    /// Queues `count` frames, whose names end in the letters from `a` onwards.
    fn add_frames(&mut self, name: &str, count: usize, picture: fn(usize) -> Image) {
        for (frame, letter) in (0..count).zip('a'..) {
            self.add_still(&format!("{name}-{letter}"), move || picture(frame));
        }
    }

    /// Queues a model's rotations, which go anticlockwise round the model from its front.
    fn add_rotations(&mut self, name: &str, model: &Model, tilt: f32, render: fn(Model, f32) -> Image) {
        for rotation in 0..8_u8 {
            let turned = model.clone().yawed(-45.0 * f32::from(rotation));
            self.add_still(&format!("{name}-{}", rotation + 1), move || render(turned, tilt));
        }
    }

    /// Renders and writes every image in the queue.
    fn write(self, writer: &ImageWriter) -> Result<()> {
        let jobs = Mutex::new(self.jobs.into_iter());
        let next_job = || jobs.lock().ok()?.next();
        let work = || -> Result<()> {
            while let Some(job) = next_job() {
                job(writer)?;
            }
            Ok(())
        };
        let cores = std::thread::available_parallelism()?.get();
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            for worker in workers {
                worker.join().expect("rendering does not panic")?;
            }
            Ok(())
        })
    }
}

pub fn write(writer: &ImageWriter) -> Result<()> {
    let mut queue = RenderQueue::default();
    weapons::queue_sprites(&mut queue);
    scenery::queue_sprites(&mut queue);
    hud::queue_sprites(&mut queue);
    pickups::queue_sprites(&mut queue);
    effects::queue_sprites(&mut queue);
    enemies::queue_sprites(&mut queue);
    queue.write(writer)
}

/// Writes the reskin plugin's example skin.
pub fn write_example_skin(writer: &ImageWriter) -> Result<()> {
    let mut queue = RenderQueue::default();
    enemies::queue_jewel_beetle(&mut queue);
    queue.write(writer)
}

/// Writes the sprites of the gameplay plugins. `repository` writes into the top folder of the source.
pub fn write_for_gameplay_plugins(repository: &ImageWriter) -> Result<()> {
    let write_into = |folder: &str, fill: fn(&mut RenderQueue)| {
        let mut queue = RenderQueue::default();
        fill(&mut queue);
        queue.write(&repository.in_folder(folder))
    };
    write_into("plugins/grapple/sprites", weapons::queue_grapple)?;
    write_into("plugins/horde/sprites", gameplay_plugins::queue_horde)?;
    write_into("game/template/gameplay/game/sprites", gameplay_plugins::queue_hopper)
}
