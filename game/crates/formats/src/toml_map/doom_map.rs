//! Reads a Doom map: a TOML map that has `doom_map`. It becomes the same records as a WAD's map, so it plays the same.

use toml::Spanned;
use world::{SectorId, TypeRef};

use super::builder::MapBuilder;
use super::file::{GameMode, MapFile, StartEntry, tiers_of};
use super::linedefs::{LinedefBuilder, SectorNames};
use super::things::thing;
use crate::name::compose_accents;
use crate::wad::{PLAYER_START, RawMap, RawThing, WadArchive};
use crate::{Origin, Origins, Result, fold_name};

/// Makes the map's records. `builder` must hold the map's sectors already.
pub fn records<'a>(
    name: &str,
    doom_map: &Spanned<String>,
    file: &'a MapFile,
    mut builder: MapBuilder<'a>,
) -> Result<(RawMap, Origins)> {
    let marker = doom_map.get_ref().trim().to_ascii_uppercase();
    if !WadArchive::can_be_marker(&marker) {
        let message = "this is not the name of a map in a WAD; use up to 8 letters and digits, as in \"MAP01\"";
        return Err(builder.text.error(doom_map.span(), message));
    }
    let mut raw_map = RawMap::new(&marker);
    raw_map.doom_map = Some(marker);
    raw_map.imported_with = file.imported_with.as_ref().map(|names| names.get_ref().clone()).unwrap_or_default();
    let map = &mut raw_map.map;
    map.name = name.to_owned();
    if let Some(title) = &file.title {
        map.title = compose_accents(title);
    }
    if let Some(sky) = &file.sky {
        map.sky.clone_from(sky);
    }
    map.music.clone_from(&file.music);
    map.next.clone_from(&file.next);

    LinedefBuilder::new(&mut builder, &file.wall, &mut raw_map).add_all(&sector_names(file))?;
    for spanned in &file.thing {
        let entry = spanned.get_ref();
        let plain = RawThing::of(thing(spanned, &mut builder.trigger_table), Origin::of("thing", spanned));
        let placed = RawThing { degrees: entry.angle.0, extra_flags: entry.extra_flags.unwrap_or(0), ..plain };
        raw_map.things.push(in_modes(placed, entry.modes.as_deref()));
    }
    if let Some(start) = &file.start {
        let index = start.get_ref().after.unwrap_or(usize::MAX).min(raw_map.things.len());
        raw_map.things.insert(index, start_thing(start));
        raw_map.start = Some(index);
    }

    let MapBuilder { trigger_table, names, sectors, wide_lights, mut origins, mut findings, .. } = builder;
    findings.extend(trigger_table.findings);
    raw_map.sectors = sectors.into_iter().zip(std::mem::take(&mut origins.sectors)).collect();
    raw_map.wide_lights = wide_lights;
    raw_map.triggers = trigger_table.triggers;
    raw_map.names = names;
    raw_map.findings = findings;
    Ok((raw_map, origins))
}

/// If several sectors have one name, as they do after one has been copied, the first keeps it.
fn sector_names(file: &MapFile) -> SectorNames {
    let mut names = SectorNames::new();
    for (id, sector) in (0..).map(SectorId).zip(&file.sector) {
        if let Some(name) = &sector.get_ref().name {
            names.entry(fold_name(name)).or_insert(id);
        }
    }
    names
}

fn start_thing(spanned: &Spanned<StartEntry>) -> RawThing {
    let entry = spanned.get_ref();
    let pose = entry.at.facing(entry.angle);
    let tiers = tiers_of(entry.skills.as_deref());
    let mut start =
        RawThing::new(TypeRef::Number(PLAYER_START), pose, tiers, entry.ambush, Origin::of("start", spanned));
    start.thing.is_friendly = entry.friendly;
    start.degrees = entry.angle.0;
    start.extra_flags = entry.extra_flags.unwrap_or(0);
    in_modes(start, entry.modes.as_deref())
}

fn in_modes(placed: RawThing, modes: Option<&[GameMode]>) -> RawThing {
    let has = |mode: GameMode| modes.is_none_or(|modes| modes.contains(&mode));
    RawThing {
        is_in_single_player: has(GameMode::Single),
        is_in_coop: has(GameMode::Coop),
        is_in_deathmatch: has(GameMode::Deathmatch),
        ..placed
    }
}
