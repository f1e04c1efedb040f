//! The player's weapons. Guns are modelled pointing at the viewer, with the breech at the origin.

mod grapple;
mod hammer;
mod hand;
mod mortar;
mod repeater;
mod thunderer;

use super::RenderQueue;
use super::sculpture::*;

pub fn queue_sprites(queue: &mut RenderQueue) {
    queue.add_frames("hammer", 4, |frame| render_first_person(&hammer::first_person(frame)));
    queue.add_frames("repeater", 3, |frame| render_first_person(&repeater::first_person(frame)));
    queue.add_frames("thunderer", 5, |frame| render_first_person(&thunderer::first_person(frame)));
    queue.add_frames("mortar", 3, |frame| render_first_person(&mortar::first_person(frame)));
    let items = [
        ("repeater-item", repeater::gun(0.0, 0.0).rolled(-50.0).at(FRONT * -10.0).stretched(v(0.7, 0.8, 0.53))),
        ("thunderer-item", thunderer::gun(0.0).at(FRONT * -10.0).stretched(v(0.9, 1.15, 0.56))),
        ("mortar-item", mortar::gun(1.0).at(FRONT * -10.0).stretched(v(0.9, 0.95, 0.58))),
    ];
    for (name, gun) in items {
        queue
            .add_still(name, move || render_sprite(gun.yawed(84.0).map_materials(|material| material.toned(1.3)), 6.0));
    }
}

/// Queues the grapple plugin's sprites.
pub fn queue_grapple(queue: &mut RenderQueue) {
    queue.add_frames("grapple", 4, |frame| render_first_person(&grapple::first_person(frame)));
    queue.add_still("hook", || render_sprite(grapple::hook().yawed(165.0).scaled(2.5), 14.0));
    queue.add_still("link", || render_sprite(grapple::link(), 0.0));
}

/// Places a gun with its breech at `breech`, in front of the camera, and its barrel in line with the crosshair.
fn aimed(gun: Model, breech: Vec3) -> Model {
    let direction = (v(0, 0, -150) - breech).normalised();
    gun.mirrored()
        .pitched(-direction.y.asin().to_degrees())
        .yawed(direction.x.atan2(direction.z).to_degrees())
        .at(breech)
}

fn wood_grain(at: Vec3) -> Material {
    WOOD.toned(0.88 + 0.2 * v(at.x, at.y, at.z * 0.08).noise(0.3))
}

/// A shoulder stock, which shows mainly when the gun lies on the floor.
fn shoulder_stock() -> Model {
    let outline = [(0.0, 0.0), (0.0, -5.0), (-8.0, -6.5), (-21.0, -13.0), (-22.0, -3.5), (-9.0, -2.5)];
    Model::default()
        .painted(extrusion(&outline, 2.0).yawed(-90.0), wood_grain)
        .with(capsule(v(0, -4, -22), 1.6, v(0, -12, -21), 1.6), GOLD)
        .with(torus(2.6, 0.7).facing(RIGHT).at(v(0, -7, 0)), GOLD)
        .stretched(v(1, 0.85, 0.85))
}

/// A riveted hoop round a barrel.
fn band(radius: f32, along: f32) -> Model {
    Model::of(cylinder(radius, 0.9), GOLD.toned(0.88))
        .and(Model::of(sphere(FRONT * radius, 0.36), STEEL).radial_copies(14))
        .facing(FRONT)
        .at(FRONT * along)
}
