//! The program as a user runs it.

use crate::studio::{ROOM, plain, png};
use crate::support::command_line::{assert_one_error, folder, run, shot};
use crate::support::read_png;
use crate::support::wad::{base, room, wad};

fn map_with_walls_of(texture: &str) -> Vec<u8> {
    format!("start.at = [0, 0]\n{ROOM}wall_texture = '{texture}'\nfloor_texture = 'tiles'\nceiling_texture = 'sky'\nlight = 255").into()
}

#[test]
fn a_shot_is_of_the_start_unless_told_otherwise_and_bare_leaves_the_counter_and_the_hud_out() {
    let folder = folder(&[("c.toml", "video.frame_counter = true".into())]);
    let bare = shot(&folder, "--size 301x200 --bare --config c.toml");
    assert_eq!((bare.0, bare.1), (301, 200));
    assert!(
        bare == shot(
            &folder,
            "--size 301x200 --bare --at -96,-432,84 --map TEMPLE --renderer grid --threads 5 --simd scalar"
        )
    );
    assert!(bare != shot(&folder, "--size 301x200 --bare --at -96,-432,85"));
    let dressed = shot(&folder, "--size 301x200 --config c.toml").2;
    let differs = |rows: std::ops::Range<usize>| {
        dressed[301 * rows.start..301 * rows.end] != bare.2[301 * rows.start..301 * rows.end]
    };
    assert_eq!([0..13, 40..95, 180..200].map(differs), [true, false, true]);
}

#[test]
fn the_two_classic_sizes_see_what_a_4_by_3_frame_sees() {
    // At 90 degrees across, a wall half as wide as the room fills the middle half of the frame.
    let map =
        [map_with_walls_of("marble"), b"\n[[wall]]\npoints = [[512, 256], [512, -256]]\ntexture = 'black'".into()]
            .concat();
    let folder = folder(&[("game/maps/a.toml", map), ("game/textures/black.png", plain(0))]);
    for (size, expected) in [("320x200", 160), ("640x400", 320), ("640x480", 320), ("960x600", 400)] {
        let (width, height, pixels) = shot(&folder, &format!("game --bare --size {size}"));
        assert_eq!(
            pixels[height / 2 * width..][..width].iter().filter(|&&pixel| pixel == [0, 0, 0, 255]).count(),
            expected,
            "{size}"
        );
    }
}

#[test]
fn a_games_palette_recolours_the_built_in_art() {
    let folder = folder(&[("grey/palette.png", png(16, 16, |x, y| Some(255 - (y * 16 + x) as u8)))]);
    let mut levels: Vec<[u8; 4]> = shot(&folder, "grey --size 200x150").2;
    assert!(levels.iter().all(|[red, green, blue, _]| red == green && green == blue));
    levels.sort_unstable();
    levels.dedup();
    assert!(levels.len() > 100);
}

#[test]
fn a_later_sprite_replaces_one_with_rotations_and_a_later_thing_keeps_its_number() {
    let folder = folder(&[
        ("base.wad", wad(&base())),
        ("art/sprites/sentinel.png", png(40, 60, |_, _| Some(255))),
        ("art/game.toml", "things.shotgun_zombie = { sprite = 'sentinel', bright = true }".into()),
    ]);
    let (width, height, pixels) = shot(&folder, "base.wad art --size 320x240 --bare");
    assert!(pixels[height / 2 * width..][130..190].iter().all(|&pixel| pixel == [255; 4]));
}

#[test]
fn bench_reports_one_time_a_frame() {
    let (code, out, _) = run(&folder(&[]), "bench --frames 7 --size 64x48 --convert --json");
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    let times = report["frame_ms"].as_array().unwrap();
    assert_eq!((code, times.len()), (0, 7));
    assert!(times.iter().all(|time| time.as_f64().unwrap() > 0.0));
}

#[test]
fn each_kind_of_bad_input_gets_one_message_and_leaves_the_old_picture() {
    let whole = wad(&[base(), room("E1M1", "STONE", "STONE").into()].concat());
    let folder = folder(&[
        ("cut.wad", whole[..whole.len() / 2].into()),
        ("whole.wad", whole),
        ("photo.wad", plain(1)),
        ("broken.toml", b"version = 1\n[[sector]\n".into()),
        ("latin.toml", b"\n# caf\xe9".into()),
        ("twins/textures/a.png", plain(1)),
        ("twins/textures/A.gif", plain(1)),
        ("cut/textures/marble.png", plain(1)[..20].into()),
        ("empty/notes.txt", vec![]),
        ("old.png", b"precious".into()),
    ]);
    for (arguments, expected) in [
        ("cut.wad", "cut.wad: this WAD is cut short"),
        ("photo.wad", "photo.wad: this is not a WAD"),
        ("absent.wad", "cannot read absent.wad"),
        ("whole.wad --map MAP02", "there is no map \"MAP02\" (did you mean \"MAP01\"?); the maps are E1M1, MAP01"),
        ("broken.toml", "broken.toml:2:10: "),
        ("latin.toml", "latin.toml:2: this is not UTF-8"),
        ("twins", "has the same name"),
        ("cut", "marble.png: cannot read this PNG"),
        ("empty", "empty: this is not a game folder"),
    ] {
        assert_one_error(&folder, &format!("shot --out old.png {arguments}"), expected);
    }
    assert_one_error(&folder, "shot --out nowhere/a.png", "cannot write nowhere/a.png");
    assert_eq!(std::fs::read(folder.path().join("old.png")).unwrap(), b"precious");
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [
        "shot",
        "--size 7681x100",
        "--size 0x0",
        "--renderer gl",
        "--threads 257",
        "bench --frames 0",
        "shot --out map.toml",
        "shot --out a --at 1,2",
        "shot --out a --at 1,nan,3",
    ] {
        assert_eq!(run(&folder(&[]), arguments).0, 2, "{arguments}");
    }
}

#[test]
fn a_missing_texture_gets_a_visible_stand_in_and_one_warning() {
    let folder = folder(&[("a.toml", map_with_walls_of("marbel"))]);
    let (code, _, errors) = run(&folder, "shot a.toml --out a.png --size 320x240");
    assert_eq!((code, errors.lines().count()), (0, 1));
    assert!(
        errors.starts_with("warning: a.toml:4:16: ") && errors.contains("\"marbel\" (did you mean \"marble\"?)"),
        "{errors}"
    );
    assert!(
        read_png(&folder.path().join("a.png")).2.iter().filter(|&&pixel| pixel == [255, 0, 255, 255]).count() > 5000
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_gets_one_message() {
    assert_one_error(&folder(&[]), "", "there is no display to play on: neither DISPLAY nor WAYLAND_DISPLAY is set");
}

#[test]
fn it_gives_its_version_and_each_shell_its_completions() {
    let folder = folder(&[]);
    assert_eq!(run(&folder, "--version").1, concat!("pilaster ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (code, script, _) = run(&folder, &format!("completions {shell}"));
        assert!(code == 0 && script.contains("replay") && script.contains("no-monsters"), "{shell}");
    }
}

#[test]
fn a_value_that_begins_with_a_hyphen_is_not_taken_for_a_doom_flag() {
    let folder = folder(&[]);
    let (code, _, errors) = run(&folder, "shot --size 32x24 --out -ab.png -nomonsters");
    assert_eq!(code, 0, "{errors}");
    assert!(folder.path().join("-ab.png").is_file());

    let (code, _, errors) = run(&folder, "shot --out a.png --size 32x24 --bare -turbo");
    assert_eq!((code, errors.as_str()), (0, "warning: -turbo is ignored\n"));
}
