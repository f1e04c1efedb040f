//! Sprites of health, armour, ammunition and keys.

use super::RenderQueue;
use super::fire::star;
use super::sculpture::*;

const TILT: f32 = 14.0;

pub fn queue_sprites(queue: &mut RenderQueue) {
    let stills = [
        ("vial", vial()),
        ("flask", flask()),
        ("amphora", amphora()),
        ("scale", scale()),
        ("cuirass", cuirass()),
        ("aegis", aegis()),
        ("bolts", bolts()),
        ("quiver", quiver()),
        ("shot", pouch()),
        ("shot-box", shot_box()),
        ("pot", fire_pot(0).scaled(1.1)),
        ("pot-crate", pot_crate()),
    ];
    for (name, model) in stills {
        queue.add_still(name, move || render_sprite(model.map_materials(|material| material.toned(1.12)), TILT));
    }
    queue.add_animation("ambrosia", 10, || render_frames(&(0..8).map(ambrosia).collect::<Vec<_>>(), TILT));
    let sun = Model::of(sphere(ORIGIN, 3.6), FLAME)
        .with(torus(4.6, 1.4), GOLD.toned(1.2))
        .and(Model::of(capsule(FRONT * 5.0, 2.2, FRONT * 14.0, 0.5), GOLD.toned(1.2)).radial_copies(8))
        .facing(FRONT)
        .at(UP * 3.0);
    // Each handle has the same shape as the emblem on its door, so that the keys differ without their colours.
    let crescent = ellipsoid(UP * 2.0, v(9.5, 10.5, 3)).without(sphere(v(5, 4, 0), 7.6));
    let moon = Model::default()
        .painted(crescent, |at| if hypot(at.x, at.y - 2.0) > 7.6 { SILVER.toned(1.3) } else { LAPIS.toned(1.6) });
    let drop_shape = |radius: f32| capsule(UP * -0.5, radius, UP * (radius * 1.75), 0.4);
    let drop = Model::of(drop_shape(6.0).stretched(v(1, 1, 0.6)), RUBY.toned(1.4))
        .with(drop_shape(7.6).stretched(v(1, 1, 0.12)), IVORY.toned(1.2))
        .with(sphere(v(0, -1, 2), 2.8), RED_LIGHT);
    queue_key(queue, "key-sun", sun, RIGHT, GOLD.toned(1.15));
    queue_key(queue, "key-moon", moon, RIGHT * -1.0, LAPIS.toned(1.6));
    queue_key(queue, "key-blood", drop, RIGHT, RUBY.toned(1.4));
}

fn queue_key(queue: &mut RenderQueue, name: &str, bow: Model, teeth: Vec3, metal: Material) {
    queue.add_animation(name, 10, move || {
        let frames: Vec<Model> = (0..8).map(|frame| key(bow.clone(), teeth, metal, frame)).collect();
        render_frames(&frames, 0.0).iter().map(outlined).collect()
    });
}

/// One frame of a door key. `bow` is the key's handle, and `teeth` is the direction in which its teeth point.
fn key(bow: Model, teeth: Vec3, metal: Material, frame: usize) -> Model {
    let glint = [0.0, 0.0, 0.0, 0.0, 0.0, 3.0, 5.5, 3.0][frame];
    Model::of(capsule(UP * 1.5, 1.6, UP * 15.0, 1.6), metal)
        .with(rounded_box(teeth * 3.5 + UP * 2.4, v(3, 1.3, 1.1), 0.4), metal)
        .with(rounded_box(teeth * 3.0 + UP * 7.0, v(2.5, 1.3, 1.1), 0.4), metal)
        .with(torus(1.9, 1.0).at(UP * 11.5), metal)
        .and(bow.at(UP * 21.5))
        .with_light(v(-2, frame as f32 * 5.0 - 2.0, 6), 13.0)
        .and_if(glint > 0.0, star(glint, 4, FLAME.toned(1.6), 0).at(v(-4, 23, 7)))
}

fn vial() -> Model {
    Model::of(capsule(UP * 4.2, 4.2, UP * 10.0, 1.6), RUBY.toned(1.2))
        .with(sphere(v(0, 4.4, 2), 2.6), RED_LIGHT.toned(0.9))
        .with(lathe(&[(1.6, 10.0), (1.6, 13.0), (2.8, 14.0)]), SILVER)
        .with(sphere(UP * 15.0, 1.9), GOLD)
}

fn flask() -> Model {
    Model::default()
        .painted(sphere(UP * 9.0, 8.2), |at| if at.y > 13.5 { SILVER } else { RUBY.toned(1.2) })
        .with(lathe(&[(2.6, 16.0), (2.2, 21.0), (3.6, 22.5)]), SILVER)
        .with(cylinder(2.0, 1.6).at(UP * 24.0), WOOD.toned(1.3))
        .with(cylinder(5.4, 1.0).at(UP), GOLD)
        .with(torus(2.8, 0.9).at(UP * 17.5), GOLD)
        .and(Model::of(torus(3.0, 0.8).facing(FRONT).at(v(5.6, 17.5, 0)), GOLD).with_mirror_copy())
}

