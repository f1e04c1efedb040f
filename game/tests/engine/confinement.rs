//! A game folder, map or save reaches nothing outside itself.

use crate::journey::room;
use crate::rig::Rig;
use crate::studio::plain;
use crate::support::command_line::{assert_one_error, folder, run};

#[test]
#[cfg(unix)]
fn a_link_out_of_a_game_folder_is_refused() {
    for (link, target) in [
        ("game/textures/b.png", "../../private/a.png"),
        ("game/sprites", "../private"),
        ("game/game.toml", "../c.toml"),
    ] {
        let folder = folder(&[("game/textures/a.png", plain(1)), ("private/a.png", plain(1)), ("c.toml", vec![])]);
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        assert_one_error(&folder, "shot game --out a.png", "this links to a file outside");
    }
}

#[test]
fn a_name_is_never_a_path() {
    let map = room("next = '../../private'\nmusic = '../../private'", "floor_texture = '../../private'");
    let folder = folder(&[
        ("game/maps/one.toml", map.into()),
        ("game/game.toml", "player.hurt_sound = '../../private'\nhud.plate = '../../private'".into()),
        ("private.png", plain(1)),
        ("private.toml", room("", "").into()),
        ("private.wav", include_bytes!("../fixtures/v1/game/music/cave.wav").into()),
    ]);
    let (code, _, errors) = run(&folder, "shot game --out a.png");
    assert_eq!((code, errors.lines().filter(|line| line.contains("../../private")).count()), (0, 5), "{errors}");
}

#[test]
fn a_game_can_name_no_library_and_its_own_config_is_not_read() {
    let table = "[plugins.stowaway]\nlibrary = 'stowaway.so'";
    let folder = folder(&[
        ("game/maps/one.toml", room("", "").into()),
        ("game/config.toml", table.into()),
        ("game/plugins/libparticles.so", "no library".into()),
        ("rules/game.toml", table.into()),
        ("map.toml", room("", table).into()),
    ]);
    assert_eq!(run(&folder, "shot game --out a.png"), (0, String::new(), String::new()));
    for file in ["rules", "map.toml"] {
        assert_one_error(&folder, &format!("shot {file} --out a.png"), "plugins");
    }
}

#[test]
fn a_save_whose_map_is_named_as_a_path_writes_only_among_the_saves() {
    let mut rig = Rig::journey("", "", Some("one"));
    rig.tap("F5");
    let text = std::fs::read_to_string(rig.path("saves/game/quick.save")).unwrap();
    // The map is renamed, and made to lead to itself.
    let content = Vec::from_iter(text.lines().skip(1).take(2)).join("\n");
    let content = content.replace("\"one\"", "\"/../../../out\"").replace("'two'", "'/../../../out'");
    let save = format!("pilaster save 2\n{content}\nend {}\n", pilaster::tools::sha256(content.as_bytes()));
    rig.rewrite("saves/game/quick.save", save).tap("F9").press("E").press("E");
    assert_eq!(rig.sim().map().name, "/../../../out");
    assert!(rig.path("saves/game/test-auto-----------out.save").exists());
    assert_eq!(std::fs::read_dir(&rig.folder).unwrap().count(), 3);
}
