//! Sprites of the scenery that stands in a map.

pub mod furniture;
pub mod masonry;
pub mod nature;

use super::RenderQueue;
use super::sculpture::{Model, render_frames, render_sprite};

const TILT: f32 = 7.0;

pub fn queue_sprites(queue: &mut RenderQueue) {
    let mut looping = |name: &str, count: u8, frame_centiseconds: u16, model: fn(f32) -> Model| {
        let frames: Vec<Model> = (0..count).map(|frame| model(f32::from(frame) / f32::from(count))).collect();
        queue.add_animation(name, frame_centiseconds, move || render_frames(&frames, TILT));
    };
    looping("orrery", 16, 13, furniture::orrery);
    looping("brazier", 8, 8, furniture::brazier);
    looping("lamp", 6, 10, furniture::lamp);
    looping("crystal", 8, 14, nature::crystal);
    let stills = [
        ("urn", furniture::urn()),
        ("keg", furniture::keg()),
        ("statue", masonry::statue()),
        ("stump", masonry::stump()),
        ("rubble", masonry::rubble()),
        ("cypress", nature::cypress()),
        ("stalagmite", nature::stalagmite()),
        ("reeds", nature::reeds()),
    ];
    for (name, model) in stills {
        queue.add_still(name, move || render_sprite(model, TILT));
    }
}
