//! Models of the temple's architecture, which several screens share.

use crate::noise::hash;
use crate::sprites::sculpture::*;
use crate::textures::shapes::{is_greek_key, wrapped};

pub const COLUMN_HEIGHT: f32 = 84.0;
const COLUMN_SPACING: f32 = 26.0;

/// Returns the material of marble that rain has streaked.
pub fn old_marble(at: Vec3) -> Material {
    let streaks = v(at.x, at.y * 0.15, at.z).noise(2.5) + at.noise(11.0);
    MARBLE.toned(0.95 - 0.22 * streaks.max(0.0))
}

/// Returns the material of a wall of blocks that faces the viewer. `course` is the height of a block.
pub fn ashlar(at: Vec3, course: f32) -> Material {
    let row = (at.y / course).floor();
    let along = at.x / course / 2.2 + row * 0.5;
    let is_joint = wrapped(at.y, course).abs() < 0.6 || wrapped(along, 1.0).abs() * course * 2.2 < 0.6;
    let block = 0.8 + 0.25 * hash(along.floor() as i32, row as i32, 7) + 0.1 * at.noise(9.0);
    MARBLE.toned(if is_joint { 0.45 } else { block })
}

pub fn block(centre: Vec3, half_size: Vec3) -> Model {
    Model::default().painted(rounded_box(centre, half_size, 0.5), old_marble)
}

/// A band with a gold Greek key on blue, which faces the viewer. `cell` is the width of the key's line.
pub fn key_band(half_width: f32, cell: f32) -> Model {
    let key = move |at: Vec3| if is_greek_key(at.x / cell, 3.5 - at.y / cell) { SAND } else { BLUE_CLOTH.toned(0.6) };
    Model::default()
        .painted(rounded_box(ORIGIN, v(half_width, cell * 5.0, 2), 0.2), key)
        .and(block(UP * (cell * 5.5), v(half_width, cell * 0.8, 4)))
        .and(block(UP * (cell * -5.5), v(half_width, cell * 0.8, 4)))
}

fn shaft(height: f32) -> Shape {
    lathe(&[(7.4, 0.0), (7.4 - height * 0.02, height)]).displaced(0.35, |at| 1.0 - 2.0 * at.radial_wave(8.0).abs())
}

/// Returns the material of a column, which has a joint between each drum and the next.
fn drums(at: Vec3) -> Material {
    old_marble(at).toned(if wrapped(at.y, 15.5).abs() < 0.25 { 0.62 } else { 1.0 })
}

/// A Doric column, `COLUMN_HEIGHT` tall.
pub fn column() -> Model {
    Model::default()
        .painted(shaft(77.0), drums)
        .painted(lathe(&[(6.2, 75.0), (6.4, 77.0), (8.8, 80.0), (8.8, 81.0)]), old_marble)
        .and(block(UP * 82.5, v(9.4, 1.5, 9.4)))
}

pub fn broken_column(height: f32, seed: u32) -> Model {
    let centre = UP * (height + 13.0) + RIGHT.yawed(hash(0, 0, seed) * 360.0) * 9.0;
    let fracture = sphere(centre, 19.0).displaced(1.6, |at| at.noise(3.5));
    Model::default().painted(shaft(height + 3.0).without(fracture), drums)
}

/// A beam with a frieze and a cornice, along the x axis. Its underside is at height 0.
pub fn entablature(half_length: f32) -> Model {
    let count = (half_length * 2.0 / 13.0) as usize + 1;
    let triglyph = |index: usize| {
        let x = (index as f32 - (count - 1) as f32 / 2.0) * 13.0;
        Model::from_fn(3, |bar| block(v(x + (bar as f32 - 1.0) * 1.9, 14.5, 0), v(0.8, 4.6, 7.6)))
    };
    block(UP * 4.5, v(half_length, 4.5, 7))
        .and(block(UP * 9.3, v(half_length + 0.5, 0.7, 8)))
        .with(rounded_box(UP * 14.5, v(half_length - 0.5, 5, 6.4), 0.3), BLUE_CLOTH.toned(0.9))
        .and(Model::from_fn(count, triglyph))
        .and(block(UP * 20.5, v(half_length + 4.0, 1.5, 11)))
}

/// The gable of the temple's front, with a clockwork sun in it. Its base is at height 0.
fn pediment() -> Model {
    let rafter = block(ORIGIN, v(40.5, 1.7, 11)).rolled(-17.0).at(v(38.5, 12.2, 0));
    let cog = |x: f32, radius: f32| {
        Model::of(gear(radius, 1.0, 10).facing(FRONT).at(v(x, radius + 1.5, 6.5)), GOLD.toned(0.9))
    };
    let petal = |index: usize| {
        let length = 10.0 - (index as f32 - 3.0).abs() * 1.3;
        Model::of(capsule(ORIGIN, 0.7, UP * length, 1.2).rolled(index as f32 * 24.0 - 72.0), MARBLE)
    };
    let palmette = Model::from_fn(7, petal);
    rafter
        .and(cog(15.5, 5.8))
        .and(cog(27.0, 4.4))
        .and(cog(36.0, 3.2))
        .and(palmette.clone().scaled(0.7).at(v(73, 3, 8)))
        .with_mirror_copy()
        .with(extrusion(&[(-74.0, 0.0), (74.0, 0.0), (0.0, 23.0)], 5.0), BLUE_CLOTH.toned(0.7))
        .and(cog(0.0, 8.2))
        .with(sphere(v(0, 9.7, 7), 2.6), COLD_LIGHT.toned(1.1))
        .and(palmette.at(v(0, 25, 8)))
}

/// The temple's front: six columns, and all that they carry.
pub fn portico() -> Model {
    Model::from_fn(6, |index| column().at(RIGHT * ((index as f32 - 2.5) * COLUMN_SPACING)))
        .and(entablature(72.0).at(UP * COLUMN_HEIGHT))
        .and(pediment().at(UP * (COLUMN_HEIGHT + 22.0)))
}

/// The roofless temple. Its sides are more ruined the further they run back.
pub fn temple() -> Model {
    let side_column = |index: usize| {
        let heights = [66.0, 48.0, 58.0, 34.0];
        let model = if index < 3 { column() } else { broken_column(heights[index - 3], index as u32) };
        model.at(FRONT * ((index + 1) as f32 * -COLUMN_SPACING))
    };
    let side = Model::from_fn(7, side_column).and(entablature(38.0).yawed(90.0).at(v(0, COLUMN_HEIGHT, -46)));
    portico().and(side.at(RIGHT * -65.0)).and(Model::from_fn(2, side_column).at(RIGHT * 65.0))
}

pub fn boulder(radii: Vec3) -> Model {
    let size = radii.y;
    let lumps = move |at: Vec3| 0.7 * at.noise(size * 0.8) + 0.3 * at.noise(size * 0.27);
    Model::of(ellipsoid(ORIGIN, radii).displaced(size * 0.3, lumps), STONE.toned(0.62))
}
