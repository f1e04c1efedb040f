//! Translates a weapon.

use super::actions::noise;
use super::frame_graph::ReachedFrames;
use super::limits::MAX_AMOUNT;
use super::machine::{Context, EntryState, MachineWriter, Translated};
use super::numbers::PLAYER;
use super::text::Table;
use crate::dehacked::bits::weapon::{AUTOSWITCHFROM, NOAUTOFIRE, NOAUTOSWITCHTO, NOTHRUST, SILENT};

/// Each weapon's slot and rank, in the order of a patch's numbers.
const SLOTS_AND_RANKS: [[i32; 2]; 9] = [[1, 0], [2, 4], [3, 5], [4, 6], [5, 2], [6, 8], [7, 1], [1, 3], [3, 7]];

/// Returns `None` if the weapon can reach more than `most_frames` frames.
pub fn weapon(context: &Context<'_>, index: usize, most_frames: usize) -> Option<Translated> {
    let tables = context.tables;
    let weapon = &tables.weapons[index];
    let has = |bit: u32| weapon.mbf21_bits & bit != 0;
    let starts = [weapon.ready_frame, weapon.fire_frame, weapon.lower_frame, weapon.raise_frame];
    let reached = ReachedFrames::from(&starts, tables, Some(weapon.flash_frame), most_frames)?;
    let player = tables.thing(PLAYER as u32);
    let mut writer = MachineWriter::new(context, &player, &reached);
    writer.weapon = Some(weapon);
    let alert = (!has(SILENT)).then(|| writer.instant_step(weapon.fire_frame, vec![noise()]));
    let entries = vec![
        EntryState { name: "ready", frame: weapon.ready_frame, first_step: None },
        EntryState { name: "fire", frame: weapon.fire_frame, first_step: alert },
        EntryState { name: "lower", frame: weapon.lower_frame, first_step: None },
        EntryState { name: "raise", frame: weapon.raise_frame, first_step: None },
    ];
    let usual_amount = match weapon.name {
        "big_gun" => tables.misc.bfg_cells_per_shot,
        "double_shotgun" => 2,
        _ => 1,
    };
    let [slot, rank] = SLOTS_AND_RANKS[index];
    let mut table = Table::default()
        .with("slot", slot)
        .with("rank", rank)
        .with("origin", vec![-160, -168])
        .with_some("ammo", weapon.ammo.map(|ammo| tables.ammo[ammo].name))
        .with("uses", weapon.ammo_per_shot.unwrap_or(usual_amount).clamp(0, MAX_AMOUNT))
        .with_some("raise_sound", (weapon.name == "chainsaw").then_some("DSSAWUP"))
        .with("needs_press", has(NOAUTOFIRE))
        .with("pushes", !has(NOTHRUST))
        .with("gives_way", has(AUTOSWITCHFROM))
        .with("takes_over", !has(NOAUTOSWITCHTO));
    table.extend(writer.states(entries, &reached));
    Some(Translated { table, uses: writer.uses, frames: reached.frames })
}
