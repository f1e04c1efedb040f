//! A WAD's map as a TOML map that draws the same picture.

use std::collections::{BTreeMap, BTreeSet};

use formats::Library;
use toml::Value;
use world::rules::{Goal, Response};
use world::{
    Edge, FaceId, Grid, Kind, Line, Map, Middle, Pose, Rules, SectorId, Side, Surface, Tag, Target, TextureId, Thing,
    Trigger, TriggerId,
};

use super::left_out::LeftOut;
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
    /// The sectors that an action moves, and those of them that rise by their shortest lower texture.
    moved: BTreeSet<SectorId>,
    raised_by_texture: BTreeSet<SectorId>,
    left_out: LeftOut,
}

pub struct Import {
    /// The TOML map. A comment at its top repeats `left_out`.
    pub text: String,
    /// A phrase for each kind of thing that a TOML map cannot hold, with how many there were.
    pub left_out: Vec<String>,
}

/// Imports the named map as it is played, so with what the rules say of it, such as its bosses' triggers.
pub fn import(library: &Library, name: Option<&str>) -> formats::Result<Import> {
    let mut reading = library.read_map(name)?;
    let rules = library.read_rules()?;
    library.wire(&mut reading, &rules);
    let map = &reading.map;
    let source = Source::parse("version = 1\n").expect("that is a map's text");
    let mut plan = source.plan.clone();
    let mut importer = Importer::new(map, &rules, LeftOut::of(&reading, &rules));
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
    let left_out = importer.left_out.into_list();
    let comment = String::from_iter(left_out.iter().map(|phrase| format!("# Left out of the WAD's map: {phrase}\n")));
    Ok(Import { text: comment + &source.render(&plan), left_out })
}

