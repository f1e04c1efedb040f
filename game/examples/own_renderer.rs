//! Draws the world with a renderer of its own: a small ray caster with flat colours.
//!
//! `cargo run --release --example own_renderer` writes the picture to own_renderer.ppm.

use std::time::Duration;

use pilaster::api::world::{Camera, Line, TextureId};
use pilaster::api::{Frame, HeadlessBackend, RenderContext, World, WorldRenderer};
use pilaster::{Game, Options};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const SKY: [u8; 3] = [90, 140, 220];

struct FlatRenderer;

impl WorldRenderer for FlatRenderer {
    fn name(&self) -> &str {
        "flat"
    }

    fn draw(&mut self, frame: &mut Frame<'_>, context: &RenderContext<'_>) {
        let world = context.world();
        let camera = world.camera();
        let [focal_x, focal_y] = camera.focal_lengths(frame.height());
        let horizon = camera.horizon(frame.height());
        frame.fill_rect(0, 0, frame.width() as u32, frame.height() as u32, world.palette().nearest(SKY));

        for x in 0..frame.width() {
            let right = (x as f64 + 0.5 - frame.width() as f64 / 2.0) / focal_x;
            let mut hits = Vec::from_iter(world.lines().filter_map(|line| hit(&camera, right, line)));
            hits.sort_by(|a, b| a.depth.total_cmp(&b.depth));

            // The rows from `top` to `bottom` are still free. Each line narrows them, from the nearest on.
            let mut top = 0;
            let mut bottom = frame.height() as i32;
            for Hit { depth, line, is_front } in hits {
                let sides = if is_front { [Some(line.front), line.back] } else { [line.back, Some(line.front)] };
                let [Some(near), far] = sides.map(|side| world.sector(side?.sector)) else { continue };
                let Some(side) = sides[0] else { continue };
                let row = |height: f64| {
                    ((horizon - (height - camera.position[2]) * focal_y / depth) as i32).clamp(top, bottom)
                };
                let (ceiling, floor) = (row(near.ceiling), row(near.floor));
                let opening_top = far.map_or(floor, |far| row(far.ceiling).clamp(ceiling, floor));
                let opening_bottom = far.map_or(floor, |far| row(far.floor).clamp(opening_top, floor));
                let is_open_sky =
                    near.ceiling_texture.is_none() && far.is_some_and(|far| far.ceiling_texture.is_none());
                let upper = if far.is_some() { side.upper.filter(|_| !is_open_sky) } else { side.middle };
                for (from, to, texture) in [
                    (top, ceiling, near.ceiling_texture),
                    (ceiling, opening_top, upper),
                    (opening_bottom, floor, side.lower),
                    (floor, bottom, near.floor_texture),
                ] {
                    if let Some(colour) = flat_colour(world, texture, near.light) {
                        frame.fill_rect(x as i32, from, 1, (to - from) as u32, colour);
                    }
                }
                top = opening_top;
                bottom = opening_bottom;
            }
        }
    }
}

struct Hit {
    /// The distance ahead of the eye.
    depth: f64,
    line: Line,
    is_front: bool,
}

/// Where a ray meets a line. The ray goes `right` units to the right for each unit ahead.
fn hit(camera: &Camera, right: f64, line: Line) -> Option<Hit> {
    let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
    let (sine, cosine) = camera.angle.sin_cos();
    let ray = [cosine + right * sine, sine - right * cosine];
    let along = [line.end[0] - line.start[0], line.end[1] - line.start[1]];
    let to_start = [line.start[0] - camera.position[0], line.start[1] - camera.position[1]];
    let depth = cross(to_start, along) / cross(ray, along);
    let share = cross(to_start, ray) / cross(ray, along);
    (depth > 0.0 && (0.0..1.0).contains(&share)).then_some(Hit { depth, line, is_front: cross(ray, along) < 0.0 })
}

/// The colour of one of a texture's pixels, in a sector's light.
fn flat_colour(world: World<'_>, texture: Option<TextureId>, light: u8) -> Option<u8> {
    let picture = world.texture(texture?)?.at(0);
    let index = picture.indices[picture.width * (picture.height / 3) + picture.width / 3];
    Some(world.light_tables()[usize::from(u8::MAX - light) / 8][usize::from(index)])
}

fn draw_one_frame(options: Options) -> Result<HeadlessBackend, pilaster::Error> {
    let mut game = Game::open(&options)?;
    game.set_renderer(FlatRenderer)?;
    let mut backend = HeadlessBackend::new(WIDTH, HEIGHT);
    _ = game.step(&mut backend, Duration::ZERO)?;
    Ok(backend)
}

fn main() -> Result<(), pilaster::Error> {
    let backend = draw_one_frame(Options::default().with_map("temple"))?;
    let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
    file.extend(backend.front_buffer().iter().flat_map(|&index| backend.palette().colours()[usize::from(index)]));
    Ok(std::fs::write("own_renderer.ppm", file)?)
}

#[test]
fn a_wall_ends_at_the_rows_that_perspective_gives() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("room.toml");
    let room = "start = { at = [0, 0], angle = 0 }
        [[sector]]
        points = [[-64, -512], [384, -512], [384, 512], [-64, 512]]
        ceiling = 128
        ceiling_texture = 'sky'
        floor_texture = 'tiles'
        wall_texture = 'brick'";
    std::fs::write(&map, room).unwrap();
    let backend = draw_one_frame(Options::default().with_file(map).with_map("room")).unwrap();

    // At 480 rows, a unit that is 384 away covers one row. The eye is 41 above the floor, and the horizon is row 240.
    let pixel = |y: usize| backend.front_buffer()[y * WIDTH + 100];
    let edges = Vec::from_iter((1..400).filter(|&y| pixel(y) != pixel(y - 1)));
    assert_eq!(edges, [240 - (128 - 41), 240 + 41]);
    assert_eq!(pixel(0), backend.palette().nearest(SKY));
}
