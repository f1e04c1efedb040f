//! What goes into the archive, and what is refused.

use super::downloads::{Archive, MARK, linux_program, macos_program, tarred, windows_program, zipped};
use super::{assert_refused, pack, workshop};
use crate::journey::room;
use crate::support::command_line::run;
use crate::support::pictures::plain;
use crate::support::wad::{base, iwad};

const FOR_LINUX: &str = "game --download linux.tar.gz";

fn text(archive: &Archive, path: &str) -> String {
    String::from_utf8_lossy(&archive[path].bytes).into_owned()
}

fn executables(archive: &Archive) -> Vec<&str> {
    archive.iter().filter(|(_, file)| file.is_executable).map(|(path, _)| path.as_str()).collect()
}

#[test]
fn only_what_the_game_reads_is_packed_with_the_licences() {
    let strays = [
        "game/maps/.one.toml.1.draft",
        "game/maps/one.toml~",
        "game/saves/quick.save",
        "game/textures/wall.xcf",
        "game/.git/config",
        "game/old.zip",
        "game/readme.dll",
        "game/plugins/libpilaster_fog.so",
    ];
    let mut files = Vec::from_iter(strays.map(|path| (path, b"stray".to_vec())));
    files.extend([
        ("game/base.wad", iwad(&base())),
        ("game/textures/wall.png", plain(9)),
        ("game/textures/CREDITS.txt", b"Painted by me".into()),
        ("game/LICENSE-CC-BY-4.0", b"Share it".into()),
        ("game/ReadMe.md", b"Play it".into()),
        ("game/Config.toml", b"[plugins.fog]\nlibrary = 'plugins/libpilaster_fog.so'".into()),
    ]);
    let (archive, report) = pack(&workshop(&files), FOR_LINUX, "out.tar.gz");
    let expected = [
        "LICENSE-CC-BY-4.0",
        "ReadMe.md",
        "engine_licences/LICENSE-APACHE",
        "engine_licences/LICENSE-MIT",
        "engine_licences/THIRD-PARTY-LICENSES.txt",
        "game_data/game/config.toml",
        "game_data/game/game.toml",
        "game_data/game/maps/one.toml",
        "game_data/game/maps/two.toml",
        "game_data/game/textures/CREDITS.txt",
        "game_data/game/textures/wall.png",
        "game_data/icon.png",
        "game_data/packed.toml",
        "two-rooms",
        "two-rooms.desktop",
        "two-rooms.png",
    ];
    assert_eq!(Vec::from_iter(archive.keys().cloned()), expected.map(|path| format!("two-rooms/{path}")));
    assert_eq!(executables(&archive), ["two-rooms/two-rooms"]);
    assert!(text(&archive, "two-rooms/engine_licences/THIRD-PARTY-LICENSES.txt").contains("Sam Lantinga"));
    let (_, left_out) = report.split_once("Left out: ").unwrap();
    for name in ["base.wad", "saves/", "wall.xcf", "old.zip", ".git/", "plugins/"] {
        assert!(left_out.contains(name), "{report}");
    }
}

#[test]
fn an_archive_is_the_same_each_time_and_replaces_only_an_earlier_one() {
    for out in ["game/out.zip", "game/out.tar.gz"] {
        let folder = workshop(&[]);
        let path = folder.path().join(out);
        pack(&folder, FOR_LINUX, out);
        let mut first = std::fs::read(&path).unwrap();
        std::fs::write(folder.path().join("game/README"), "New").unwrap();
        assert!(pack(&folder, FOR_LINUX, out).0.contains_key("two-rooms/README"));

        std::fs::remove_file(folder.path().join("game/README")).unwrap();
        first[60] ^= 1;
        std::fs::write(&path, &first).unwrap();
        let (code, _, errors) = run(&folder, &format!("pack {FOR_LINUX} --out {out}"));
        assert!(code == 1 && errors.contains("--force"), "{errors}");
        pack(&folder, &format!("{FOR_LINUX} --force"), out);
        first[60] ^= 1;
        assert!(std::fs::read(&path).unwrap() == first);
    }
}

#[test]
fn a_game_with_an_error_is_not_packed() {
    let cases: [(&str, Vec<u8>, &str); 6] = [
        ("game/maps/two.toml", room("", "").replace("[0, 0]", "[9000, 0]").into(), "the check failed for two"),
        ("game/config.toml", b"video.gamma = 'high'".into(), "config.toml:1"),
        ("game/config.toml", b"video.renderer = 'wireframe'".into(), "--plugin wireframe"),
        ("game/config.toml", b"audio.soundfont = '../piano.sf2'".into(), "players will not have"),
        ("game/config.toml", b"bindings.fire = 'Trigerr'".into(), "in its bindings"),
        ("game/icon.png", b"GIF89a".into(), "icon.png: export this icon again"),
    ];
    for (path, bytes, expected) in cases {
        assert_refused(&workshop(&[(path, bytes)]), FOR_LINUX, expected);
    }
}

