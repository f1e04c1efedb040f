//! Turns a map that was made for Pilaster's own rules into a WAD's records.

use std::collections::HashMap;

use world::{LineId, Map, Sector, Tag, TextureUse, Thing, Trigger, TriggerTarget, TypeRef};

use crate::Origin;
use crate::wad::{Linedef, PLAYER_START, RawMap, RawThing};

/// The actions stay on the sides and things that have them. The tags count from 1, because a WAD's tag 0 is no tag.
pub fn records_of(map: &Map) -> RawMap {
    let from_one = |tag: Option<Tag>| tag.map(|Tag(number)| Tag(number + 1));
    let mut records = RawMap::new(&map.name);
    records.is_compiled_from_toml = true;
    records.map.title.clone_from(&map.title);
    records.map.sky.clone_from(&map.sky);
    records.map.music.clone_from(&map.music);
    records.map.next.clone_from(&map.next);
    let textures =
        Vec::from_iter(map.textures.iter().map(|own| records.names.id(&own.name, own.used_as, Origin::Whole)));

    for sector in &map.sectors {
        let mut sector = Sector { tag: from_one(sector.tag), ..sector.clone() };
        for surface in [&mut sector.floor_surface, &mut sector.ceiling_surface] {
            if let world::Surface::Texture(id) = surface {
                *id = textures[id.0 as usize];
            }
        }
        records.sectors.push((sector, Origin::Whole));
    }
    let mut vertex_numbers = HashMap::new();
    for (id, line) in (0..).map(LineId).zip(&map.lines) {
        let mut sides = [Some(line.front.clone()), line.back.clone()];
        for side in sides.iter_mut().flatten() {
            for texture in [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().flatten() {
                *texture = textures[texture.0 as usize];
            }
        }
        if let Some((front, names)) = sides[0].as_mut().zip(map.appearance.unseen_names.get(&id)) {
            [front.upper, front.lower] = names.each_ref().map(|name| records.texture(name.as_ref()?, TextureUse::Wall));
        }
        let linedef = Linedef {
            blocking: line.blocking,
            pegging: line.pegging,
            middle: line.middle,
            opaque: line.opaque,
            scroll: line.scroll,
            marks: line.flags,
            tag: from_one(line.tag),
            ..records.new_linedef(line.edge, sides, Origin::Whole, &mut vertex_numbers)
        };
        records.lines.push(linedef);
    }
    for trigger in &map.triggers {
        let target = match trigger.target {
            TriggerTarget::Tagged(Tag(number)) => TriggerTarget::Tagged(Tag(number + 1)),
            other => other,
        };
        records.triggers.push((Trigger { action: trigger.action.clone(), target }, Origin::Whole));
    }
    for thing in &map.things {
        records.things.push(RawThing::of(Thing { tag: from_one(thing.tag), ..thing.clone() }, Origin::Whole));
    }
    records.start = Some(records.things.len());
    records.things.push(RawThing::of(Thing::plain(TypeRef::Number(PLAYER_START), map.start), Origin::Whole));
    records
}
