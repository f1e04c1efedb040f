//! MUSINFO, and its things that change the music.

use formats::File;
use pilaster::tools;
use pilaster::{Session, SessionOptions};

use super::super::corridor::*;
use super::super::game::iwad;
use super::{OPEN, add_lump, begin, warnings};
use crate::support::command_line::{folder, run};
use crate::support::wad::wad;

const TRACKS: &str = "map01\r\n0 D_NEVER\r\n1 d_one // Calm.\r\n64 D_LAST\r\n";

/// The sectors round x = 64, 128, 192 and 256 have the tracks 1, 64, 0 and 5.
fn corridor() -> Corridor {
    let changers = [(14101, 64), (14164, 128), (14100, 192), (14105, 256)];
    changers
        .into_iter()
        .fold(Corridor::new(), |corridor, (thing, x)| corridor.cell(64, OPEN, "", "").thing(thing, [x, 0]))
}

#[test]
fn the_music_changes_30_ticks_after_the_player_enters_a_sector() {
    let mut lumps = corridor().lumps();
    lumps.extend([("MUSINFO", TRACKS.into()), ("D_RUNNIN", vec![1]), ("D_ONE", vec![1]), ("D_LAST", vec![1])]);
    let folder = folder(&[("base.wad", iwad(&["MAP01"], "")), ("mod.wad", wad(&lumps))]);
    let report = run(&folder, "check base.wad mod.wad").1;
    assert!(report.contains("MAP01") && !report.contains("141"), "{report}");

    let options = SessionOptions::default().with_file(folder.path().join("base.wad"));
    let mut session = Session::open(&options.with_file(folder.path().join("mod.wad"))).unwrap();
    let mut stand = |x: f64, ticks: u32| {
        let at = world::Point::from_units([x, 0.0]);
        session.level_mut().place_player(world::Pose { at, ..Default::default() });
        for _ in 0..ticks {
            session.tick(&Default::default());
        }
        session.map_music().cloned().unwrap_or("silence".into())
    };
    assert_eq!(stand(64.0, 1), "D_RUNNIN");
    assert_eq!([stand(0.0, 29), stand(0.0, 1)], ["D_RUNNIN", "D_ONE"], "the player has left again");
    assert_eq!([stand(192.0, 20), stand(128.0, 30), stand(128.0, 1)], ["D_ONE", "D_ONE", "D_LAST"]);
    assert_eq!([stand(192.0, 31), stand(256.0, 31)], ["D_RUNNIN", "silence"]);
}

#[test]
fn a_save_holds_the_track_and_a_change_that_is_still_to_come() {
    let mut campaign = corridor().campaign();
    add_lump(&mut campaign, "MUSINFO", TRACKS);
    let mut sim = begin(&campaign, "MAP01");
    for (x, ticks) in [(64.0, 40), (128.0, 10), (0.0, 1)] {
        put(&mut sim, x, 0.0);
        wait(&mut sim, ticks);
    }
    let save = File::new("a.save", tools::save_text(&campaign, &sim).unwrap().into());
    let (_, mut loaded) = tools::open_save(&save, &campaign.library).unwrap();
    assert_eq!(loaded.music_track(), 1);
    assert_eq!(until(&mut loaded, Default::default(), 30, |sim| sim.music_track() == 64), 20);
}

#[test]
fn a_bad_line_gets_a_warning_and_the_other_tracks_stay() {
    let mut campaign = corridor().campaign();
    add_lump(&mut campaign, "D_ONE", [1]);
    add_lump(&mut campaign, "MUSINFO", "1 D_ONE\nMAP01\n65 D_ONE\n2\n3 D_ONE\n4 D_TWO");
    let told = warnings(&campaign);
    let expected = ["line 1: this track belongs", "line 3: \"65\"", "line 4: \"2\"", "line 6: there is no music D_TWO"];
    assert!(told.len() == 4 && told.iter().zip(expected).all(|(told, part)| told.contains(part)), "{told:?}");
    assert_eq!(Vec::from_iter(begin(&campaign, "MAP01").rules().maps["map01"].music_tracks.keys()), [&3, &4]);
}
