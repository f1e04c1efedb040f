//! What players would miss or should not get, and what the report says of it.

use super::{assert_refused, pack, workshop};
use crate::journey::{RULES, room};
use crate::support::pictures::{BASELINE_JPEG, plain};

const FOR_LINUX: &str = "game --download linux.tar.gz";

#[test]
fn spare_and_unused_files_are_left_out_and_named() {
    let spare = ["textures/drafts/secret.png", "textures/old/marble.png", "music/wip/demo.ogg", "textures/a/wall.png"];
    let mut files = vec![("game/textures/wall.png".to_owned(), plain(9))];
    files.extend(spare.map(|path| (format!("game/{path}"), plain(9))));
    files.push(("game/textures/photos/leaf.jfif".into(), BASELINE_JPEG.into()));
    let files = Vec::from_iter(files.iter().map(|(path, bytes)| (path.as_str(), bytes.clone())));
    let (archive, report) = pack(&workshop(&files), FOR_LINUX, "out.zip");
    let packed = Vec::from_iter(archive.keys().filter_map(|path| path.strip_prefix("two-rooms/game_data/game/")));
    assert_eq!(
        packed,
        ["game.toml", "maps/one.toml", "maps/two.toml", "textures/photos/leaf.jfif", "textures/wall.png"]
    );
    assert!(spare.iter().all(|path| report.contains(path)), "{report}");
    // The check would warn of the damaged music and of the unused files, if it saw them.
    assert!(report.starts_with("one: no problems\ntwo: no problems\n"), "{report}");
}

#[test]
fn a_spare_file_that_the_game_uses_is_refused_by_name() {
    let rules = "things.statue = { sprite = 'effigy', wake_sound = 'hum', states.idle = { frames = 'A' } }";
    let map = room("music = 'tune'", "[[thing]]\nkind = 'statue'\nat = [-200, 0]").replace("marble", "plaid");
    let used = ["music/wip/tune.mid", "sounds/old/hum.wav", "sprites/src/effigy-a.png", "textures/old/Plaid.png"];
    let folder = workshop(&[
        ("game/game.toml", format!("{RULES}{rules}").into()),
        ("game/maps/two.toml", map.into()),
        ("game/sprites/src/effigy-b.png", plain(9)),
    ]);
    let paths = used.map(|path| std::path::Path::new("game").join(path.replace('/', std::path::MAIN_SEPARATOR_STR)));
    for path in &paths {
        session::files::replace_with_folders(&folder.path().join(path), &plain(9)).unwrap();
    }
    let names = paths.map(|path| path.display().to_string()).join(", ");
    assert_refused(&folder, FOR_LINUX, &format!("{names}: the game uses this, but spare subfolders are not packed"));
}

#[test]
fn an_unknown_thing_or_action_is_refused() {
    let with_thing = room("", "[[thing]]\nkind = 'grapnel'\nat = [-200, 0]");
    let with_action = room("", "[[wall]]\npoints = [[64, 128], [64, 64]]\naction = 'grapnel'");
    for map in [with_thing, with_action] {
        let expected = "unknown: \"grapnel\". Check their spelling. If a plugin supplies them, add --plugin NAME";
        assert_refused(&workshop(&[("game/maps/two.toml", map.into())]), FOR_LINUX, expected);
    }
}

#[test]
fn the_report_has_the_default_settings_and_what_players_will_not_get() {
    let folder = workshop(&[
        ("bare/game.toml", "title = 'खोज्य ❤️ น้ำ'".into()),
        ("bare/config.toml", b"video.fullscreen = true\nvideo.gamma = 1.5".into()),
        ("own.toml", b"[plugins.fog]\n[plugins.weather]\nenabled = false".into()),
    ]);
    let (archive, report) = pack(&folder, "bare --download linux.tar.gz --config own.toml", "out.zip");
    for text in ["video.fullscreen = true", "video.gamma = 1.5", "will not get: fog.", "has no maps of its own"] {
        assert!(report.contains(text), "{report}");
    }
    assert!(archive.contains_key("खोज्य-น้ำ/खोज्य-น้ำ"), "{report}");
}

#[test]
fn licences_are_known_by_any_word_of_their_names() {
    let wanted = ["ATTRIBUTION.txt", "OFL.txt", "freedoom-COPYING.txt"];
    let folder = workshop(&[]);
    for name in wanted.into_iter().chain(["README.txt.1", "#README#", "notes.txt"]) {
        std::fs::write(folder.path().join("game").join(name), "Text").unwrap();
    }
    let (_, report) = pack(&folder, FOR_LINUX, "out.zip");
    assert!(report.contains(&format!("licence and readme: {}\n", wanted.join(", "))), "{report}");
}

#[test]
fn a_missing_output_folder_is_refused_before_the_check() {
    let command = format!("pack {FOR_LINUX} --out nowhere/out.zip");
    crate::support::command_line::assert_one_error(&workshop(&[]), &command, "cannot write nowhere/out.zip");
}
