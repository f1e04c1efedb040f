//! A WAD's map as a TOML map that draws the same picture.

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;
use world::{
    Edge, FaceId, Grid, Kind, Line, Map, Middle, Pose, Rules, SectorId, Side, Surface, Tag, Target, TextureId, Trigger,
    TriggerId,
};

use super::loops::outlines_and_holes;
use super::plan::{Item, ItemId, Keys, Plan, Role, SKILLS, number};
use super::source::Source;

struct Importer<'a> {
    map: &'a Map,
    rules: &'a Rules,
    /// Those that a sector or a thing has.
    tags: BTreeSet<Tag>,
    /// The sectors that an action works on without a tag.
    aimed_at: BTreeSet<SectorId>,
    /// How many things, actions and effects have no name in the rules, or are outside the map.
    lost: usize,
}

/// Its text, and how many things, actions and effects had to be left out.
pub fn import(map: &Map, rules: &Rules) -> (String, usize) {
    let source = Source::parse("version = 1\n").expect("that is a map's text");
    let (mut importer, mut plan) = (Importer::new(map, rules), source.plan.clone());
    let head = [
        ("title", Some(&map.title)),
        ("sky", Some(&map.sky)),
        ("music", map.music.as_ref()),
        ("next", map.next.as_ref()),
    ];
    head.into_iter().for_each(|(key, text)| plan.set(ItemId::HEAD, key, text.cloned().map(Value::from)));
    plan.add(placed(Role::Start, map.start, Keys::new()));
    importer.sectors(&mut plan);
    for (face, side) in map.faces() {
        if let Some(wall) = importer.wall(face, side) {
            plan.add(wall);
        }
    }
    importer.things(&mut plan);
    (source.render(&plan), importer.lost)
}

