//! A game of two small maps, played through the facade with keys.

use std::path::PathBuf;

use pilaster::tools;
use sim::Sim;

use crate::rig::Rig;
use crate::support::command_line::folder;

pub const RULES: &str = "title = 'Two Rooms'\nfirst_map = 'one'\nending = 'All is well.'\n";

/// The player starts at the origin, facing the exit's lever, which is just within reach.
pub fn room(top: &str, more: &str) -> String {
    format!(
        "{top}\nstart.at = [0, 0]\ndefaults = {{ wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'coffers' }}\n\
         [[wall]]\npoints = [[64, 32], [64, -32]]\ntexture = 'exit-off'\naction = 'exit'\n\
         [[sector]]\npoints = [[-512, -512], [64, -512], [64, 512], [-512, 512]]\n{more}"
    )
}

impl Rig {
    /// `more` is appended to the first map's sector table. If `map` is `None`, the game begins at the title screen.
    pub fn journey(config: &str, more: &str, map: Option<&str>) -> Self {
        let folder = folder(&[
            ("c.toml", format!("video.frame_counter = false\n{config}").into()),
            // Tests can read only the plain font.
            ("game/game.toml", format!("{RULES}theme.heading_font = ''\n").into()),
            ("game/maps/one.toml", room("title = 'First Room'\nnext = 'two'", more).into()),
            ("game/maps/two.toml", room("title = 'Second Room'", "").into()),
        ]);
        Self::open(folder, "game", map)
    }

    pub fn sim(&self) -> &Sim {
        tools::sim(&self.game)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Taps a key, then runs long enough for a tick to read it and for a card to become dismissible.
    pub fn press(&mut self, name: &str) -> &mut Self {
        self.tap(name).frames(10, 100);
        self
    }

    /// Writes a file, and waits until the game has noticed the change.
    pub fn rewrite(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> &mut Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self.frames(3, 200);
        self
    }

    pub fn bolts(&self) -> u32 {
        self.sim().player().inventory.ammo[0]
    }
}