/// Returns whether a point is inside a drop shape, which is round below the origin and pointed above it.
pub fn is_in_drop(x: f32, y: f32, radius: f32) -> bool {
    hypot(x, y) < radius || (y > 0.0 && x.abs() < (radius * 2.0 - y) * 0.56)
}

fn amphora() -> Model {
    let body = smooth_union(
        2.5,
        [
            capsule(UP * 5.0, 3.0, UP * 18.0, 10.0),
            lathe(&[(4.0, 26.0), (3.6, 32.0), (6.0, 35.0)]),
            cylinder(5.5, 1.0).at(UP),
        ],
    );
    let glaze = |at: Vec3| match at.y {
        y if is_in_drop(at.x, y - 17.0, 4.3) || !(3.0..33.0).contains(&y) => RUBY.toned(1.1),
        y if (27.5..29.5).contains(&y) => GOLD,
        _ => MARBLE.toned(1.12),
    };
    Model::default()
        .painted(body, glaze)
        .and(Model::of(curved_capsule([v(4, 31, 0), v(16, 35, 0), v(9, 22, 0)], 1.3, 1.3), RUBY).with_mirror_copy())
}

/// A golden cup that holds a glowing ball.
fn ambrosia(frame: usize) -> Model {
    let phase = frame as f32 * 45.0;
    let cup = lathe(&[
        (6.5, 0.0),
        (5.5, 1.5),
        (1.8, 3.5),
        (1.8, 8.0),
        (7.0, 11.0),
        (10.0, 16.0),
        (10.5, 19.0),
        (9.0, 19.0),
        (8.0, 16.0),
    ]);
    let mote = Model::of(sphere(v(0, 0, 12), 1.1), FLAME.toned(1.2)).radial_copies(4).yawed(phase / 4.0);
    Model::of(cup, GOLD.toned(1.15))
        .and(Model::of(sphere(v(0, 15, 9), 1.6), RUBY.toned(1.2)).radial_copies(7))
        .and(Model::of(curved_capsule([v(9, 17, 0), v(19, 19, 0), v(5, 9, 0)], 1.1, 1.0), GOLD).with_mirror_copy())
        .with(sphere(UP * 23.0, 6.6), FLAME.toned(1.25 + 0.1 * phase.to_radians().sin()))
        .and(star(13.5, 12, FLAME.toned(1.1), frame as u32).rolled(phase / 6.0).at(v(0, 24, -2)))
        .and(mote.rolled(15.0).at(UP * 27.0))
}

fn scale() -> Model {
    let leaf = extrusion(
        &[(-6.5, 16.0), (0.0, 17.5), (6.5, 16.0), (7.0, 9.0), (4.5, 3.5), (0.0, 0.0), (-4.5, 3.5), (-7.0, 9.0)],
        1.8,
    );
    Model::of(leaf, GOLD.toned(0.9))
        .with(ellipsoid(v(0, 9.5, 1), v(4.6, 6.4, 2.6)), VERDIGRIS.toned(1.1))
        .with(sphere(v(0, 11, 3.2), 1.4), GOLD)
}

fn breastplate(metal: Material, trim: Material, skirt: Material) -> Model {
    let belly = (0..4_u8).map(|at| ellipsoid(v(f32::from(at % 2) * 5.0 - 2.5, 10 + at / 2 * 4, 4.6), v(2.5, 2, 2)));
    let masses = [
        ellipsoid(UP * 21.0, v(11, 9, 6.5)),
        ellipsoid(UP * 11.0, v(8.4, 8, 5.6)),
        ellipsoid(v(4.8, 21.5, 4), v(5, 3.8, 3.6)),
        ellipsoid(v(-4.8, 21.5, 4), v(5, 3.8, 3.6)),
    ];
    let strap = Model::of(rounded_box(v(0, 4, 7.6), v(1.7, 3.6, 0.8), 0.5), skirt).radial_copies(12);
    Model::of(smooth_union(0.9, masses.into_iter().chain(belly)).without(sphere(v(0, 30, 1), 4.8)), metal)
        .with(torus(4.8, 1.0).pitched(20.0).at(v(0, 28.5, 0.5)), trim)
        .with(sphere(UP * 25.0, 3.8), SOOT)
        .with(torus(7.4, 1.2).at(UP * 7.5), trim)
        .and(Model::of(ellipsoid(ORIGIN, v(5, 3, 5)).rolled(-30.0).at(v(10.5, 26, 0)), trim).with_mirror_copy())
        .and(strap)
}

/// Bronze body armour.
pub fn cuirass() -> Model {
    breastplate(BRONZE.toned(1.1), BRONZE, LEATHER.toned(1.3))
}

