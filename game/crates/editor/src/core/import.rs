//! Converts a WAD's map to a TOML map that looks the same.

use std::collections::{BTreeMap, BTreeSet};

use formats::{File, Library};
use toml::Value;
use world::rules::{ActionBehaviour, HeightGoal};
use world::{
    Edge, FaceId, Grid, Line, LineFlags, Map, MiddleFill, Pose, Rules, SectorId, Side, Surface, Tag, TextureId, Thing,
    Trigger, TriggerId, TriggerTarget, TypeRef,
};

use super::control_lines::{self, works_on_lines};
use super::left_out::LeftOut;
use super::loops::outlines_and_holes;
use super::model::{EntryId, EntryRole, MapEntry, MapModel, Properties, SKILLS, number_value};
use super::toml_source::TomlSource;

struct Importer<'a> {
    map: &'a Map,
    rules: &'a Rules,
    /// The tags that at least one sector or thing has.
    tags: BTreeSet<Tag>,
    /// The tags by which an action finds lines.
    line_tags: BTreeSet<Tag>,
    /// The sectors that an action targets directly, without a tag.
    direct_targets: BTreeSet<SectorId>,
    /// The sectors that an action moves.
    moved: BTreeSet<SectorId>,
    /// The sectors that an action raises by the height of their shortest lower texture.
    raised_by_texture: BTreeSet<SectorId>,
    left_out: LeftOut,
}

pub struct Import {
    /// The TOML map. A comment at its top repeats `left_out`.
    pub text: String,
    /// A phrase for each kind of feature that a TOML map cannot hold, with its count.
    pub left_out: Vec<String>,
}

/// Imports the named map as it is played. This includes what the game's rules add to the map, such as its bosses'
/// triggers.
pub fn import(library: &Library, name: Option<&str>) -> formats::Result<Import> {
    let mut reading = library.read_map(name)?;
    let rules = library.read_rules_for(&reading.map)?;
    library.apply_rules(&mut reading, &rules);
    let map = &reading.map;
    let source = TomlSource::parse("version = 1\n").expect("that is a map's text");
    let mut model = source.model.clone();
    let mut importer = Importer::new(map, &rules, LeftOut::of(&reading, &rules));
    let head = [
        ("title", Some(&map.title)),
        ("sky", Some(&map.sky)),
        ("music", map.music.as_ref()),
        ("next", map.next.as_ref()),
    ];
    for (key, text) in head {
        model.set(EntryId::HEADER, key, text.cloned().map(Value::from));
    }
    model.add(entry_at(EntryRole::Start, map.start, Properties::new()));
    importer.sectors(&mut model);
    for (face, side) in map.faces() {
        if let Some(wall) = importer.wall(face, side) {
            model.add(wall);
        }
    }
    importer.things(&mut model);
    let text = source.render(&model);
    let changed = control_lines::count_changed(map, &rules, || read_back(&text));
    importer.left_out.add_many("lengths or directions of control lines", changed);
    let left_out = importer.left_out.into_list();
    let comment = String::from_iter(left_out.iter().map(|phrase| format!("# Left out of the WAD's map: {phrase}\n")));
    Ok(Import { text: comment + &text, left_out })
}

/// The map that the game makes of an imported map's text.
fn read_back(text: &str) -> Option<Map> {
    let mut library = Library::default();
    library.add_map("imported", File::new("imported.toml", text.into()));
    library.read_map(None).ok().map(|reading| reading.map)
}

/// The sectors moved by those of the map's actions whose goal `is_wanted` accepts.
fn sectors_moved(map: &Map, rules: &Rules, is_wanted: fn(HeightGoal) -> bool) -> BTreeSet<SectorId> {
    let mut sectors = BTreeSet::new();
    let mut tags = BTreeSet::new();
    for trigger in &map.triggers {
        let response = rules.action_kinds.get(&trigger.action).map(|&action| rules[action].behaviour);
        if matches!(response, Some(ActionBehaviour::Move(movement)) if is_wanted(movement.goal)) {
            match trigger.target {
                TriggerTarget::Sector(sector) => sectors.insert(sector),
                TriggerTarget::Tagged(tag) => tags.insert(tag),
                TriggerTarget::Nothing | TriggerTarget::Untagged => false,
            };
        }
    }
    let tagged = (0..).zip(&map.sectors).filter(|(_, sector)| sector.tag.is_some_and(|tag| tags.contains(&tag)));
    sectors.extend(tagged.map(|(index, _)| SectorId(index)));
    sectors
}

