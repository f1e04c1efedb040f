//! Gives each line that has an action one of Doom's or Boom's numbers, and the tag that the number needs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use world::rules::{ActionBehaviour, ActionId, ActionRule, Plane, PlaneMovement, TeleportKind};
use world::{Grid, Line, Map, Rules, SectorId, Side, Tag, Thing, Trigger, TriggerTarget, TypeRef};

use super::action_effects::{ActionEffects, Targets, trigger_of};
use super::action_numbers::{ActionMatcher, LineActivation, is_door};
use super::destinations::{Destinations, fixed_height};
use super::keys::KeyColours;
use crate::exchange::kinds::{Numbers, describe};
use crate::exchange::losses::Losses;
use crate::wad::{Linedef, RawMap, RawThing};
use crate::{File, Origin, Result};

const TELEPORT_LANDING: u16 = 14;
/// The highest step that Doom's player climbs, and the player's height.
const MAX_STEP: f64 = 24.0;
const PLAYER_HEIGHT: f64 = 56.0;
/// Doom's bosses work on these tags when they die.
const BOSS_TAGS: [u32; 2] = [666, 667];

pub struct ActionConverter<'a> {
    records: &'a mut RawMap,
    rules: &'a Rules,
    keys: &'a KeyColours,
    losses: &'a mut Losses,
    numbers: Numbers,
    destinations: Destinations,
    sectors_by_tag: BTreeMap<Tag, Vec<SectorId>>,
    free_tags: Box<dyn Iterator<Item = Tag>>,
    /// For each tag of a thing that a teleporter leads to, the tag of the thing's sector.
    landings: BTreeMap<Tag, Option<Tag>>,
    /// The map's lines, for finding the sector of a thing. They are made when a teleporter needs them.
    lines_for_locating: Option<(Map, Grid)>,
    moving_ceilings: BTreeSet<SectorId>,
    /// What the map's actions did before any was converted.
    original: ActionEffects,
    /// What the actions that have got a number do.
    exported: ActionEffects,
}

impl<'a> ActionConverter<'a> {
    pub fn new(records: &'a mut RawMap, rules: &'a Rules, keys: &'a KeyColours, losses: &'a mut Losses) -> Self {
        let mut sectors_by_tag = BTreeMap::<_, Vec<_>>::new();
        for (id, (sector, _)) in (0..).map(SectorId).zip(&records.sectors) {
            if let Some(tag) = sector.tag {
                sectors_by_tag.entry(tag).or_default().push(id);
            }
        }
        let mut taken = BTreeSet::from_iter(sectors_by_tag.keys().copied().chain(BOSS_TAGS.map(Tag)));
        taken.extend(records.lines.iter().filter_map(|linedef| linedef.tag));
        taken.extend(records.things.iter().filter_map(|placed| placed.thing.tag));
        Self {
            numbers: Numbers::of(&rules.action_kinds),
            destinations: Destinations::new(records),
            original: ActionEffects::of_map(records, rules),
            exported: ActionEffects::default(),
            records,
            rules,
            keys,
            losses,
            sectors_by_tag,
            free_tags: Box::new((1..).map(Tag).filter(move |tag| !taken.contains(tag))),
            landings: BTreeMap::new(),
            lines_for_locating: None,
            moving_ceilings: BTreeSet::new(),
        }
    }

    /// Returns the sectors whose ceilings are moved by the actions that had no number. `source` is the TOML map.
    pub fn convert_all(mut self, source: &File) -> Result<BTreeSet<SectorId>> {
        let on_sides = self.records.sides.iter().filter_map(|(side, _)| side.trigger);
        let on_things = self.records.things.iter().filter_map(|placed| placed.thing.trigger);
        let placed = BTreeSet::from_iter(on_sides.chain(on_things));
        self.losses.add_many("actions that are on no line", self.records.triggers.len() - placed.len());

        for line in 0..self.records.lines.len() {
            self.give_back_its_own_line(line);
        }
        for line in 0..self.records.lines.len() {
            if let Some(trigger) = trigger_of(self.records, &self.records.lines[line])
                && let Some(number) = self.numbers.get(&trigger.action)
            {
                self.records.lines[line].action = Some(TypeRef::Number(number));
                self.exported.add_trigger(&trigger, self.rules);
            } else if let Some(trigger) = self.take_trigger(line) {
                self.convert(line, &trigger);
            }
        }
        self.original.list_lost(&self.exported, self.records, source, self.losses)?;
        Ok(self.moving_ceilings)
    }