#[test]
fn a_base_wad_is_packed_only_when_it_is_named_among_the_files() {
    let folder = workshop(&[("base.wad", iwad(&base()))]);
    let has_wad = |archive: &Archive| archive.keys().any(|path| path.ends_with("base.wad"));
    let (archive, report) = pack(&folder, &format!("{FOR_LINUX} --needs-base base.wad"), "out.zip");
    assert!(!has_wad(&archive) && report.contains("needs the base WAD base.wad"), "{report}");
    let (archive, report) = pack(&folder, &format!("base.wad {FOR_LINUX}"), "out.zip");
    assert!(has_wad(&archive) && !report.contains("not packed"), "{report}");
}

#[test]
fn each_systems_download_gives_that_systems_program_and_plugins() {
    let folder = workshop(&[
        ("game/icon.png", plain(200)),
        (
            "windows.zip",
            zipped(&[
                ("pilaster.exe", windows_program(MARK)),
                ("plugins/pilaster_fog.dll", b"fog".into()),
                ("plugins/pilaster_hud.dll", b"hud".into()),
                ("THIRD-PARTY-LICENSES.txt", b"For Windows".into()),
            ]),
        ),
        ("mac/Pilaster.app/Contents/MacOS/pilaster", macos_program(MARK)),
        ("mac/Pilaster.app/Contents/MacOS/plugins/libpilaster_fog.dylib", b"fog".into()),
    ]);
    let (windows, _) = pack(&folder, "game --download windows.zip --plugin fog", "out.zip");
    assert_eq!(executables(&windows), ["two-rooms/Two Rooms.exe"]);
    assert_eq!(text(&windows, "two-rooms/game_data/plugins/fog/pilaster_fog.dll"), "fog");
    assert_eq!(text(&windows, "two-rooms/engine_licences/THIRD-PARTY-LICENSES.txt"), "For Windows");
    assert!(!windows.keys().any(|path| path.contains("hud")));
    let exe = editpe::Image::parse(&windows["two-rooms/Two Rooms.exe"].bytes).unwrap();
    assert!(exe.resource_directory().unwrap().get_main_icon().unwrap().unwrap().starts_with(b"\x89PNG"));

    // A Mac would try to sign the stand-in.
    if !cfg!(target_os = "macos") {
        let (macos, _) = pack(&folder, "game --download mac --plugin fog", "out.zip");
        let contents = "two-rooms/Two Rooms.app/Contents";
        assert_eq!(executables(&macos), [format!("{contents}/MacOS/two-rooms")]);
        assert!(macos[&format!("{contents}/MacOS/two-rooms")].bytes == macos_program(MARK));
        assert!(text(&macos, &format!("{contents}/Resources/two-rooms.icns")).starts_with("icns"));
        assert_eq!(text(&macos, &format!("{contents}/Resources/game_data/plugins/fog/libpilaster_fog.dylib")), "fog");
    }
}

#[test]
fn a_download_that_cannot_start_the_game_is_refused() {
    let whole = tarred(&[("pilaster", linux_program(MARK))]);
    let folder = workshop(&[
        ("old.zip", zipped(&[("pilaster.exe", windows_program("Pilaster"))])),
        ("other/pilaster", linux_program("Pilaster starts packed games:n99.0.0;")),
        ("cut.tar.gz", whole[..whole.len() - 9].into()),
        ("script/pilaster", b"#!/bin/sh".into()),
    ]);
    assert_refused(&folder, "game --download old.zip", "old.zip: this Pilaster is too old");
    assert_refused(&folder, "game --download other", "this is Pilaster 99.0.0");
    assert_refused(&folder, "game --download cut.tar.gz", "cut.tar.gz: this archive is damaged");
    assert_refused(&folder, "game --download script", "the program is damaged");
    assert_refused(&folder, "game --download game", "there is no pilaster");
}

#[test]
fn a_title_stays_text() {
    let title = r"../</string> & \n$(Café) @PROGRAM@";
    let folder = workshop(&[("mac/pilaster", macos_program(MARK))]);
    let set_title = |title: &str| {
        let rules = format!("first_map = 'one'\ntitle = {}", toml::Value::from(title));
        std::fs::write(folder.path().join("game/game.toml"), rules).unwrap();
    };
    set_title(&format!("{title}\nExec=rm"));
    let name = "string-n-café-program-exec-rm";
    let (linux, _) = pack(&folder, FOR_LINUX, "out.tar.gz");
    let desktop_file = text(&linux, &format!("{name}/{name}.desktop"));
    assert!(desktop_file.contains(&format!("\nName={} Exec=rm\n", title.replace('\\', r"\\"))), "{desktop_file}");
    let (macos, _) = pack(&folder, "game --download mac", "out.zip");
    let plist = macos.keys().find(|path| path.ends_with(".app/Contents/Info.plist")).unwrap();
    assert!(text(&macos, plist).contains(r"<string>../&lt;/string&gt; &amp; \n$(Café) @PROGRAM@ Exec=rm</string>"));
    assert!(linux.keys().chain(macos.keys()).all(|path| path.starts_with(name) && !path.contains("..")));

    for (title, program) in [("NUL", "nul-game/nul-game"), ("Game", "game/game")] {
        set_title(title);
        assert_eq!(executables(&pack(&folder, FOR_LINUX, "out.zip").0), [program]);
    }
}
