//! Whether the player can get to each exit and key.
//!
//! They walk everywhere that they can, set off all that they meet, and walk on, until nothing more opens.
//! Every doubt goes their way: no door shuts, no monster wins and they can always go back. So what is not
//! reached here cannot be reached in play, though a map that passes may still trap them.

mod heights;
mod walk;

use std::collections::BTreeSet;

use formats::{Fault, Finding, Origin, Reading};
use heights::Heights;
use sim::ARM_LENGTH;
use walk::Walk;
use world::rules::{Action, ActionId, KeyId, Response, ThingId, ThingRule};
use world::{Edge, FaceId, Grid, Map, Point, Rules, SectorId, Tag, Target, Thing};

struct Quest<'a> {
    map: &'a Map,
    grid: &'a Grid,
    rules: &'a Rules,
    /// Those of the skill, each with its place among all and its sector.
    things: Vec<(usize, &'a Thing, &'a ThingRule, SectorId)>,
    /// By trigger: the faces that it is on, and whether it has been set off.
    faces: Vec<Vec<FaceId>>,
    fired: Vec<bool>,
    keys: BTreeSet<KeyId>,
    summoned: BTreeSet<Tag>,
    heights: Heights,
    walk: Walk<'a>,
}

pub fn unreached(reading @ Reading { map, .. }: &Reading, rules: &Rules, grid: &Grid) -> Vec<Finding> {
    let rule = |thing: &Thing| rules.thing_kinds.get(&thing.kind).map(|&id| &rules[id]);
    let is_key = |thing: &Thing| rule(thing).is_some_and(|rule| keys_of(rule, rules).next().is_some());
    if !map.things.iter().any(is_key) && exits(map, rules).next().is_none() {
        return Vec::new();
    }
    let matter = Vec::from_iter(
        map.things.iter().filter(|thing| is_key(thing) || thing.trigger.is_some() || thing.tag.is_some()),
    );
    let mut skills = Vec::from_iter(&rules.skills);
    skills.dedup_by_key(|skill| Vec::from_iter(matter.iter().map(|thing| thing.tiers[skill.things as usize])));
    let mut findings: Vec<Finding> = Vec::new();
    for skill in &skills {
        let mut quest = Quest::new(map, rules, grid, skill.things as usize);
        if !quest.run() {
            let message = "it has too much ground to be walked, so its exits and keys are not checked";
            return vec![Finding::warning(Fault::Unchecked, Origin::Whole, None, message)];
        }
        let when = if skills.len() > 1 { format!(" on the skill {:?}", skill.name) } else { String::new() };
        let told = Vec::from_iter(findings.iter().map(|finding| finding.origin));
        findings.extend(quest.findings(reading, &when).into_iter().filter(|finding| !told.contains(&finding.origin)));
    }
    findings
}

/// A trigger's action, and those that it does too.
fn actions<'a>(map: &Map, rules: &'a Rules, trigger: usize) -> impl Iterator<Item = &'a Action> + use<'a> {
    let first = rules.action_kinds.get(&map.triggers[trigger].action).copied();
    std::iter::successors(first, |&id: &ActionId| rules[id].also).map(|id| &rules[id])
}

fn exits(map: &Map, rules: &Rules) -> impl Iterator<Item = usize> {
    (0..map.triggers.len())
        .filter(|&trigger| actions(map, rules, trigger).any(|action| matches!(action.response, Response::Exit)))
}

/// The key that it is, and those that it drops.
fn keys_of<'a>(rule: &'a ThingRule, rules: &'a Rules) -> impl Iterator<Item = KeyId> {
    std::iter::once(rule).chain(rule.drops.iter().map(|&id| &rules[id])).filter_map(|rule| rule.gift.as_ref()?.key)
}

impl<'a> Quest<'a> {
    fn new(map: &'a Map, rules: &'a Rules, grid: &'a Grid, tier: usize) -> Self {
        let present = map.things.iter().enumerate().filter(|(_, thing)| thing.tiers[tier]);
        let things = present.filter_map(|(index, thing)| {
            Some((index, thing, &rules[*rules.thing_kinds.get(&thing.kind)?], map.sector_at(grid, thing.pose.at)?))
        });
        let mut faces = vec![Vec::new(); map.triggers.len()];
        map.faces()
            .for_each(|(face, side)| side.trigger.iter().for_each(|trigger| faces[trigger.0 as usize].push(face)));
        Self {
            map,
            grid,
            rules,
            things: things.collect(),
            faces,
            fired: vec![false; map.triggers.len()],
            keys: BTreeSet::new(),
            summoned: BTreeSet::new(),
            heights: Heights::new(map),
            walk: Walk::new(map, grid, &rules[ThingId::PLAYER]),
        }
    }

    /// Whether it came to an end, and did not give up.
    fn run(&mut self) -> bool {
        self.walk.set_down(self.map.start.at, &self.heights);
        loop {
            if !self.walk.flood(&self.heights) {
                return false;
            }
            let (exposed, keys) = (self.heights.exposed(self.map, self.walk.sectors()), self.keys.len());
            // By trigger: whether all the things that have it are killed or taken, if any has.
            let mut spent: Vec<Option<bool>> = vec![None; self.fired.len()];
            for &(_, thing, rule, sector) in &self.things {
                let matters = thing.trigger.is_some() || keys_of(rule, self.rules).next().is_some();
                let is_had = matters && self.is_had(thing, rule, exposed[sector.0 as usize]);
                self.keys.extend(keys_of(rule, self.rules).filter(|_| is_had));
                thing.trigger.iter().for_each(|trigger| *spent[trigger.0 as usize].get_or_insert(true) &= is_had);
            }
            let is_ready = |&trigger: &usize| {
                let Some(action) = actions(self.map, self.rules, trigger).next() else { return false };
                let is_met = || self.faces[trigger].iter().any(|&face| self.meets(face, action, &exposed));
                !self.fired[trigger]
                    && action.key.is_none_or(|key| self.keys.contains(&key))
                    && (spent[trigger] == Some(true) || is_met())
            };
            let ready = Vec::from_iter((0..self.fired.len()).filter(is_ready));
            if ready.is_empty() && self.keys.len() == keys {
                return true;
            }
            ready.iter().for_each(|&trigger| self.fired[trigger] = true);
            // What has been set off may do more now that its neighbours have moved, or its landing has come.
            for trigger in 0..self.fired.len() {
                if self.fired[trigger] {
                    self.respond(trigger, ready.binary_search(&trigger).is_ok());
                }
            }
        }
    }

