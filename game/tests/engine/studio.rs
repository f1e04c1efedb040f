//! Maps in a palette of greys with no shading, so that a pixel's value tells which texel it shows.

use formats::{File, Library, LoadedMap};
use pilaster_api::Palette;
use world::Camera;

pub use crate::support::pictures::{plain, png};
use crate::support::test_scene::TestScene;
use crate::support::wad::{self, Lump};

/// The frame size. At this size the focal lengths are 320 horizontally and 384 vertically.
pub const SIZE: [usize; 2] = [640, 480];
pub const WALL: u8 = 10;
pub const FLOOR: u8 = 20;
pub const CEILING: u8 = 30;
/// A room that extends 512 units from the origin in each direction, and is 128 high.
pub const ROOM: &str = "[[sector]]\npoints = [[-512, -512], [512, -512], [512, 512], [-512, 512]]\n";

pub fn greys() -> Palette {
    Palette::new(std::array::from_fn(|level| [level as u8; 3]))
}

/// `files` are paths in a game folder. The map starts at the origin.
pub fn load(map: &str, files: &[(&str, Vec<u8>)], lumps: &[Lump]) -> formats::Result<LoadedMap> {
    let header = "start.at = [0, 0]\ndefaults = { wall_texture = 'wall', floor_texture = 'floor', ceiling_texture = 'ceiling' }\n";
    let own = [
        ("maps/studio.toml", format!("{header}{map}").into()),
        ("textures/wall.png", plain(WALL)),
        ("textures/floor.png", plain(FLOOR)),
        ("textures/ceiling.png", plain(CEILING)),
    ];
    let mut library = Library::default();
    library.add_wad(File::new("studio.wad", wad::wad(&[&wad::greys(), lumps].concat())))?;
    for folder in [&own, files] {
        library.add_folder(folder.iter().map(|(path, bytes)| formats::FolderFile {
            relative_path: path.to_string(),
            file: File::new(*path, bytes.clone()),
        }))?;
    }
    library.load(None)
}

pub fn stage(map: &str, files: &[(&str, Vec<u8>)]) -> TestScene {
    TestScene::new(load(map, files, &[]).unwrap())
}

pub struct Photo(pub Vec<u8>);

impl Photo {
    /// Draws the stage in every way, and asserts that all the ways give the same bytes.
    pub fn of(stage: &TestScene, camera: Camera) -> Self {
        let (pixels, agreement) = stage.draw_every_way(camera, SIZE);
        assert_eq!(agreement, 1.0);
        Self(pixels)
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.0[y * SIZE[0] + x]
    }

    /// The pixel that shows the point at the given offsets ahead and right, and at `height`. The eye is at height 41.
    pub fn showing(&self, ahead: f64, right: f64, height: f64) -> u8 {
        self.at(
            (320.0 + right * 320.0 / ahead).round() as usize,
            (240.0 + (41.0 - height) * 384.0 / ahead).floor() as usize,
        )
    }
}
