//! Replaces sprites with pictures from a folder. This plugin shows how to list files, how to build a picture with
//! rotations, and how to change an actor's look.
//!
//! The files are named like a game's own sprites: `owl.png` for every frame, `owl-b.png` for frame B, and `owl-b-1.png`
//! to `owl-b-8.png` for that frame's rotations.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use pilaster_api::plugin::{Event, EventKind, Level, Picture, PictureId, Plugin, Result, Scene, Setup, World};

/// Each file's name and bytes. This skin is used when the player has named no folder.
const EXAMPLE_SKIN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/example_skin.rs"));
const EXTENSIONS: [&str; 5] = [".png", ".jpg", ".jpeg", ".gif", ".pcx"];
const ROTATIONS: usize = 8;

/// A sprite's name, and the letter of one of its frames. With no letter, it stands for every frame.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FrameName {
    sprite: String,
    letter: Option<char>,
}

struct Reskin {
    skin: BTreeMap<FrameName, Picture>,
    is_example: bool,
    scale: f32,
    /// The replacement for each of the game's pictures that has been looked up in this map.
    replacements: HashMap<PictureId, Option<Picture>>,
}

impl Plugin for Reskin {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label("folder", "Folder", "Without it, the scarab gets an example skin.");
        setup.label("scale", "Scale", "The size of one pixel of the pictures, in map units.");
        let folder = setup.text("folder", "");
        let scale = setup.number("scale", 1.0, 0.05..=4.0);

        let mut frames: BTreeMap<FrameName, [Option<Picture>; ROTATIONS]> = BTreeMap::new();
        for (path, picture) in load_files(setup, &folder)? {
            let (frame, rotation) = parse_file_name(&path);
            frames.entry(frame).or_default()[rotation] = Some(picture);
        }
        let mut skin = BTreeMap::new();
        for (frame, rotations) in frames {
            skin.insert(frame, join_rotations(setup, rotations)?);
        }
        Ok(Self { skin, is_example: folder.is_empty(), scale, replacements: HashMap::new() })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        if event.kind() != EventKind::MapStart {
            return;
        }
        self.replacements.clear();
        let is_in_map = |frame: &FrameName| world.find_sprite(&frame.sprite, frame.letter.unwrap_or('a')).is_some();
        if !self.is_example && !self.skin.keys().any(is_in_map) {
            world.log(Level::Info, &format!("no sprite in {} has the name of one of the pictures", world.map_name()));
        }
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        for actor in world.actors() {
            let own = actor.picture();
            let replacement = self.replacements.entry(own).or_insert_with(|| find_replacement(&self.skin, world, own));
            if let Some(picture) = replacement {
                scene.replace_sprite(actor.id, picture.sprite().anchored().scale(self.scale));
            }
        }
    }
}

/// Loads each picture of the skin, with its file's path.
fn load_files(setup: &mut Setup<'_>, folder: &str) -> Result<Vec<(String, Picture)>> {
    let mut files = Vec::new();
    if folder.is_empty() {
        for &(name, bytes) in EXAMPLE_SKIN {
            files.push((name.to_owned(), setup.decode_picture(name, bytes)?));
        }
        return Ok(files);
    }
    for path in setup.list_files(folder)? {
        if EXTENSIONS.iter().any(|extension| path.to_lowercase().ends_with(extension)) {
            let picture = setup.load_picture(&path)?;
            files.push((path, picture));
        }
    }
    if files.is_empty() {
        setup.reject("folder", "that folder has no PNG, JPEG, GIF or PCX pictures");
    }
    Ok(files)
}

/// Reads a name such as `owl-b-3.png`. The rotation counts from 0, and a file that has none is the front.
fn parse_file_name(path: &str) -> (FrameName, usize) {
    let mut sprite = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let rotation = take_suffix(&mut sprite, '1'..='8').map_or(0, |digit| digit as usize - '1' as usize);
    let letter = take_suffix(&mut sprite, 'a'..='z');
    (FrameName { sprite, letter }, rotation)
}

/// Takes a dash and one of the allowed characters off the end of a name, if they are there.
fn take_suffix(name: &mut String, allowed: std::ops::RangeInclusive<char>) -> Option<char> {
    let last = name.chars().last().filter(|last| allowed.contains(last))?;
    *name = name.strip_suffix(last)?.strip_suffix('-')?.to_owned();
    Some(last)
}

/// A missing rotation is the mirror image of the opposite side, or else the first rotation that there is.
fn join_rotations(setup: &mut Setup<'_>, found: [Option<Picture>; ROTATIONS]) -> Result<Picture> {
    let first = found.into_iter().flatten().next().ok_or("a frame has no pictures")?;
    let mut rotations = Vec::new();
    for (rotation, own) in found.into_iter().enumerate() {
        rotations.push(match (own, found[(ROTATIONS - rotation) % ROTATIONS]) {
            (Some(own), _) => own,
            (None, Some(opposite)) => setup.mirror_picture(opposite)?,
            (None, None) => first,
        });
    }
    setup.make_rotations(&rotations)
}

fn find_replacement(skin: &BTreeMap<FrameName, Picture>, world: &World<'_>, own: PictureId) -> Option<Picture> {
    let frame = FrameName { sprite: world.picture_name(own).to_owned(), letter: world.picture(own)?.letter() };
    skin.get(&frame).or(skin.get(&FrameName { letter: None, ..frame })).copied()
}

pilaster_api::export_plugin!(Reskin);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::{Harness, TestFiles};

    use super::*;

    fn replaced_actors(files: &[&str]) -> Vec<u32> {
        let files = files.iter().fold(TestFiles::default(), |files, path| files.with_file(path, b""));
        let mut harness = Harness::<Reskin>::with_files(&[("folder", "my skin".into())], files).unwrap();
        for kind in ["owl", "owl", "key-sun"] {
            harness.add_actor(kind, [200.0, 0.0, 0.0]);
        }
        harness.actor_mut(1).letter = 'b';
        harness.frame(320, 200, 0.0);
        harness.sprites().iter().filter_map(|sprite| sprite.actor()).collect()
    }

    #[test]
    fn a_file_replaces_the_frames_that_its_name_gives() {
        assert_eq!(replaced_actors(&["my skin/owl.png", "my skin/notes.txt"]), [0, 1]);
        assert_eq!(replaced_actors(&["my skin/Owl-B-3.PNG"]), [1]);
        assert_eq!(replaced_actors(&["my skin/key-sun.gif"]), [2]);
    }

    #[test]
    fn a_folder_with_no_pictures_is_refused() {
        let files = TestFiles::default().with_file("skin/notes.txt", b"");
        assert!(Harness::<Reskin>::with_files(&[("folder", "skin".into())], files).is_err());
    }
}