    fn is_there(&self, thing: &Thing) -> bool {
        !thing.waits || thing.tag.is_some_and(|tag| self.summoned.contains(&tag))
    }

    /// Taken, or killed. A monster may teleport to the player from anywhere.
    fn is_had(&self, thing: &Thing, rule: &ThingRule, is_exposed: bool) -> bool {
        let at = Edge { start: thing.pose.at, end: thing.pose.at };
        let is_lift = |action: &Action| action.is_for_monsters && matches!(action.response, Response::Teleport(_));
        let can_come = || (0..self.fired.len()).any(|trigger| actions(self.map, self.rules, trigger).any(is_lift));
        let reach = rule.radius + self.rules[ThingId::PLAYER].radius;
        self.is_there(thing)
            && match rule.gift {
                Some(_) => self.walk.comes_near(at.bounds(), reach, |place| place.distance(at.start) <= reach),
                None => rule.health > 0 && (is_exposed || (rule.is_monster() && can_come())),
            }
    }

    fn meets(&self, face: FaceId, action: &Action, exposed: &[bool]) -> bool {
        let (edge, how) = (self.map.edge(face), action.triggers);
        let is_in_reach = |place: Point| {
            let arm = Edge { start: place, end: Point::from_units(edge.nearest(place)) };
            let blocks = |line: &world::CellLine| {
                line.line != face.line() && !line.two_sided && arm.crossing(line.edge).is_some()
            };
            edge.side(place) > 0 && arm.length() <= ARM_LENGTH && !self.grid.lines_along(arm).any(blocks)
        };
        let is_past = |place: Point| edge.side(place) <= 0 && edge.distance(place) <= walk::LONGEST_STEP;
        (how.on_shot && self.map.sides(face).is_some_and(|(side, _)| exposed[side.sector.0 as usize]))
            || (how.on_use && self.walk.comes_near(edge.bounds(), ARM_LENGTH, is_in_reach))
            || (how.on_cross && self.walk.comes_near(edge.bounds(), walk::LONGEST_STEP, is_past))
    }

    fn respond(&mut self, trigger: usize, is_first_time: bool) {
        let target = self.map.triggers[trigger].target;
        let is_once = actions(self.map, self.rules, trigger).next().is_some_and(|action| action.is_once);
        for action in actions(self.map, self.rules, trigger) {
            match (action.response, target) {
                (Response::Move(movement), _) => {
                    for sector in self.heights.widen(self.map, target, &movement, [is_first_time, !is_once]) {
                        self.walk.look_again(sector, &self.heights);
                    }
                }
                (Response::Summon(_), Target::Tagged(tag)) => _ = self.summoned.insert(tag),
                (Response::Teleport(_), Target::Tagged(tag)) => {
                    let landing =
                        self.things.iter().find(|(_, thing, ..)| thing.tag == Some(tag) && self.is_there(thing));
                    landing.into_iter().for_each(|(_, thing, ..)| self.walk.set_down(thing.pose.at, &self.heights));
                }
                _ => {}
            }
        }
    }

    fn findings(&self, Reading { origins, .. }: &Reading, when: &str) -> Vec<Finding> {
        let (map, rules) = (self.map, self.rules);
        let finding = |origin: Origin, what: &str, at: Point, is_error: bool| {
            let message = format!(
                "the {what} at {at} cannot be reached{when}; look on the way for a step over {}, a gap too low or narrow, or a door whose key or switch is behind it",
                sim::HIGHEST_STEP
            );
            Finding { is_error, ..Finding::warning(Fault::Unreachable, origin, Some(at), message) }
        };
        let exposed = self.heights.exposed(map, self.walk.sectors());
        let keys = self.things.iter().filter_map(|&(index, thing, rule, sector)| {
            let key = keys_of(rule, rules).next().filter(|_| !self.is_had(thing, rule, exposed[sector.0 as usize]))?;
            let what = if rule.gift.is_some() {
                format!("key {:?}", rule.name)
            } else {
                format!("key that the {} holds", rule.name)
            };
            Some(finding(origins.things[index], &what, thing.pose.at, !self.keys.contains(&key)))
        });
        let has_way_out = exits(map, rules).any(|trigger| self.fired[trigger]);
        let exits = exits(map, rules).filter(|&trigger| !self.fired[trigger]).filter_map(|trigger| {
            let on_thing =
                || map.things.iter().find(|thing| thing.trigger.is_some_and(|own| own.0 as usize == trigger));
            let at =
                self.faces[trigger].first().map(|&face| map.edge(face).middle()).or_else(|| Some(on_thing()?.pose.at));
            // An exit on a sector that no opening leads to is on no face.
            let in_sector =
                || map.faces().find(|(_, side)| Target::Sector(side.sector) == map.triggers[trigger].target);
            let at = at.or_else(|| Some(map.edge(in_sector()?.0).middle()))?;
            Some(finding(origins.triggers[trigger], "exit", at, !has_way_out))
        });
        keys.chain(exits).collect()
    }
}