/// The sectors that the map's actions move, of those actions whose goal is wanted.
fn sectors_moved(map: &Map, rules: &Rules, is_wanted: fn(Goal) -> bool) -> BTreeSet<SectorId> {
    let mut sectors = BTreeSet::new();
    let mut tags = BTreeSet::new();
    for trigger in &map.triggers {
        let response = rules.action_kinds.get(&trigger.action).map(|&action| rules[action].response);
        if matches!(response, Some(Response::Move(movement)) if is_wanted(movement.goal)) {
            match trigger.target {
                Target::Sector(sector) => sectors.insert(sector),
                Target::Tagged(tag) => tags.insert(tag),
                Target::Nothing | Target::Untagged => false,
            };
        }
    }
    let tagged = (0..).zip(&map.sectors).filter(|(_, sector)| sector.tag.is_some_and(|tag| tags.contains(&tag)));
    sectors.extend(tagged.map(|(index, _)| SectorId(index)));
    sectors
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
    fn new(map: &'a Map, rules: &'a Rules, left_out: LeftOut) -> Self {
        let tags = map.sectors.iter().map(|sector| sector.tag).chain(map.things.iter().map(|thing| thing.tag));
        let is_named = |trigger: &&Trigger| {
            matches!(trigger.action, Kind::Name(_)) || rules.action_kinds.contains_key(&trigger.action)
        };
        let aim = |trigger: &Trigger| if let Target::Sector(sector) = trigger.target { Some(sector) } else { None };
        let aimed_at = map.triggers.iter().filter(is_named).filter_map(aim).collect();
        let moved = sectors_moved(map, rules, |_| true);
        let raised_by_texture = sectors_moved(map, rules, |goal| goal == Goal::ShortestTexture);
        Self { map, rules, tags: tags.flatten().collect(), aimed_at, moved, raised_by_texture, left_out }
    }

    /// The rules' name for a thing, an action or an effect. `plural` says which, if there is none.
    fn name<Id: PartialEq>(&mut self, plural: &str, kind: &Kind, known: &BTreeMap<Kind, Id>) -> Option<Value> {
        let mut same = known.iter().filter(|(_, id)| known.get(kind) == Some(id)).map(|(other, _)| other).chain([kind]);
        let name = same.find_map(|kind| if let Kind::Name(name) = kind { Some(name.clone().into()) } else { None });
        if let (None, Kind::Number(number) | Kind::Foreign(number)) = (&name, kind) {
            self.left_out.add(&format!("{plural} of unknown type {number}"));
        }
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
        let action = self.name("actions", &trigger.action, &rules.action_kinds);
        let target = match trigger.target {
            Target::Sector(sector) if action.is_some() => self.sector_tag(sector.0 as usize),
            Target::Tagged(own) if action.is_some() && self.tags.contains(&own) => tag(Some(own)),
            _ => None,
        };
        let response = rules.action_kinds.get(&trigger.action).map(|&action| rules[action].response);
        let needs_target =
            response.is_some_and(|response| !matches!(response, Response::Exit(_) | Response::Scroll(_)));
        match trigger.target {
            Target::Untagged if needs_target => self.left_out.add("targets of actions with tag 0"),
            Target::Tagged(_) if needs_target && target.is_none() => self.left_out.add("tags that no sector has"),
            _ => {}
        }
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
            let effect = sector.effect.as_ref().and_then(|kind| self.name("sector effects", kind, &rules.effect_kinds));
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
            if outlines.is_empty() {
                self.left_out.add("sectors with no outline");
            } else if outlines.len() > 1 && self.moved.contains(&SectorId(index as u32)) {
                self.left_out.add("joins between the pieces of a moving sector");
            }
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
        // A floor that rises by a texture depends on lower textures that are never seen.
        let has_lower = has_step
            || line.back.as_ref().is_some_and(|back| {
                [&line.front, back].iter().any(|side| self.raised_by_texture.contains(&side.sector))
            });
        let is_bare = far.is_some() && !(has_lintel || has_lower || side.middle.is_some() || line.blocking);
        if is_bare && trigger.is_empty() && !is_two_way {
            return None;
        }
        let part = if side.middle.is_some() { 1 } else { 2 * usize::from(has_step) };
        let is_once = far.is_some() && line.middle == Middle::Once;
        let mut keys = keys([
            ("one_side", flag(far.is_some() && (face.is_back() || !is_two_way))),
            ("texture", side.middle.map(|id| self.texture(Some(id)))),
            ("upper", (has_lintel || side.upper.is_some()).then(|| self.texture(side.upper))),
            ("lower", (has_lower || side.lower.is_some()).then(|| self.texture(side.lower))),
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

    /// A thing's trigger, unless it has nothing to work on, or the thing's own rule will give it back.
    fn written_trigger(&self, thing: &Thing) -> Option<TriggerId> {
        let rule = self.rules.thing_kinds.get(&thing.kind).map(|&kind| &self.rules[kind]);
        let own = rule.and_then(|rule| rule.sequel.as_ref()).filter(|own| own.tag.is_none());
        thing.trigger.filter(|trigger| match &self.map.triggers[trigger.0 as usize] {
            Trigger { target: Target::Tagged(tag), .. } => self.tags.contains(tag),
            Trigger { action, .. } => own.is_none_or(|own| own.action != *action),
        })
    }

    fn things(&mut self, plan: &mut Plan) {
        let (map, rules, grid) = (self.map, self.rules, Grid::new(&self.map.lines));
        for thing in &map.things {
            if map.sector_at(&grid, thing.pose.at).is_none() {
                self.left_out.add("things outside the map");
                continue;
            }
            let Some(kind) = self.name("things", &thing.kind, &rules.thing_kinds) else { continue };
            let skills = SKILLS.into_iter().zip(thing.tiers).filter(|&(_, is_there)| is_there);
            let skills = Value::Array(skills.map(|(name, _)| name.into()).collect());
            let mut keys = keys([
                ("kind", Some(kind)),
                ("skills", (thing.tiers != [true; 3]).then_some(skills)),
                ("ambush", flag(thing.ambush)),
                ("waits", flag(thing.waits)),
                ("tag", tag(thing.tag)),
            ]);
            keys.extend(self.trigger(self.written_trigger(thing)));
            plan.add(placed(Role::Thing, thing.pose, keys));
        }
    }
}
