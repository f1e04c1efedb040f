//! The scales of textures, sprites and walls.

use formats::{File, FolderFile, Library};
use raster::Kernels;
use world::Camera;

use crate::studio::{Photo, ROOM, load, plain, png, stage};
use crate::support::command_line::{folder, shot};
use crate::support::test_scene::{How, TestScene, camera};

const SMALL: [usize; 2] = [240, 150];
/// A pattern on every kind of surface: moved, scrolling, pegged, see-through, and as a sprite.
const GALLERY: &str = "
[[sector]]
points = [[-200, -200], [200, -200], [200, 200], [-200, 200]]
floor_texture = 'pattern'
wall_texture = 'pattern'
floor_offset = [5, 9]
flow = [7, 3]
[[sector]]
points = [[100, -90], [160, -90], [160, -20], [100, -20]]
floor = 21
ceiling = 90
wall_texture = 'pattern'
[[wall]]
points = [[90, 10], [90, 60]]
texture = 'holes'
tiled = false
offset = [3, 11]
scroll = [5, 2]
[[thing]]
kind = 'figure'
at = [60, 0]
";
const FIGURE: &str = "things.figure = { sprite = 'figure', states.idle = { frames = 'A' } }\n";

/// The gallery with pictures that have `detail` pixels for each map unit, but show the same.
fn gallery([across, down]: [usize; 2]) -> TestScene {
    let level = move |x: usize, y: usize| (40 + x / across / 4 * 7 + y / down / 4 * 19) as u8;
    let holes = png(24 * across, 36 * down, |x, y| Some(level(x, y)).filter(|level| level % 3 != 0));
    let scale = [across, down].map(|detail| 1.0 / detail as f64);
    let rules = format!("{FIGURE}scales.textures = {{ 'fine/' = {scale:?} }}\nscales.sprites.figure = {scale:?}");
    let mut scene = stage(
        GALLERY,
        &[
            ("game.toml", rules.into()),
            ("textures/fine/pattern.png", png(24 * across, 36 * down, |x, y| Some(level(x, y)))),
            ("textures/fine/holes.png", holes.clone()),
            ("sprites/figure-a.png", holes),
        ],
    );
    scene.milliseconds = 1700;
    scene
}

fn draw(scene: &TestScene, camera: Camera) -> Vec<u8> {
    scene.draw(camera, How { size: SMALL, grid: false, threads: 1, kernels: Kernels::best(), blank: 0 })
}

/// The share of the pixels that differ by no more than `tolerance`.
fn likeness(first: &[u8], second: &[u8], tolerance: u8) -> f64 {
    first.iter().zip(second).filter(|(a, b)| a.abs_diff(**b) <= tolerance).count() as f64 / first.len() as f64
}

#[test]
fn a_finer_copy_with_a_scale_keeps_its_size_and_place() {
    let view = camera([-3.3, 1.7], 3.0);
    let expected = draw(&gallery([1, 1]), view);
    for detail in [[4, 4], [2, 3]] {
        let likeness = likeness(&draw(&gallery(detail), view), &expected, 0);
        assert!(likeness > 0.995, "{likeness} with {detail:?}");
    }
}

#[test]
fn lights_decals_and_mipmaps_fall_alike_on_scaled_art_in_both_renderers() {
    for seed in 0..3 {
        let view = camera([-3.3, 1.7], 20.0 * seed as f64);
        let [coarse, fine] = [[1, 1], [4, 4]].map(|detail| {
            let mut scene = gallery(detail);
            scene.scatter_effects(view, 150.0, &mut fastrand::Rng::with_seed(seed));
            let (pixels, agreement) = scene.draw_every_way(view, SMALL);
            assert_eq!(agreement, 1.0);
            pixels
        });
        let likeness = likeness(&coarse, &fine, 12);
        assert!(likeness > 0.95, "{likeness} with seed {seed}");
    }
}