fn keys<const COUNT: usize>(entries: [(&str, Option<Value>); COUNT]) -> Keys {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn placed(role: Role, Pose { at, angle }: Pose, mut keys: Keys) -> Item {
    keys.insert("angle".into(), number((angle.turns() * 36_000.0).round() / 100.0));
    Item { role, paths: vec![vec![at]], keys }
}

fn tag(tag: Option<Tag>) -> Option<Value> {
    tag.map(|Tag(number)| format!("tag-{number}").into())
}

fn pair(pair: [f64; 2]) -> Option<Value> {
    (pair != [0.0; 2]).then(|| Value::Array(pair.map(|along| number(along % 32768.0)).into()))
}

fn flag(is_set: bool) -> Option<Value> {
    is_set.then_some(true.into())
}

impl<'a> Importer<'a> {
    fn new(map: &'a Map, rules: &'a Rules) -> Self {
        let tags = map.sectors.iter().map(|sector| sector.tag).chain(map.things.iter().map(|thing| thing.tag));
        let is_named = |trigger: &&Trigger| {
            matches!(trigger.action, Kind::Name(_)) || rules.action_kinds.contains_key(&trigger.action)
        };
        let aim = |trigger: &Trigger| if let Target::Sector(sector) = trigger.target { Some(sector) } else { None };
        let aimed_at = map.triggers.iter().filter(is_named).filter_map(aim).collect();
        Self { map, rules, tags: tags.flatten().collect(), aimed_at, lost: 0 }
    }

    fn name<Id: PartialEq>(&mut self, kind: &Kind, known: &BTreeMap<Kind, Id>) -> Option<Value> {
        let mut same = known.iter().filter(|(_, id)| known.get(kind) == Some(id)).map(|(other, _)| other).chain([kind]);
        let name = same.find_map(|kind| if let Kind::Name(name) = kind { Some(name.clone().into()) } else { None });
        self.lost += usize::from(name.is_none());
        name
    }

    /// An empty name is no texture.
    fn texture(&self, texture: Option<TextureId>) -> Value {
        texture.map_or_else(String::new, |id| self.map.textures[id.0 as usize].name.to_lowercase()).into()
    }

    /// A sector that is worked on without a tag gets one of its own.
    fn sector_tag(&self, sector: usize) -> Option<Value> {
        let is_aimed_at = self.aimed_at.contains(&SectorId(sector as u32));
        tag(self.map.sectors[sector].tag).or_else(|| is_aimed_at.then(|| format!("sector-{sector}").into()))
    }

    fn trigger(&mut self, trigger: Option<TriggerId>) -> Keys {
        let (map, rules) = (self.map, self.rules);
        let Some(trigger) = trigger.map(|id| &map.triggers[id.0 as usize]) else { return Keys::new() };
        let action = self.name(&trigger.action, &rules.action_kinds);
        let target = match trigger.target {
            Target::Sector(sector) if action.is_some() => self.sector_tag(sector.0 as usize),
            Target::Tagged(own) if action.is_some() && self.tags.contains(&own) => tag(Some(own)),
            _ => None,
        };
        keys([("action", action), ("target", target)])
    }

    fn sectors(&mut self, plan: &mut Plan) {
        let (map, rules) = (self.map, self.rules);
        let mut faces: Vec<(Vec<Edge>, Option<TextureId>)> = vec![(Vec::new(), None); map.sectors.len()];
        for (face, side) in map.faces().filter(|(face, _)| !map[face.line()].is_within_a_sector()) {
            let (edges, wall) = &mut faces[side.sector.0 as usize];
            edges.push(map.edge(face));
            *wall = wall.or(side.middle.filter(|_| map[face.line()].back.is_none())).or(side.lower).or(side.upper);
        }
        let any_wall = faces.iter().find_map(|(_, wall)| *wall);
        for (index, (sector, (edges, wall))) in map.sectors.iter().zip(faces).enumerate() {
            let effect = sector.effect.as_ref().and_then(|kind| self.name(kind, &rules.effect_kinds));
            let surface = |surface: Surface| {
                if let Surface::Texture(id) = surface { self.texture(Some(id)) } else { "sky".into() }
            };
            let keys = keys([
                ("floor", Some(number(sector.floor.min(sector.ceiling)))),
                ("ceiling", Some(number(sector.ceiling))),
                ("light", Some(sector.light.into())),
                ("floor_texture", Some(surface(sector.floor_surface))),
                ("ceiling_texture", Some(surface(sector.ceiling_surface))),
                ("wall_texture", Some(self.texture(wall.or(any_wall)))),
                ("flow", pair(sector.flow)),
                ("tag", self.sector_tag(index)),
                ("secret", flag(sector.is_secret)),
                ("moves_to", sector.moves_to.map(number)),
                ("effect", effect),
            ]);

            // The smallest ring decides, so it does not matter which outline has the holes.
            let [outlines, mut holes] = outlines_and_holes(&edges);
            for outline in outlines {
                plan.add(Item {
                    role: Role::Sector,
                    paths: [vec![outline], std::mem::take(&mut holes)].concat(),
                    keys: keys.clone(),
                });
            }
        }
    }

    /// Whether one action is set off from both its sides.
    fn is_two_way(&self, line: &Line) -> bool {
        let shared = line.back.as_ref().and_then(|back| back.trigger).filter(|&id| line.front.trigger == Some(id));
        let Some(kind) = shared.map(|id| &self.map.triggers[id.0 as usize].action) else { return false };
        match self.rules.action_kinds.get(kind).map(|&id| &self.rules[id]) {
            Some(action) => !action.is_front_only && !action.works_behind,
            None => matches!(kind, Kind::Name(_)),
        }
    }

    /// `None` for a face that shows nothing and does nothing. Two walls would have two triggers, each used up by
    /// itself. So on a two-way line the front's wall is on both sides, and the back's follows to give that side its looks.
    fn wall(&mut self, face: FaceId, side: &Side) -> Option<Item> {
        let (map, line) = (self.map, &self.map[face.line()]);
        let (near, far) = (&map[side.sector], map.sides(face)?.1.map(|behind| &map[behind.sector]));
        let (has_lintel, has_step) =
            (far.is_some_and(|far| far.ceiling < near.ceiling), far.is_some_and(|far| far.floor > near.floor));
        let trigger = self.trigger(side.trigger.filter(|_| !face.is_back() || side.trigger != line.front.trigger));
        let is_two_way = self.is_two_way(line);
        let is_bare = far.is_some() && !(has_lintel || has_step || side.middle.is_some() || line.blocking);
        if is_bare && trigger.is_empty() && !is_two_way {
            return None;
        }
        let part = if side.middle.is_some() { 1 } else { 2 * usize::from(has_step) };
        let is_once = far.is_some() && line.middle == Middle::Once;
        let mut keys = keys([
            ("one_side", flag(far.is_some() && (face.is_back() || !is_two_way))),
            ("texture", side.middle.map(|id| self.texture(Some(id)))),
            ("upper", (has_lintel || side.upper.is_some()).then(|| self.texture(side.upper))),
            ("lower", (has_step || side.lower.is_some()).then(|| self.texture(side.lower))),
            ("offset", pair([0, 1].map(|axis| side.offset[axis] + f64::from(side.nudges[part][axis])))),
            ("scroll", pair(line.scroll)),
            ("tiled", is_once.then_some(false.into())),
            ("blocking", far.map(|_| line.blocking.into())),
            ("see_through", flag(far.is_some() && line.blocking && !is_once && !line.opaque)),
            ("upper_unpegged", line.pegging.and_then(|pegging| flag(pegging.upper_unpegged))),
            ("lower_unpegged", line.pegging.map(|pegging| pegging.lower_unpegged.into())),
        ]);
        keys.extend(trigger);
        Some(Item { role: Role::Wall, paths: vec![vec![map.edge(face).start, map.edge(face).end]], keys })
    }

    fn things(&mut self, plan: &mut Plan) {
        let (map, rules, grid) = (self.map, self.rules, Grid::new(&self.map.lines));
        for thing in &map.things {
            let is_inside = map.sector_at(&grid, thing.pose.at).is_some();
            self.lost += usize::from(!is_inside);
            let Some(kind) = is_inside.then(|| self.name(&thing.kind, &rules.thing_kinds)).flatten() else { continue };
            let skills = SKILLS.into_iter().zip(thing.tiers).filter(|&(_, is_there)| is_there);
            let skills = Value::Array(skills.map(|(name, _)| name.into()).collect());
            let mut keys = keys([
                ("kind", Some(kind)),
                ("skills", (thing.tiers != [true; 3]).then_some(skills)),
                ("ambush", flag(thing.ambush)),
                ("waits", flag(thing.waits)),
                ("tag", tag(thing.tag)),
            ]);
            keys.extend(self.trigger(thing.trigger));
            plan.add(placed(Role::Thing, thing.pose, keys));
        }
    }
}