/// Blue and gold body armour.
fn aegis() -> Model {
    breastplate(LAPIS, GOLD, GOLD)
        .with(gear(3.6, 1.0, 8).facing(FRONT).at(v(0, 19.5, 7.6)), GOLD)
        .with(sphere(v(0, 19.5, 8), 2.1), COLD_LIGHT)
        .scaled(1.1)
}

fn bolt() -> Model {
    Model::of(capsule(ORIGIN, 0.8, UP * 15.0, 0.8), SAND)
        .with(capsule(UP * 15.0, 1.9, UP * 20.0, 0.3), COLD_LIGHT.toned(0.95))
        .with(capsule(UP * 1.5, 1.8, UP * 5.0, 0.8), VERDIGRIS)
}

fn bolts() -> Model {
    Model::from_fn(3, |index| bolt().about(UP * 7.0, |bolt| bolt.rolled(index as f32 * 27.0 - 27.0)))
        .with(torus(1.8, 1.2).at(UP * 7.0), GOLD)
        .scaled(1.15)
}

fn quiver() -> Model {
    Model::from_fn(5, |index| {
        bolt().rolled(index as f32 * 11.0 - 22.0).at(v(0, 12.0 + (index % 2) as f32 * 2.0, index as f32 % 2.0 * 2.0))
    })
    .with(lathe(&[(4.2, 0.0), (5.2, 2.0), (6.4, 21.0)]), LEATHER.toned(1.35))
    .with(torus(6.3, 1.2).at(UP * 21.0), GOLD)
    .with(torus(5.0, 1.1).at(UP * 2.5), GOLD)
    .with(ellipsoid(v(0, 15, 5.6), v(2.6, 3, 1.4)), VERDIGRIS.toned(1.2))
    .with(torus(5.9, 0.9).rolled(32.0).at(UP * 9.0), SAND)
    .stretched(v(0.85, 1.12, 0.85))
    .rolled(-24.0)
    .at(RIGHT * -6.0)
}

fn pouch() -> Model {
    let sack =
        smooth_union(2.0, [ellipsoid(UP * 5.5, v(7.2, 5.8, 6)), lathe(&[(2.4, 10.0), (2.4, 13.0), (4.8, 16.5)])]);
    Model::of(sack.displaced(0.35, |at| at.radial_wave(9.0) * at.y / 14.0), SAND.toned(1.05))
        .with(torus(3.0, 1.0).at(UP * 12.3), RED_CLOTH)
        .and(Model::from_fn(3, |index| {
            Model::of(sphere([v(3, 2, 8), v(7.5, 2, 6), v(-6, 2, 7)][index], 2.3), STEEL.toned(0.85))
        }))
}

fn shot_box() -> Model {
    let lead = |index: usize| {
        let row = (index / 5) as f32;
        let column = (index % 5) as f32;
        Model::of(
            sphere(v(column * 4.4 - 8.8, 12.0 + row * 1.6 + random_point(index, 5).x, 3.5 - row * 3.5), 2.4),
            STEEL,
        )
    };
    Model::of(rounded_box(UP * 5.5, v(13, 5.5, 7), 0.6), WOOD)
        .with(rounded_box(v(0, 16, -8), v(13, 5.5, 0.9), 0.6), RED_CLOTH.toned(0.7))
        .and(Model::of(rounded_box(v(10.5, 5.5, 0), v(1.4, 5.9, 7.5), 0.4), GOLD).with_mirror_copy())
        .with(cylinder(2.8, 0.8).facing(FRONT).at(v(0, 6, 7.2)), SILVER)
        .and(Model::from_fn(15, lead))
        .yawed(-16.0)
}

pub fn fire_pot(flicker: u32) -> Model {
    let glaze = |at: Vec3| if (at.y - 7.0 - at.radial_wave(7.0) * 0.8).abs() < 1.1 { SOOT } else { CLAY.toned(1.1) };
    Model::default()
        .painted(sphere(UP * 6.4, 6.4), glaze)
        .with(lathe(&[(2.2, 12.0), (3.4, 14.2)]), CLAY)
        .with(capsule(UP * 14.0, 0.8, v(1, 16.5, 0), 0.7), SAND)
        .and(star(3.8, 8, FLAME, flicker).rolled(flicker as f32 * 45.0).at(v(1.2, 17, 1)))
}

fn pot_crate() -> Model {
    let slat =
        |index: usize| Model::of(rounded_box(UP * (2.2 + index as f32 * 5.4), v(16, 2.1, 7.5), 0.5), SAND.toned(0.95));
    Model::from_fn(2, slat)
        .with(rounded_box(UP * 5.0, v(15, 4, 6.5), 0.5), SOOT)
        .and(Model::of(rounded_box(v(14.5, 5.5, 0), v(1.8, 5.8, 8.2), 0.5), WOOD).with_mirror_copy())
        .with(capsule(v(-13, 1.5, 8), 1.2, v(13, 9, 8), 1.2), WOOD)
        .and(Model::from_fn(3, |index| fire_pot(index as u32).scaled(0.86).at(v(index as f32 * 10.0 - 10.0, 8, 0))))
        .yawed(-14.0)
}