#[test]
fn detail_is_drawn_up_close_and_averaged_in_the_distance() {
    let stripes = png(64, 64, |x, _| Some(if x % 32 < 16 { 40 } else { 200 }));
    let mut scene =
        stage(ROOM, &[("game.toml", "scales.textures.wall = 0.015625".into()), ("textures/wall.png", stripes)]);
    scene.extras.uses_mipmaps = true;
    // Each stripe is a quarter of a unit wide.
    let near = Photo::of(&scene, camera([502.0, 0.0], 0.0));
    assert_eq!([0.125, 0.375, 0.625].map(|right| near.showing(10.0, right, 41.0)), [40, 200, 40]);
    let far = Photo::of(&scene, camera([0.0, 0.0], 0.0));
    // A mipmap's colours come from a coarse table, so the mean of 120 is not exact.
    let row = Vec::from_iter((300..340).map(|x| far.at(x, 230)));
    assert!(row.iter().all(|level| level.abs_diff(120) <= 4), "{row:?}");
}

#[test]
fn a_wall_repeats_its_texture_as_its_own_scale_says() {
    let fence = "[[wall]]\npoints = [[100, 64], [100, -64]]\ntexture = 'ramp'\ntiled = false\nscale = [2, 0.5]\noffset = [4, 5]";
    let ramp = png(16, 16, |x, y| Some((16 * y + x) as u8));
    let photo = Photo::of(&stage(&format!("{ROOM}{fence}"), &[("textures/ramp.png", ramp)]), camera([0.0, 0.0], 0.0));
    // The fence is 32 high and lifted by 10. At 65.25 along it, the column is (2 * 65.25 + 4) % 16.
    assert_eq!([41.0, 11.0].map(|height| photo.showing(100.0, 1.25, height)), [6, 16 * 15 + 6]);
    assert_eq!(photo.showing(100.0, 1.25, 43.0), crate::studio::WALL);
}

fn add(library: &mut Library, rules: &str, pictures: &[&str]) -> formats::Result<()> {
    let files = pictures.iter().map(|&path| (path, plain(1))).chain([("game.toml", rules.into())]);
    library
        .add_folder(files.map(|(path, bytes)| FolderFile { relative_path: path.into(), file: File::new(path, bytes) }))
}

#[test]
fn the_narrowest_key_wins_and_a_replaced_picture_loses_its_scale() {
    let mut library = Library::default();
    add(&mut library, "", &["textures/earlier.png", "textures/named.png"]).unwrap();
    let rules = "[scales.textures]\n'/' = 2\n'HD/' = 0.5\n'hd/wet/' = 0.25\nd = 4\nnamed = 8\nerlier = 3";
    add(&mut library, rules, &["textures/a.png", "textures/hd/x/b.png", "textures/hd/wet/c.png", "textures/hd/d.png"])
        .unwrap();
    let scales = ["earlier", "named", "a", "b", "c", "d"].map(|name| library.texture_scale(name)[0]);
    assert_eq!(scales, [1.0, 8.0, 2.0, 0.5, 0.25, 4.0]);
    let warning = library.ignored_lumps()[0].to_string();
    assert!(
        warning.starts_with(r#"game.toml:7:1: there is no texture "erlier" to scale (did you mean "earlier"?)"#),
        "{warning}"
    );
    add(&mut library, "", &["textures/b.png"]).unwrap();
    assert_eq!(library.texture_scale("b"), [1.0; 2]);
}

#[test]
fn a_bad_scale_is_refused_with_its_place() {
    for (value, expected) in
        [("0", "past the limit"), ("nan", "past the limit"), ("[1, 17]", "past the limit"), ("'big'", "such as 0.25")]
    {
        let rules = format!("scales.textures.wall = {value}");
        let message = load(ROOM, &[("game.toml", rules.into())], &[]).err().unwrap().to_string();
        assert!(message.starts_with("game.toml:1:") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_scaled_weapon_keeps_its_size_on_the_screen() {
    let [plain, fine, larger] = [(1, 1.0), (4, 0.25), (4, 0.5)].map(|(detail, scale)| {
        let picture = png(40 * detail, 40 * detail, |x, y| Some((x / detail / 10 * 60 + y / detail / 10 * 15) as u8));
        let rules = format!("player.weapons = 'hammer'\nscales.sprites.hammer = {scale}");
        let defaults = "{ wall_texture = 'brick', floor_texture = 'tiles', ceiling_texture = 'coffers' }";
        let map = format!("start.at = [0, 0]\ndefaults = {defaults}\n{ROOM}");
        let game = folder(&[("game.toml", rules.into()), ("maps/m.toml", map.into()), ("sprites/hammer.png", picture)]);
        shot(&game, ". --tick 35 --size 320x200")
    });
    assert!(plain == fine && fine != larger);
}
