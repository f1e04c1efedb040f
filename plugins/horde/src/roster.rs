//! Chooses a wave's monsters from whatever the game's rules have. A monster's health stands for its strength.

use pilaster_api::gameplay::{Game, Kind};

const MAX_WAVE_MONSTERS: usize = 200;
/// Strength is measured in units of the weakest monster's health, or of this much if that is more.
const LEAST_UNIT: i32 = 20;
/// Each monster costs this many units besides its strength, since even a weak one attacks.
const COST_PER_HEAD: f64 = 2.0;

/// The kinds of thing that belong to the game in play, and that pass a test.
///
/// The built-in game's rules lie under those of a WAD. Only the WAD's kinds have numbers.
pub fn own_kinds<'a>(game: &Game<'a>, is_wanted: impl Fn(&Kind<'a>) -> bool) -> Vec<Kind<'a>> {
    let mut kinds = Vec::from_iter(game.kinds().filter(|kind| kind.has_picture && is_wanted(kind)));
    if kinds.iter().any(|kind| kind.number != 0) {
        kinds.retain(|kind| kind.number != 0);
    }
    kinds
}

/// The kinds of one wave's monsters. Later waves are larger, and allow stronger monsters. `size` scales the wave.
pub fn choose_wave(game: &mut Game<'_>, wave_number: u32, size: f64) -> Vec<String> {
    let mut kinds = own_kinds(game, is_fighter);
    let Some(weakest) = kinds.iter().map(|kind| kind.health).min() else { return Vec::new() };
    let strength = |kind: &Kind<'_>| f64::from(kind.health) / f64::from(weakest.max(LEAST_UNIT));
    let wave = f64::from(wave_number);
    let mut budget = size * (10.0 + 10.0 * wave + 2.0 * wave * wave);
    kinds.retain(|kind| strength(kind) <= 2.0 + wave * wave);

    let mut chosen = Vec::new();
    while let Some(kind) = game.choose(&kinds) {
        chosen.push(kind.name().to_owned());
        budget -= strength(kind) + COST_PER_HEAD;
        kinds.retain(|kind| strength(kind) <= budget);
        if chosen.len() == MAX_WAVE_MONSTERS {
            break;
        }
    }
    chosen
}

/// A boss's death could end the map, a dropped key could cut it short, and a monster that spawns others could keep a
/// wave from ending.
fn is_fighter(kind: &Kind<'_>) -> bool {
    let attacks = kind.has_melee || kind.has_missile;
    kind.is_monster && kind.counts_as_kill && attacks && !kind.is_boss && !kind.drops_key && !kind.spawns_monsters
}
