//! Translates what belongs to the whole game: ammunition, the player's start, cheats, and the bosses of maps.

use super::limits::MAX_AMOUNT;
use super::pickups::{armour, health};
use super::text::Table;
use crate::dehacked::bits::mbf21::{E1M8BOSS, E2M8BOSS, E3M8BOSS, E4M6BOSS, E4M8BOSS, MAP07BOSS1, MAP07BOSS2};
use crate::dehacked::tables::{DoomGame, Misc, Tables};

/// The bit that makes a thing one of a map's bosses, and the action and the tag that its death sets off.
type BossAction = (u32, &'static str, i32);

const BOSS_MAPS: [(DoomGame, &str, &[BossAction]); 6] = [
    (DoomGame::Numbered, "MAP07", &[(MAP07BOSS1, "floor_to_lowest", 666), (MAP07BOSS2, "floor_up_by_texture", 667)]),
    (DoomGame::Episodes, "E1M8", &[(E1M8BOSS, "floor_to_lowest", 666)]),
    (DoomGame::Episodes, "E2M8", &[(E2M8BOSS, "leave_alive", 0)]),
    (DoomGame::Episodes, "E3M8", &[(E3M8BOSS, "leave_alive", 0)]),
    (DoomGame::Episodes, "E4M6", &[(E4M6BOSS, "door_open_fast", 666)]),
    (DoomGame::Episodes, "E4M8", &[(E4M8BOSS, "floor_to_lowest", 666)]),
];

pub fn write_ammo(tables: &Tables, text: &mut String) {
    for (ammo, original) in tables.ammo.iter().zip(&Tables::original().ammo) {
        if ammo.max != original.max {
            let most = ammo.max.clamp(0, MAX_AMOUNT / 2);
            let table = Table::default().with("like", ammo.name).with("most", most).with("most_with_pack", 2 * most);
            table.write_section(format_args!("ammo.{}", ammo.name), text);
        }
    }
}

/// The player's properties that do not come from the player's thing, if the patch changes them.
pub fn player_start(tables: &Tables) -> Table {
    let misc = &tables.misc;
    let original = Tables::original();
    let bullets = Table::default().with(tables.ammo[0].name, misc.initial_bullets.clamp(0, MAX_AMOUNT));
    let health = misc.initial_health.clamp(1, MAX_AMOUNT);
    Table::default()
        .with_some("health", (misc.initial_health != original.misc.initial_health).then_some(health))
        .with_some("ammo", (misc.initial_bullets != original.misc.initial_bullets).then_some(bullets))
}

/// Rewrites the cheats whose gifts the patch changes. Each gift is a pickup that no map has.
pub fn write_cheats(tables: &Tables, text: &mut String) {
    let cheats = |misc: &Misc| {
        let god_mode = Table::default().with("power", "god_mode").with("keeps_power", true);
        let full_armour = |points: i32, class: i32| armour(points, points, class).with("replaces", true);
        [
            (
                "iddqd",
                god_mode.with("message", "$STSTR_DQDON").with("off_message", "$STSTR_DQDOFF"),
                health(misc.god_mode_health, misc.god_mode_health),
            ),
            (
                "idfa",
                Table::action("weapons").with("message", "$STSTR_FAADDED"),
                full_armour(misc.idfa_armour, misc.idfa_armour_class),
            ),
            (
                "idkfa",
                Table::default().with("do", vec!["weapons", "keys"]).with("message", "$STSTR_KFAADDED"),
                full_armour(misc.idkfa_armour, misc.idkfa_armour_class),
            ),
        ]
    };
    for ((code, cheat, gift), (_, _, original)) in
        cheats(&tables.misc).into_iter().zip(cheats(&Tables::original().misc))
    {
        if gift != original {
            let name = format!("{code}_gift");
            Table::default().with("gives", gift).write_section(format_args!("things.{name}"), text);
            cheat.with("gives", name).write_section(format_args!("cheats.{code}"), text);
        }
    }
}

pub fn write_bosses(tables: &Tables, game: DoomGame, text: &mut String) {
    for (_, map, actions) in BOSS_MAPS.into_iter().filter(|&(own, _, _)| own == game) {
        let deaths = |tables: &Tables| {
            let mut deaths = Vec::new();
            for &(bit, action, tag) in actions {
                for thing in
                    tables.things.values().filter(|thing| thing.mbf21_bits & bit != 0 && thing.name != "player")
                {
                    let death = Table::default().with("thing", &thing.name).with("action", action).with("always", true);
                    deaths.push(death.with_some("tag", (tag != 0).then_some(tag)));
                }
            }
            deaths
        };
        if deaths(tables) != deaths(Tables::original()) {
            let table = Table::default().with("like", map).with("deaths", deaths(tables));
            table.write_section(format_args!("maps.{map}"), text);
        }
    }
}
