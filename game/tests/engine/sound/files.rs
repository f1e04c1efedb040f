//! Ogg Vorbis, MP3 and FLAC in game folders and WADs.

use pilaster::Options;

use super::{Listening, amplitudes, room, tones};
use crate::rig::Rig;
use crate::support::command_line::{folder, run};
use crate::support::wad::wad;

fn has_tones(samples: &[[i16; 2]]) -> bool {
    let [low, high] = [500.0, 1000.0].map(|hertz| amplitudes(samples, hertz));
    low[0] > 2000.0 && low[1] < 100.0 && high[0] < 100.0 && high[1] > 2000.0
}

#[test]
fn music_plays_in_stereo_from_a_file_in_any_format_and_letter_case() {
    for (path, name) in
        [("g/music/Tune.OGG", "long.ogg"), ("g/MUSIC/tune.mp3", "long.mp3"), ("g/music/tune.Flac", "short.flac")]
    {
        let mut game = Listening::open(&[("g/maps/m.toml", room("music = 'tune'")), (path, tones(name))], "g");
        // This is longer than any of the files, and a slip at the loop would cancel part of the tones.
        assert!(has_tones(&game.hear(40)), "{name}");
    }
}

#[test]
fn music_plays_from_a_lump_in_any_format() {
    for name in ["long.ogg", "long.mp3", "short.flac"] {
        let folder = folder(&[
            ("m.toml", room("music = 'd_tune'")),
            ("a.wad", wad(&[("D_TUNE", tones(name))])),
            ("c.toml", Vec::new()),
        ]);
        let path = |name: &str| folder.path().join(name);
        let options = Options::default().with_config(path("c.toml")).with_file(path("a.wad")).with_file(path("m.toml"));
        assert!(has_tones(&Listening::to(Rig::with_options(folder, &options)).hear(10)), "{name}");
    }
}

#[test]
fn saving_a_file_changes_the_music_and_a_damaged_one_is_named() {
    let files = [("g/maps/m.toml", room("music = 'tune'")), ("g/music/tune.ogg", b"OggS, and no more".to_vec())];
    let mut game = Listening::open(&files, "g");
    assert!(game.hear(3).iter().all(|pair| *pair == [0; 2]));
    assert!(game.rig.shows("tune.ogg"));
    std::fs::write(game.rig.folder.path().join("g/music/tune.ogg"), tones("long.ogg")).unwrap();
    for _ in 0..4 {
        game.hear(10);
    }
    assert!(has_tones(&game.hear(5)));
}

#[test]
fn check_names_each_damaged_sound_once() {
    let cut = |name: &str| tones(name)[..tones(name).len() * 3 / 4].to_vec();
    let folder = folder(&[
        ("g/maps/a.toml", room("")),
        ("g/maps/b.toml", room("")),
        ("g/music/cut.ogg", cut("pages.ogg")),
        ("g/music/whole.mp3", tones("long.mp3")),
        ("g/sounds/cut.flac", cut("short.flac")),
        (
            "a.wad",
            wad(&[("D_CUT", cut("long.mp3")), ("D_WHOLE", tones("short.flac")), ("GENMIDI", b"#OPL_II#".to_vec())]),
        ),
    ]);
    let (code, out, errors) = run(&folder, "check a.wad g");
    assert!(code == 0 && !errors.contains("warning"), "{errors}");
    for name in ["cut.ogg", "cut.flac", "lump D_CUT", "lump GENMIDI"] {
        assert_eq!(out.matches(&format!("{name}: warning:")).count(), 1, "{name}: {out}");
    }
    assert_eq!(out.matches("cut short or damaged").count(), 4, "{out}");
}

#[test]
fn a_folder_that_keeps_a_compressed_copy_beside_a_wav_still_opens() {
    let wav = include_bytes!("../../fixtures/v1/game/music/cave.wav").to_vec();
    let folder = folder(&[("g/maps/m.toml", room("")), ("g/music/a.wav", wav), ("g/music/A.mp3", b"junk".to_vec())]);
    let (code, out, errors) = run(&folder, "check g");
    assert!(code == 0 && !out.contains("A.mp3") && errors.contains("A.mp3: this is not used"), "{out}{errors}");
}
