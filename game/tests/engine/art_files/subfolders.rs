//! Files in subfolders of a game folder.

use std::path::Path;

use formats::Library;
use session::content;

use crate::studio::{ROOM, plain, png};
use crate::support::command_line::{folder, run};

fn map() -> Vec<u8> {
    let defaults = "{ wall_texture = 'mine', floor_texture = 'tiles', ceiling_texture = 'coffers' }";
    format!("start.at = [0, 0]\ndefaults = {defaults}\n{ROOM}[[thing]]\nkind = 'keg'\nat = [99, 0]").into()
}

/// A picture that can be told by its width.
fn of_width(width: usize) -> Vec<u8> {
    png(width, 1, |_, _| Some(99))
}

fn library(path: &Path) -> Library {
    content::load(&[path.to_owned()]).unwrap().library
}

fn wall_width(library: &Library) -> usize {
    let loaded = library.load(None).unwrap();
    let wall = loaded.map.textures.iter().position(|texture| texture.name == "mine").unwrap();
    loaded.art.textures[wall].at(0).width
}

#[test]
fn files_in_subfolders_are_named_by_their_stems_in_folders_and_zips() {
    let files = [
        ("maps/Episode 1/hall.toml", map()),
        ("textures/walls/stone/Mine.png", of_width(5)),
        ("textures/.cache/mine.png", of_width(6)),
        ("sounds/doors/creak.wav", b"sound".into()),
        ("music/calm/dawn.ogg", b"music".into()),
    ];
    let game = folder(&files);
    let zipped = folder(&[("game.zip", targets::make_zip(&files))]);
    for library in [library(game.path()), library(&zipped.path().join("game.zip"))] {
        assert_eq!(Vec::from_iter(library.map_names()), ["hall"]);
        assert_eq!(wall_width(&library), 5);
        assert!(library.sound("creak").is_some() && library.music("dawn").is_some());
        assert_eq!(library.ignored_lumps(), []);
    }
}

#[test]
fn of_two_files_with_one_name_the_shallower_is_used_and_both_are_named() {
    let game =
        folder(&[("maps/m.toml", map()), ("textures/a/b/mine.png", of_width(2)), ("textures/z/mine.png", of_width(3))]);
    assert_eq!(wall_width(&library(game.path())), 3);
    let (code, out, errors) = run(&game, "check .");
    let said = (out + &errors).replace('\\', "/");
    assert_eq!(code, 0, "{said}");
    assert!(
        said.contains("textures/a/b/mine.png: warning: this is not used, since ./textures/z/mine.png has the same"),
        "{said}"
    );
}

#[test]
fn a_folder_with_junk_in_its_subfolders_loads_as_it_does_without() {
    let clean = [("maps/m.toml", map()), ("textures/mine.png", of_width(4)), ("sprites/keg.png", of_width(7))];
    let junk = [
        ("textures/old/mine.png", of_width(9)),
        ("textures/mine.jpg", b"not a picture".into()),
        ("textures/_Backup 2/tiles.png", plain(1)),
        ("textures/ideas/broken.png", b"not a picture".into()),
        ("textures/1/2/3/4/5/6/7/8/9/coffers.png", plain(1)),
        ("sprites/try/keg-a-1.png", of_width(8)),
        ("maps/old/broken.toml", b"[".into()),
        ("maps/ideas/a.toml", b"[".into()),
    ];
    let cluttered = folder(&[&clean[..], &junk].concat());
    #[cfg(unix)]
    {
        let outside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/textures");
        for (target, link) in [(Path::new(".."), "loop"), (Path::new("gone"), "gone.png"), (&outside, "outside")] {
            std::os::unix::fs::symlink(target, cluttered.path().join("textures/ideas").join(link)).unwrap();
        }
    }
    let cluttered = library(cluttered.path());
    let expected = library(folder(&clean).path()).load(None).unwrap();
    let loaded = cluttered.load(None).unwrap();
    assert_eq!(loaded.map.name, "m");
    assert!(loaded.art.textures == expected.art.textures && loaded.art.sprites == expected.art.sprites);
    assert!(!cluttered.has_map("broken"));
    assert!(cluttered.catalogue("sky").is_ok(), "the editor must open too");
}

#[test]
fn subfolders_are_watched_even_while_they_are_empty() {
    let game = folder(&[("textures/walls/mine.png", plain(1)), ("textures/walls/notes.txt", Vec::new())]);
    std::fs::create_dir(game.path().join("textures/new")).unwrap();
    let watched = content::paths_to_watch(game.path());
    let is_watched = |path: &str| watched.contains(&game.path().join(path));
    assert!(is_watched("textures/walls/mine.png") && is_watched("textures/new"));
    assert!(!is_watched("textures/walls/notes.txt"));
}
