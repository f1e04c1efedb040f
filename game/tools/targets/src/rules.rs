//! Fuzzes game.toml, by playing a map that uses all of the fixture's rules. A form feed in the input starts another
//! rules file, which overrides the earlier ones.

use formats::{File, Library};
use sim::{Sim, SimSetup};

use crate::{Target, fixture, play};

pub const RULES: Target = Target {
    run: |bytes| begin(bytes).map(|mut sim| play::fight(&mut sim, 150)).is_ok(),
    seeds: || {
        let own = fixture!("v1/game/game.toml");
        vec![own.into(), [own, OVERRIDES.as_bytes()].concat(), DOOM.join(&b'\x0c')]
    },
    words: "false true floor highest_floor lowest_floor highest_ceiling next_floor blink flicker easy normal é",
};

const DOOM: [&[u8]; 8] = [
    include_bytes!("../../../rules/doom/lights.toml"),
    include_bytes!("../../../rules/doom/scenery.toml"),
    include_bytes!("../../../rules/doom/pickups.toml"),
    include_bytes!("../../../rules/doom/weapons.toml"),
    include_bytes!("../../../rules/doom/monsters.toml"),
    include_bytes!("../../../rules/doom/actions.toml"),
    include_bytes!("../../../rules/doom/player.toml"),
    include_bytes!("../../../rules/doom/episodes.toml"),
];

const OVERRIDES: &str = "\x0c
things.golem = { like = 'golem', health = 1, drops = ['bat', 'lamp'], wound = '' }
things.mote = { like = 'mote', radius = 4, health = 1, states.idle = { ticks = 2, spawn = 'spot', attack = 'jab' } }
attacks.ray = { like = 'lob', count = 3 }
";

fn begin(bytes: &[u8]) -> formats::Result<Sim> {
    let mut library = Library::default();
    library.add_map("every-key", File::embedded("fight.toml", fixture!("v1/game/maps/fight.toml")));
    for rules in bytes.split(|&byte| byte == b'\x0c') {
        library.add_rules(&File::new("game.toml", rules.into()))?;
    }
    library.load_without_art(None).map(|(map, rules)| Sim::new(map, rules, SimSetup::default()))
}