fn properties_from<const COUNT: usize>(entries: [(&str, Option<Value>); COUNT]) -> Properties {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn entry_at(role: EntryRole, Pose { at, angle }: Pose, mut properties: Properties) -> MapEntry {
    properties.insert("angle".into(), number_value((angle.turns() * 36_000.0).round() / 100.0));
    MapEntry { role, paths: vec![vec![at]], properties }
}

fn tag(tag: Option<Tag>) -> Option<Value> {
    tag.map(|Tag(number)| format!("tag-{number}").into())
}

fn pair(pair: [f64; 2]) -> Option<Value> {
    (pair != [0.0; 2]).then(|| Value::Array(pair.map(|along| number_value(along % 32768.0)).into()))
}

fn flag(is_set: bool) -> Option<Value> {
    is_set.then_some(true.into())
}

fn line_flags(flags: LineFlags) -> Properties {
    properties_from([
        ("blocks_monsters", flag(flags.blocks_monsters)),
        ("blocks_land_monsters", flag(flags.blocks_land_monsters)),
        ("blocks_players", flag(flags.blocks_players)),
        ("blocks_sound", flag(flags.blocks_sound)),
        ("passes_use", flag(flags.passes_use)),
        ("secret", flag(flags.is_secret)),
        ("automap", flags.shows_on_automap.map(|shows| if shows { "always" } else { "never" }.into())),
    ])
}

impl<'a> Importer<'a> {
    fn new(map: &'a Map, rules: &'a Rules, left_out: LeftOut) -> Self {
        let tags = map.sectors.iter().map(|sector| sector.tag).chain(map.things.iter().map(|thing| thing.tag));
        let is_named = |trigger: &&Trigger| {
            matches!(trigger.action, TypeRef::Name(_)) || rules.action_kinds.contains_key(&trigger.action)
        };
        let aim =
            |trigger: &Trigger| if let TriggerTarget::Sector(sector) = trigger.target { Some(sector) } else { None };
        let direct_targets = map.triggers.iter().filter(is_named).filter_map(aim).collect();
        let moved = sectors_moved(map, rules, |_| true);
        let raised_by_texture = sectors_moved(map, rules, |goal| goal == HeightGoal::ShortestTexture);
        let mut line_tags = BTreeSet::new();
        for trigger in &map.triggers {
            if let TriggerTarget::Tagged(tag) = trigger.target
                && rules.action_kinds.get(&trigger.action).is_some_and(|&id| works_on_lines(rules[id].behaviour))
            {
                line_tags.insert(tag);
            }
        }
        Self {
            map,
            rules,
            tags: tags.flatten().collect(),
            line_tags,
            direct_targets,
            moved,
            raised_by_texture,
            left_out,
        }
    }

    /// The name that the rules give to a thing, action or effect. A type with no name is counted as left out, and
    /// `plural` describes it there, such as "things".
    fn name<Id: PartialEq>(&mut self, plural: &str, kind: &TypeRef, known: &BTreeMap<TypeRef, Id>) -> Option<Value> {
        let mut same = known.iter().filter(|(_, id)| known.get(kind) == Some(id)).map(|(other, _)| other).chain([kind]);
        let name = same.find_map(|kind| if let TypeRef::Name(name) = kind { Some(name.clone().into()) } else { None });
        if let (None, TypeRef::Number(number) | TypeRef::Foreign(number)) = (&name, kind) {
            self.left_out.add(&format!("{plural} of unknown type {number}"));
        }
        name
    }

    /// A texture's name. An empty name means no texture.
    fn texture(&self, texture: Option<TextureId>) -> Value {
        texture.map_or_else(String::new, |id| self.map.textures[id.0 as usize].name.to_lowercase()).into()
    }

    /// A sector's tag. An untagged sector that an action targets directly gets a new tag of its own.
    fn sector_tag(&self, sector: usize) -> Option<Value> {
        let is_direct_target = self.direct_targets.contains(&SectorId(sector as u32));
        tag(self.map.sectors[sector].tag).or_else(|| is_direct_target.then(|| format!("sector-{sector}").into()))
    }

    fn trigger(&mut self, trigger: Option<TriggerId>) -> Properties {
        let map = self.map;
        let rules = self.rules;
        let Some(trigger) = trigger.map(|id| &map.triggers[id.0 as usize]) else { return Properties::new() };
        let action = self.name("actions", &trigger.action, &rules.action_kinds);
        let response = rules.action_kinds.get(&trigger.action).map(|&action| rules[action].behaviour);
        let is_for_lines = response.is_some_and(works_on_lines);
        let targets = if is_for_lines { &self.line_tags } else { &self.tags };
        let target = match trigger.target {
            TriggerTarget::Sector(sector) if action.is_some() && !is_for_lines => self.sector_tag(sector.0 as usize),
            TriggerTarget::Tagged(own) if action.is_some() && targets.contains(&own) => tag(Some(own)),
            _ => None,
        };
        let needs_target = response.is_some_and(|response| !response.needs_no_target());
        match trigger.target {
            TriggerTarget::Untagged if needs_target => self.left_out.add("targets of actions with tag 0"),
            TriggerTarget::Tagged(_) if needs_target && target.is_none() => {
                self.left_out.add("tags that no sector has")
            }
            _ => {}
        }
        properties_from([("action", action), ("target", target)])
    }

    fn sectors(&mut self, model: &mut MapModel) {
        let map = self.map;
        let rules = self.rules;
        let mut faces: Vec<(Vec<Edge>, Option<TextureId>)> = vec![(Vec::new(), None); map.sectors.len()];
        for (face, side) in map.faces().filter(|(face, _)| !map[face.line()].is_self_referencing()) {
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
            let properties = properties_from([
                ("floor", Some(number_value(sector.floor.min(sector.ceiling)))),
                ("ceiling", Some(number_value(sector.ceiling))),
                ("light", Some(sector.light.into())),
                ("floor_texture", Some(surface(sector.floor_surface))),
                ("ceiling_texture", Some(surface(sector.ceiling_surface))),
                ("wall_texture", Some(self.texture(wall.or(any_wall)))),
                ("flow", pair(sector.floor_scroll)),
                ("tag", self.sector_tag(index)),
                ("secret", flag(sector.is_secret)),
                ("moves_to", sector.moves_to.map(number_value)),
                ("effect", effect),
            ]);

            // The smallest ring around a point decides what is there, so any of the outlines can hold the holes.
            let [outlines, mut holes] = outlines_and_holes(&edges);
            if outlines.is_empty() {
                self.left_out.add("sectors with no outline");
            } else if outlines.len() > 1 && self.moved.contains(&SectorId(index as u32)) {
                self.left_out.add("joins between the pieces of a moving sector");
            }
            for outline in outlines {
                model.add(MapEntry {
                    role: EntryRole::Sector,
                    paths: [vec![outline], std::mem::take(&mut holes)].concat(),
                    properties: properties.clone(),
                });
            }
        }
    }

    /// Whether both sides of a line activate the same trigger.
    fn is_two_way(&self, line: &Line) -> bool {
        let shared = line.back.as_ref().and_then(|back| back.trigger).filter(|&id| line.front.trigger == Some(id));
        let Some(kind) = shared.map(|id| &self.map.triggers[id.0 as usize].action) else { return false };
        match self.rules.action_kinds.get(kind).map(|&id| &self.rules[id]) {
            Some(action) => !action.is_front_only && !action.targets_back_sector,
            None => matches!(kind, TypeRef::Name(_)),
        }
    }

    /// The properties that belong to a whole line. Only the entry for the line's front has them.
    fn line_properties(&self, line: &Line, is_two_way: bool) -> Properties {
        let own_tag = tag(line.tag.filter(|tag| self.line_tags.contains(tag)));
        // An action on both sides may still read the line's direction, or the sector in front of it.
        let is_directed = is_two_way && own_tag.is_none();
        let mut properties = properties_from([("tag", own_tag), ("directed", flag(is_directed))]);
        properties.extend(line_flags(line.flags));
        properties
    }

    /// The wall entry for a face, or `None` if the face has no visible texture and no effect.
    ///
    /// Two wall entries would make two triggers, each used up separately. So on a two-way line, the front's entry
    /// covers both sides, and the back's entry comes after it to set the back's appearance.
    fn wall(&mut self, face: FaceId, side: &Side) -> Option<MapEntry> {
        let map = self.map;
        let line = &map[face.line()];
        let near = &map[side.sector];
        let far = map.sides(face)?.1.map(|behind| &map[behind.sector]);
        let has_upper = far.is_some_and(|far| far.ceiling < near.ceiling);
        let has_step = far.is_some_and(|far| far.floor > near.floor);
        let trigger = self.trigger(side.trigger.filter(|_| !face.is_back() || side.trigger != line.front.trigger));
        let is_two_way = self.is_two_way(line);
        // A floor that rises by a texture's height depends on lower textures even where they are never visible.
        let has_lower = has_step
            || line.back.as_ref().is_some_and(|back| {
                [&line.front, back].iter().any(|side| self.raised_by_texture.contains(&side.sector))
            });
        let is_bare = far.is_some() && !(has_upper || has_lower || side.middle.is_some() || line.blocking);
        let of_line = if face.is_back() { Properties::new() } else { self.line_properties(line, is_two_way) };
        if is_bare && trigger.is_empty() && of_line.is_empty() && !is_two_way {
            return None;
        }
        // A TOML wall has one offset, taken from the middle (1), lower (2) or upper (0) texture.
        let texture_index = if side.middle.is_some() { 1 } else { 2 * usize::from(has_step) };
        let is_once = far.is_some() && line.middle == MiddleFill::Once;
        let mut properties = properties_from([
            ("one_side", flag(far.is_some() && (face.is_back() || !is_two_way))),
            ("texture", side.middle.map(|id| self.texture(Some(id)))),
            ("upper", (has_upper || side.upper.is_some()).then(|| self.texture(side.upper))),
            ("lower", (has_lower || side.lower.is_some()).then(|| self.texture(side.lower))),
            ("offset", pair([0, 1].map(|axis| side.offset[axis] + f64::from(side.part_offsets[texture_index][axis])))),
            ("scroll", pair(line.scroll)),
            ("tiled", is_once.then_some(false.into())),
            ("blocking", far.map(|_| line.blocking.into())),
            ("see_through", flag(far.is_some() && line.blocking && !is_once && !line.opaque)),
            ("upper_unpegged", line.pegging.and_then(|pegging| flag(pegging.upper_unpegged))),
            ("lower_unpegged", line.pegging.map(|pegging| pegging.lower_unpegged.into())),
        ]);
        // An action may read a sky or a colormap from the parts of a solid wall that are never drawn.
        let unseen = map.appearance.unseen_names.get(&face.line()).cloned().unwrap_or_default();
        let [upper, lower] = unseen.map(|name| name.map(|name| Value::from(name.to_lowercase())));
        properties.extend(properties_from([("upper", upper), ("lower", lower)]));
        properties.extend(of_line);
        properties.extend(trigger);
        Some(MapEntry {
            role: EntryRole::Wall,
            paths: vec![vec![map.edge(face).start, map.edge(face).end]],
            properties,
        })
    }

    /// The trigger to write for a thing. `None` if the trigger has no target in the map, or if the thing's rule adds
    /// the same trigger anyway.
    fn written_trigger(&self, thing: &Thing) -> Option<TriggerId> {
        let rule = self.rules.thing_kinds.get(&thing.kind).map(|&kind| &self.rules[kind]);
        let own = rule.and_then(|rule| rule.death_trigger.as_ref()).filter(|own| own.tag.is_none());
        thing.trigger.filter(|trigger| match &self.map.triggers[trigger.0 as usize] {
            Trigger { target: TriggerTarget::Tagged(tag), .. } => self.tags.contains(tag),
            Trigger { action, .. } => own.is_none_or(|own| own.action != *action),
        })
    }

    fn things(&mut self, model: &mut MapModel) {
        let map = self.map;
        let rules = self.rules;
        let grid = Grid::new(&map.lines);
        for thing in &map.things {
            if map.sector_at(&grid, thing.pose.at).is_none() {
                self.left_out.add("things outside the map");
                continue;
            }
            let Some(kind) = self.name("things", &thing.kind, &rules.thing_kinds) else { continue };
            let skills = SKILLS.into_iter().zip(thing.tiers).filter(|&(_, is_there)| is_there);
            let skills = Value::Array(skills.map(|(name, _)| name.into()).collect());
            let mut properties = properties_from([
                ("kind", Some(kind)),
                ("skills", (thing.tiers != [true; 3]).then_some(skills)),
                ("ambush", flag(thing.ambush)),
                ("friendly", flag(thing.is_friendly)),
                ("waits", flag(thing.waits_for_summon)),
                ("tag", tag(thing.tag)),
            ]);
            properties.extend(self.trigger(self.written_trigger(thing)));
            model.add(entry_at(EntryRole::Thing, thing.pose, properties));
        }
    }
}
