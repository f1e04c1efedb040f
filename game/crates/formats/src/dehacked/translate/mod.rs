//! Translates patched tables into a rules file in the format of `game.toml`.
//!
//! Doom's frames are one table that all things share, and its code pointers read the properties of whichever thing runs
//! them. Our states belong to one thing, and our actions have their values written in. So each thing gets its own copy
//! of the frames that it can reach. Only the things and weapons that a patch affects are translated.

mod actions;
mod flags;
mod frame_graph;
mod game;
mod limits;
mod machine;
mod mushroom;
mod numbers;
mod pickups;
mod selection;
mod text;
mod thing_attacks;
mod thing_pointers;
mod thing_properties;
mod thing_source;
mod things;
mod weapon_pointers;
mod weapons;

use std::collections::{BTreeMap, BTreeSet};

use flags::FlagNames;
use limits::MAX_STEPS;
use machine::{Context, Usage};
use selection::Translations;
use text::{Table, Value};

use super::bits::thing::SPECIAL;
use super::tables::{DoomGame, Tables};
use super::warnings::{Entry, Warnings};

/// Returns the rules that turn Doom's rules into the patched game.
pub fn rules(patched: &Tables, game: Option<DoomGame>, warnings: &mut Warnings) -> String {
    let mut text = "version = 1\noptional_art = true\n".to_owned();
    let (baseline, bright_frames) = brighten(patched);
    if !bright_frames.is_empty() {
        text += &format!("bright_frames = {}\n", bright_frames.to_toml());
    }
    if baseline == *patched {
        return text;
    }
    let flag_names = FlagNames::new(patched);
    text += &format!("flags = {}\n", flag_names.custom().to_toml());
    let slowed_frames = frame_graph::endless_loops(patched);
    let context = |tables| Context { tables, flag_names: &flag_names, slowed_frames: &slowed_frames };
    let translations = Translations::of(&context(patched));
    let replaced = translations.to_replace(&Translations::of(&context(&baseline)), patched);
    warn(&translations, &slowed_frames, warnings);

    write_freed_numbers(patched, &mut text);
    let mut player = game::player_start(patched);
    for &entry in &replaced {
        let table = &translations.entries[&entry].table;
        match entry {
            Entry::Thing(number) if number == numbers::PLAYER as u32 => player.extend(table.clone()),
            Entry::Thing(number) => {
                table.write_section(format_args!("things.{}", patched.thing(number).name), &mut text)
            }
            Entry::Weapon(index) => {
                table.write_section(format_args!("weapons.{}", patched.weapons[index].name), &mut text)
            }
            _ => {}
        }
    }
    write_left_out_things(&translations, patched, &mut text);
    write_dropped_things(&translations, &replaced, patched, &mut text);
    pickups::write_pickups_by_sprite(patched, &mut text);
    game::write_ammo(patched, &mut text);
    player.write_section("player", &mut text);
    if let Some(game) = game {
        game::write_cheats(patched, &mut text);
        game::write_bosses(patched, game, &mut text);
    }
    text
}

/// Finds the sprites' letters that the patch makes bright in every frame that shows them. That change needs no new
/// states, and it is the only one in Freedoom's patch. Returns Doom's tables with that change, and `bright_frames`.
fn brighten(patched: &Tables) -> (Tables, Table) {
    let mut baseline = Tables::original().clone();
    let dark = patched.frames.values().filter(|frame| !frame.is_bright);
    let dark = BTreeSet::from_iter(dark.map(|frame| (frame.sprite, frame.subframe)));
    let mut letters = BTreeMap::<&str, BTreeSet<char>>::new();
    for (&number, frame) in &mut baseline.frames {
        let picture = (frame.sprite, frame.subframe);
        let now = patched.frame(number);
        let is_brightened = !frame.is_bright && (now.sprite, now.subframe) == picture && !dark.contains(&picture);
        if let Some(sprite) = Tables::original().sprite(frame.sprite).filter(|_| is_brightened) {
            frame.is_bright = true;
            letters.entry(sprite).or_default().insert(char::from(b'A' + frame.subframe as u8));
        }
    }
    let mut table = Table::default();
    for (sprite, letters) in letters {
        table.set(sprite, String::from_iter(letters));
    }
    (baseline, table)
}

fn warn(translations: &Translations, slowed_frames: &BTreeSet<u32>, warnings: &mut Warnings) {
    for &entry in &translations.too_long {
        let message =
            format!("the things and weapons pass the limit of {MAX_STEPS} frames in all, so this is left out");
        warnings.about(entry, format_args!("{message}; let fewer things share long sequences"));
    }
    let reached = translations.entries.values().flat_map(|translated| &translated.frames);
    for &frame in reached.filter(|frame| slowed_frames.contains(frame)) {
        let message = "is in a loop that takes no time, so it lasts one tick; give one frame of the loop a Duration";
        warnings.about(Entry::Frame(frame), format_args!("frame {frame} {message}"));
    }
}

/// A thing keeps its old number in the rules, so a number that the patch has taken away needs a blank thing.
fn write_freed_numbers(patched: &Tables, text: &mut String) {
    let in_use = BTreeSet::from_iter(patched.things.values().map(|thing| thing.editor_number));
    for number in Tables::original().things.values().map(|thing| thing.editor_number) {
        if !in_use.contains(&number) && number > 0 {
            Table::default().with("number", number).write_section(format_args!("things.unused_{number}"), text);
        }
    }
}

/// Other things may name a thing that was left out, so it needs a table.
fn write_left_out_things(translations: &Translations, patched: &Tables, text: &mut String) {
    for &entry in &translations.too_long {
        if let Entry::Thing(number) = entry
            && !patched.thing(number).has_rules
        {
            Table::default().write_section(format_args!("things.{}", patched.thing(number).name), text);
        }
    }
}

/// Writes the form that each thing has when a monster drops it.
fn write_dropped_things(translations: &Translations, replaced: &BTreeSet<Entry>, patched: &Tables, text: &mut String) {
    let uses = replaced.iter().flat_map(|entry| &translations.entries[entry].uses);
    let dropped = uses.filter(|(_, usage)| *usage == Usage::Drops).map(|&(number, _)| number);
    let dropped_in_doom = Tables::original().things.values().map(|thing| thing.dropped_item);
    for number in BTreeSet::from_iter(dropped.chain(dropped_in_doom.filter(|&number| number != 0))) {
        let thing = patched.thing(number);
        let frames = translations.entries.get(&Entry::Thing(number)).map_or(&[][..], |translated| &translated.frames);
        let sprite = things::pickup_sprite(&thing, frames, patched).filter(|_| thing.bits & SPECIAL != 0);
        let mut table = Table::default().with("like", &thing.name);
        table.extend(sprite.and_then(|sprite| pickups::pickup(sprite, patched, true)).unwrap_or_default());
        table.write_section(format_args!("things.dropped_{}", thing.name), text);
    }
}
