//! TOML maps, each of which must also come back whole from a WAD.

use std::sync::LazyLock;

use formats::{Archive, File, Library};

use crate::maps::{base, compiled, spelt_out, try_out};
use crate::{Target, fixture};

pub const TOML_MAP: Target = Target {
    run: |bytes| {
        static GAME: LazyLock<Library> = LazyLock::new(|| {
            let mut library = base();
            library.add_map("every-key", File::embedded("a.toml", &[]));
            library.add_rules(&File::embedded("game.toml", fixture!("v1/game/game.toml"))).unwrap();
            library
        });
        let mut library = GAME.clone();
        library.add_map("a", File::new("a.toml", bytes.into()));
        let is_playable = try_out(&library);
        if is_playable {
            let map = library.read_map(None).unwrap().map;
            let archive = Archive::of_map("a.toml", "A", &map).unwrap();
            assert_eq!(spelt_out(&archive.read(0).unwrap().reading.map), spelt_out(&map));
            compiled(&archive);
        }
        is_playable
    },
    seeds: || {
        [fixture!("court.toml"), fixture!("v1/game/maps/every-key.toml"), fixture!("v1/game/maps/fight.toml")]
            .map(Vec::from)
            .into()
    },
    words: "false true sky wall sector thing holes style one_side upper lower é",
};
