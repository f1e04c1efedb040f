//! Fuzzes TOML maps. Each playable map must also be unchanged after it is converted to a WAD and read back.

use std::sync::LazyLock;

use formats::{File, Library, WadArchive};

use crate::maps::{base_game, check_and_play, compile_first_map, describe_map};
use crate::{Target, fixture};

pub const TOML_MAP: Target = Target {
    run: |bytes| {
        static GAME: LazyLock<Library> = LazyLock::new(|| {
            let mut library = base_game();
            library.add_map("every-key", File::embedded("a.toml", &[]));
            library.add_rules(&File::embedded("game.toml", fixture!("v1/game/game.toml"))).unwrap();
            library
        });
        let mut library = GAME.clone();
        library.add_map("a", File::new("a.toml", bytes.into()));
        let is_playable = check_and_play(&library);
        if is_playable {
            let map = library.read_map(None).unwrap().map;
            let archive = WadArchive::from_map("a.toml", "A", &map).unwrap();
            assert_eq!(describe_map(&archive.read(0).unwrap().reading.map), describe_map(&map));
            compile_first_map(&archive);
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