    /// A Doom line has one action, and a teleporter works only from its front. So if the back has an action that would
    /// be lost, a second line that faces the other way is laid on the first.
    fn give_back_its_own_line(&mut self, line: usize) {
        let records = &mut *self.records;
        let linedef = &records.lines[line];
        let [Some(front), Some(back)] = records.sides_of(linedef) else { return };
        let (Some(own), Some(other), Some(edge)) = (front.trigger, back.trigger, records.edge_of(linedef)) else {
            return;
        };
        let rule = self.rules.action_kinds.get(&records.triggers[own.0 as usize].0.action).map(|&id| &self.rules[id]);
        let is_two_way_teleporter = rule.is_some_and(|rule| {
            matches!(rule.behaviour, ActionBehaviour::Teleport { .. }) && !rule.is_front_only && linedef.tag.is_none()
        });
        if own == other && !is_two_way_teleporter {
            return;
        }
        let sides = [Side { middle: None, ..back.clone() }, Side { middle: None, trigger: None, ..front.clone() }];
        let pegging = linedef.pegging;
        let blocking = linedef.blocking;
        if let Some(back) = linedef.sides[1] {
            records.sides[back as usize].0.trigger = None;
        }
        // Using a line from its back does nothing, and must not keep the player from using the other.
        records.lines[line].marks.passes_use = true;
        let [start, end] = records.lines[line].ends;
        let mut vertex_numbers = HashMap::from([(edge.start, start), (edge.end, end)]);
        let second = records.new_linedef(edge.reversed(), sides.map(Some), Origin::Whole, &mut vertex_numbers);
        records.lines.push(Linedef { pegging, blocking, marks: records.lines[line].marks, ..second });
    }

    /// Finds a line's trigger, and turns the line round if that is needed for the trigger to be on its front.
    fn take_trigger(&mut self, line: usize) -> Option<Trigger> {
        let records = &mut *self.records;
        let [front, back] = records.sectors_of(&records.lines[line]);
        if let Some(trigger) = trigger_of(records, &records.lines[line]) {
            records.lines[line].action = None;
            return Some(trigger);
        }
        let (id, is_on_back) = match records.sides_of(&records.lines[line]).map(|side| side?.trigger) {
            [None, None] => return None,
            [None, Some(id)] => (id, true),
            [Some(id), None] => (id, false),
            // Doom's switches work from the front, so that must be the side from which the wall is seen.
            [Some(id), Some(_)] => {
                let [front, back] = [front?, back?].map(|sector| records.sector(sector));
                let rule = self.rules.action_kinds.get(&records.triggers[id.0 as usize].0.action);
                let is_used = rule.is_some_and(|&rule| self.rules[rule].activation.on_use);
                let is_back_taller = back.ceiling - back.floor > front.ceiling - front.floor;
                (id, is_used && is_back_taller && records.lines[line].tag.is_none())
            }
        };
        if is_on_back {
            records.lines[line].ends.reverse();
            records.lines[line].sides.reverse();
        }
        Some(records.triggers[id.0 as usize].0.clone())
    }

    fn convert(&mut self, line: usize, trigger: &Trigger) {
        let rules = self.rules;
        let name = describe(&trigger.action);
        let first = rules.action_kinds.get(&trigger.action).copied();
        if let Some(number) = self.numbers.get(&trigger.action) {
            let needs_tag = first.is_none_or(|id| !rules[id].targets_back_sector);
            let tag = if needs_tag { self.tag_for(trigger.target) } else { None };
            self.exported.add_trigger(trigger, rules);
            return self.set_action(line, number, tag);
        }
        let Some(first) = first else { return };
        let chain = Vec::from_iter(std::iter::successors(Some(first), |&id| rules[id].chained_action));
        if !chain.iter().any(|&part| self.try_part(line, &rules[first], part, trigger)) {
            self.losses.add_named("actions that Doom has nothing like", &name);
        } else if chain.len() > 1 {
            self.losses.add_named("chains of actions that keep only one action", &name);
        }
    }

