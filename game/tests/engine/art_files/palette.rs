//! `pilaster palette`, and a game folder's own light tables.

use session::content;
use tempfile::TempDir;

use crate::studio::{ROOM, load, plain, png};
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::read_png;

const OUTPUTS: [&str; 3] = ["palette.png", "light-tables.png", "palette-preview.png"];

/// Purples and pinks, which the built-in palette lacks.
fn purple(x: usize, y: usize) -> [u8; 3] {
    [120 + 4 * x as u8, 20 + 2 * y as u8, 230]
}

fn purple_game() -> TempDir {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 32, 32);
    encoder.set_color(png::ColorType::Rgb);
    let samples = Vec::from_iter((0..32 * 32).flat_map(|at| purple(at % 32, at / 32)));
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    let defaults = "{ wall_texture = 'silk', floor_texture = 'grass', ceiling_texture = 'silk' }";
    let map = format!("start.at = [0, 0]\ndefaults = {defaults}\n{ROOM}");
    folder(&[("maps/m.toml", map.into()), ("textures/cloth/silk.png", picture)])
}

fn distance(first: [u8; 3], second: [u8; 3]) -> f64 {
    first.into_iter().zip(second).map(|(a, b)| f64::from(a.abs_diff(b)).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn the_game_gets_a_palette_that_fits_its_pictures_fades_smoothly_and_is_the_same_each_time() {
    let game = purple_game();
    let (code, report, errors) = run(&game, "palette .");
    assert_eq!((code, errors.as_str()), (0, ""));
    let art = content::load(&[game.path().to_owned()]).unwrap().library.load(None).unwrap().art;
    let colours = art.palette.colours();
    let error = |colour: [u8; 3]| distance(colour, colours[usize::from(art.palette.nearest(colour))]);

    let mean_error = (0..32 * 32).map(|at| error(purple(at % 32, at / 32))).sum::<f64>() / 1024.0;
    assert!(mean_error < 9.0 && report.contains(&format!("{mean_error:.2}")), "{mean_error} in {report}");
    let ramp = art.light.map(|table| colours[usize::from(table[usize::from(art.palette.nearest(purple(16, 16)))])]);
    let dimmed = |row: usize| purple(16, 16).map(|channel| (usize::from(channel) * (32 - row) / 32) as u8);
    let ramp_error = (0..32).map(|row| distance(ramp[row], dimmed(row))).sum::<f64>() / 32.0;
    assert!(ramp_error < 12.0 && ramp.chunk_by(|a, b| a == b).count() >= 10, "{ramp_error} for {ramp:?}");
    assert!(ui::interface_colours().into_iter().all(|colour| error(colour) == 0.0));
    let (_, _, grass) = read_png(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/textures/grass.png").as_ref());
    let grass_error = grass.iter().map(|&[red, green, blue, _]| error([red, green, blue])).sum::<f64>();
    assert!(grass_error / (grass.len() as f64) < 14.0, "{}", grass_error / grass.len() as f64);

    let read = |name: &str| std::fs::read(game.path().join(name)).unwrap();
    let first = [read(OUTPUTS[0]), read(OUTPUTS[1])];
    assert_eq!(run(&game, "palette .").0, 0);
    assert!(first == [read(OUTPUTS[0]), read(OUTPUTS[1])]);
}

#[test]
fn nothing_is_written_if_a_file_of_the_makers_would_be_lost() {
    let game = purple_game();
    let painted = png(256, 32, |_, y| Some(y as u8));
    std::fs::write(game.path().join("light-tables.png"), &painted).unwrap();
    assert_one_error(&game, "palette .", "light-tables.png: this file exists");
    assert_one_error(&game, "palette . --preview textures/a.png", "the game would read this file");
    assert_eq!(OUTPUTS.map(|name| game.path().join(name).exists()), [false, true, false]);
    assert_eq!(std::fs::read(game.path().join("light-tables.png")).unwrap(), painted);
    assert_one_error(&folder(&[("game.toml", Vec::new())]), "palette .", "no pictures");
}

#[test]
fn painted_light_tables_are_used_and_must_have_the_right_size() {
    let painted = png(256, 32, |x, y| Some(if y < 16 { x as u8 } else { 77 }));
    let light = load(ROOM, &[("light-tables.png", painted)], &[]).unwrap().art.light;
    assert_eq!([light[15][200], light[16][200]], [200, 77]);
    let message = load(ROOM, &[("light-tables.png", plain(1))], &[]).err().unwrap().to_string();
    assert!(message.starts_with("light-tables.png: it is 1x1; make it 256x32"), "{message}");
}

#[test]
fn a_damaged_picture_stops_the_command_only_if_the_game_uses_it() {
    let game = purple_game();
    for name in ["idea.png", "phone.HEIC"] {
        std::fs::write(game.path().join("textures").join(name), "not a picture").unwrap();
    }
    let (code, report, warnings) = run(&game, "palette . --preview-only");
    assert!(code == 0 && report.contains("the game's 1 picture(s)"), "{report}{warnings}");
    assert!(warnings.contains("idea.png") && warnings.contains("phone.HEIC: this picture format"), "{warnings}");

    std::fs::write(game.path().join("textures/grass.png"), "not a picture").unwrap();
    let (code, _, errors) = run(&game, "palette . --preview-only");
    assert!(code == 1 && errors.contains("grass.png"), "{errors}");
}

#[test]
fn a_wad_under_the_game_is_found_by_its_name() {
    let game = purple_game();
    let wads = folder(&[("under.wad", crate::support::wad::iwad(&crate::support::wad::base()))]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pilaster"));
    command.current_dir(&game).env("DOOMWADDIR", wads.path()).args(["palette", ".", "--with", "under.wad"]);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
