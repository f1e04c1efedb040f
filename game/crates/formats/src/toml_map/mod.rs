//! The native map: sectors as lists of points, walls, and things.

mod builder;
mod file;
mod links;
mod plan;

use std::collections::BTreeMap;

use builder::Builder;
use file::{MapFile, SectorEntry, ThingEntry};
use links::Links;
use toml::Spanned;
use world::{Grid, Kind, Map, Thing, Tier};

use crate::name::composed;
use crate::{Result, Text, fold, offer};

const SKY: &str = "sky";

pub fn read_map(name: &str, text: Text<'_>) -> Result<Map> {
    let file: MapFile = text.parse()?;
    for shared in file.defaults.iter().chain(file.styles.values()) {
        if let Some(key) = shared.get_ref().particular_key() {
            return Err(text
                .error(shared.span(), format!("[defaults] and styles cannot have {key}; move that to a [[sector]]")));
        }
    }
    if file.sector.is_empty() {
        return Err(text.error(0..0, "this map has no rooms; add a [[sector]] with its points"));
    }
    let tags = (file.sector.iter().flat_map(|sector| &sector.get_ref().tag))
        .chain(file.thing.iter().flat_map(|thing| &thing.get_ref().tag));
    let mut builder = Builder::new(text, Links::new(text, tags));
    let styles = BTreeMap::from_iter(file.styles.iter().map(|(name, style)| (fold(name), style.get_ref())));
    for sector in &file.sector {
        let style = sector.get_ref().style.as_ref().map(|name| {
            let unknown = || text.error(name.span(), offer("style", name.get_ref(), styles.keys().map(String::as_str)));
            styles.get(&fold(name.get_ref())).copied().ok_or_else(unknown)
        });
        let layers: [Option<&SectorEntry>; 3] =
            [Some(sector.get_ref()), style.transpose()?, file.defaults.as_ref().map(Spanned::get_ref)];
        builder.add_sector(sector, &Vec::from_iter(layers.into_iter().flatten()))?;
    }
    file.wall.iter().try_for_each(|wall| builder.add_wall(wall))?;
    let lines = builder.lines()?;
    let start =
        file.start.as_ref().ok_or_else(|| text.error(0..0, "this map has no start; add [start] with at = [x, y]"))?;
    let map = Map {
        name: name.to_owned(),
        things: file.thing.iter().map(|entry| thing(entry, text, &mut builder.links)).collect::<Result<_>>()?,
        sectors: builder.sectors,
        lines,
        start: start.get_ref().at.facing(start.get_ref().angle),
        textures: builder.names.into_list(),
        sky: file.sky.clone().unwrap_or_else(|| SKY.to_owned()),
        triggers: builder.links.triggers,
        switches: Vec::new(),
        title: file.title.as_deref().map_or_else(|| name.to_owned(), composed),
        music: file.music.clone(),
        next: file.next.clone(),
    };
    let grid = Grid::new(&map.lines);
    let placed = file.thing.iter().map(|thing| ("thing", thing.get_ref().at.point(), thing.span()));
    for (what, at, span) in placed.chain([("start", map.start.at, start.span())]) {
        if map.sector_at(&grid, at).is_none() {
            return Err(text.error(span, format!("the {what} at {at} is outside every sector; move it inside one")));
        }
    }
    Ok(map)
}

fn thing(spanned: &Spanned<ThingEntry>, text: Text<'_>, links: &mut Links<'_>) -> Result<Thing> {
    let entry = spanned.get_ref();
    if entry.waits && entry.tag.is_none() {
        return Err(text.error(spanned.span(), "this thing waits, but nothing can summon it; give it a `tag`"));
    }
    Ok(Thing {
        kind: Kind::Name(fold(&entry.kind)),
        pose: entry.at.facing(entry.angle),
        tiers: [Tier::Easy, Tier::Normal, Tier::Hard]
            .map(|tier| entry.skills.as_ref().is_none_or(|tiers| tiers.contains(&tier))),
        ambush: entry.ambush,
        waits: entry.waits,
        tag: links.tag(entry.tag.as_ref()),
        trigger: links.shared_trigger(&entry.action, &entry.target)?,
    })
}