    /// Tries to give a line the number for one action of a chain. `rule` is the first, which says how it is activated.
    fn try_part(&mut self, line: usize, rule: &ActionRule, part: ActionId, trigger: &Trigger) -> bool {
        let name = describe(&trigger.action);
        let mut behaviour = self.rules[part].behaviour;
        let targets = match trigger.target {
            TriggerTarget::Sector(sector) => vec![sector],
            TriggerTarget::Tagged(tag) => self.sectors_by_tag.get(&tag).cloned().unwrap_or_default(),
            TriggerTarget::Nothing | TriggerTarget::Untagged => Vec::new(),
        };
        let moved = if matches!(behaviour, ActionBehaviour::Move(_)) { &targets[..] } else { &[] };
        let Some(mut activation) = self.activation(line, rule, moved) else { return false };
        match &mut behaviour {
            ActionBehaviour::Exit(_) | ActionBehaviour::Teleport { .. } => {}
            _ if targets.is_empty() => return false,
            ActionBehaviour::Move(movement) => {
                *movement = self.with_fixed_heights(movement, &targets, rule, &name);
                let [_, behind] = self.records.sectors_of(&self.records.lines[line]);
                let is_generalised = !movement.moves_both_planes && movement.spread.is_none();
                if activation == LineActivation::Use
                    && is_generalised
                    && behind.map(TriggerTarget::Sector) == Some(trigger.target)
                {
                    activation = LineActivation::Push;
                }
                if movement.moves(Plane::Ceiling) {
                    self.moving_ceilings.extend(&targets);
                }
            }
            _ => {}
        }
        let target_light = targets.first().map_or(0, |&sector| self.records.sector(sector).light);
        let mut matcher =
            ActionMatcher { rule, activation, keys: self.keys, target_light, is_exact: true, has_lock: false };
        let Some(number) = matcher.number(behaviour) else { return false };
        if !matcher.is_exact {
            self.losses.add_named("actions that got Doom's nearest speed, wait, height or light", &name);
        }
        if rule.lock.is_some() && !matcher.has_lock {
            self.losses.add_named("locks on actions", &name);
        }
        if !rule.message.is_empty() {
            self.losses.add_named("messages of actions", &name);
        }
        let tag = match (behaviour, trigger.target) {
            _ if activation == LineActivation::Push => None,
            (ActionBehaviour::Exit(_), _) => None,
            (
                ActionBehaviour::Teleport { kind: TeleportKind::ToThing | TeleportKind::KeepingMotion, .. },
                TriggerTarget::Tagged(tag),
            ) => self.landing_tag(tag),
            _ => self.tag_for(trigger.target),
        };
        self.exported.add(&behaviour, trigger.target);
        self.set_action(line, number, tag);
        true
    }

    fn set_action(&mut self, line: usize, number: u16, tag: Option<Tag>) {
        let linedef = &mut self.records.lines[line];
        if linedef.tag.is_some() && tag.is_some() && linedef.tag != tag {
            self.losses.add("the tags of walls whose actions have another target");
        }
        linedef.action = Some(TypeRef::Number(number));
        linedef.tag = tag.or(linedef.tag);
    }

    /// A Doom line has one way of being activated. If the rule has several, the line is used where it cannot be crossed.
    fn activation(&self, line: usize, rule: &ActionRule, moved: &[SectorId]) -> Option<LineActivation> {
        let can_be_crossed = self.can_be_crossed(&self.records.lines[line], moved);
        match rule.activation {
            ways if ways.on_cross && (can_be_crossed || !ways.on_use) => Some(LineActivation::Cross),
            ways if ways.on_use => Some(LineActivation::Use),
            ways => ways.on_shot.then_some(LineActivation::Shoot),
        }
    }

    /// Whether the player can walk over a line, at the start or once other actions have moved its sectors out of the way.
    /// `moved` has the sectors that the line's own action moves. Those cannot make way before the action has run.
    fn can_be_crossed(&self, linedef: &Linedef, moved: &[SectorId]) -> bool {
        let records = &*self.records;
        let [Some(front), Some(back)] = records.sectors_of(linedef) else { return false };
        let gives_way = |targets: &Targets, id: SectorId| targets.contains(records, id) && !moved.contains(&id);
        let mut floor = f64::NEG_INFINITY;
        let mut ceiling = f64::INFINITY;
        for id in [front, back] {
            if !gives_way(&self.original.floors, id) {
                floor = floor.max(records.sector(id).floor);
            }
            if !gives_way(&self.original.ceilings, id) {
                ceiling = ceiling.min(records.sector(id).ceiling);
            }
        }
        // A raised lift must be called from below, even if the floor in front of it moves too.
        let step_changes =
            !moved.contains(&back) && [front, back].into_iter().any(|id| gives_way(&self.original.floors, id));
        let can_climb = step_changes || records.sector(back).floor - records.sector(front).floor <= MAX_STEP;
        !linedef.blocking && can_climb && ceiling - floor >= PLAYER_HEIGHT
    }

    /// The movement that takes the targets where `movement` does, as far as that is possible.
    fn with_fixed_heights(
        &mut self,
        movement: &PlaneMovement,
        targets: &[SectorId],
        rule: &ActionRule,
        name: &str,
    ) -> PlaneMovement {
        let fixed = targets.iter().filter(|&&id| fixed_height(self.records.sector(id), movement).is_some()).count();
        if fixed == 0 {
            return *movement;
        }
        // Only a door can be locked.
        let must_stay_a_door = is_door(movement) && rule.lock.is_some();
        let led = if must_stay_a_door { None } else { self.destinations.lead_to(self.records, targets, movement) };
        if led.is_none() || fixed < targets.len() {
            self.losses.add_named("actions that no longer stop at `moves_to` or another fixed height", name);
        }
        led.unwrap_or(*movement)
    }

    fn tag_for(&mut self, target: TriggerTarget) -> Option<Tag> {
        let sector = match target {
            TriggerTarget::Tagged(tag) => return Some(tag),
            TriggerTarget::Nothing | TriggerTarget::Untagged => return None,
            TriggerTarget::Sector(sector) => sector,
        };
        let own = &mut self.records.sectors[sector.0 as usize].0.tag;
        if own.is_none() {
            *own = self.free_tags.next();
        } else if own.and_then(|tag| self.sectors_by_tag.get(&tag)).is_some_and(|sectors| sectors.len() > 1) {
            self.losses.add("actions that now move every sector with their target's tag");
        }
        *own
    }

    /// Doom's teleporters lead to the landing in a tagged sector. This puts a landing where the thing with a tag is, and
    /// returns the tag of its sector.
    fn landing_tag(&mut self, tag: Tag) -> Option<Tag> {
        if let Some(&known) = self.landings.get(&tag) {
            return known;
        }
        let Some(index) = self.records.things.iter().position(|placed| placed.thing.tag == Some(tag)) else {
            return Some(tag);
        };
        let thing = &mut self.records.things[index].thing;
        let pose = thing.pose;
        let rule = self.rules.thing_kinds.get(&thing.kind).map(|&kind| &self.rules[kind]);
        if rule.is_some_and(|rule| rule.idle.is_none_or(|step| self.rules[step].frame.is_none())) {
            thing.kind = TypeRef::Number(TELEPORT_LANDING);
        } else {
            self.records
                .things
                .push(RawThing::of(Thing::plain(TypeRef::Number(TELEPORT_LANDING), pose), Origin::Whole));
        }
        let (map, grid) = self.lines_for_locating.get_or_insert_with(|| lines_for_locating(self.records));
        let sector = map.sector_at(grid, pose.at).map_or(TriggerTarget::Nothing, TriggerTarget::Sector);
        let sector_tag = self.tag_for(sector);
        if self.landings.values().any(|&other| other == sector_tag) {
            self.losses.add("teleport destinations that share their sector or its tag with another");
        }
        self.landings.insert(tag, sector_tag);
        sector_tag
    }
}

fn lines_for_locating(records: &RawMap) -> (Map, Grid) {
    let mut map = Map::default();
    for linedef in &records.lines {
        let edge = records.edge_of(linedef).filter(|edge| edge.start != edge.end);
        if let (Some(edge), [Some(front), back]) = (edge, records.sides_of(linedef)) {
            map.lines.push(Line::plain(edge, front.clone(), back.cloned()));
        }
    }
    let grid = Grid::new(&map.lines);
    (map, grid)
}
