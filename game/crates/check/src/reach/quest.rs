//! Plays a map as far as it can be played: walks, takes and sets off all that it meets, and walks on.

use std::collections::BTreeSet;

use world::rules::{Action, ActionId, KeyId, Plane, Response, ThingId, ThingRule};
use world::{Bounds, Edge, FaceId, Grid, LineId, Map, Point, Rules, SectorId, Tag, Target, Thing};

use super::heights::Heights;
use super::walk::{self, Walk};

/// Two floors that each rise above the other would go on for ever.
const MOST_PASSES: usize = 16;

pub struct Quest<'a> {
    map: &'a Map,
    grid: &'a Grid,
    rules: &'a Rules,
    /// Those of the skill, each with its place among all and its sector.
    pub things: Vec<(usize, &'a Thing, &'a ThingRule, SectorId)>,
    /// By trigger: the faces that it is on, and whether it has been set off.
    pub faces: Vec<Vec<FaceId>>,
    pub fired: Vec<bool>,
    pub keys: BTreeSet<KeyId>,
    /// In step with `things`: whether it has been taken or killed. Only those that open the way are followed.
    pub had: Vec<bool>,
    summoned: BTreeSet<Tag>,
    heights: Heights,
    walk: Walk<'a>,
}

/// Plays one tier of things to its end; `None` if there is too much ground to walk.
pub fn play<'a>(map: &'a Map, rules: &'a Rules, grid: &'a Grid, tier: usize) -> Option<Quest<'a>> {
    let mut quest = Quest::new(map, rules, grid, tier);
    quest.run().then_some(quest)
}

/// A trigger's action, and those that it does too.
pub fn actions<'a>(map: &Map, rules: &'a Rules, trigger: usize) -> impl Iterator<Item = &'a Action> + use<'a> {
    let first = rules.action_kinds.get(&map.triggers[trigger].action).copied();
    std::iter::successors(first, |&id: &ActionId| rules[id].also).map(|id| &rules[id])
}

/// The key that it is, and those that it drops.
pub fn keys_of<'a>(rule: &'a ThingRule, rules: &'a Rules) -> impl Iterator<Item = KeyId> {
    let own = std::iter::once(rule).chain(rule.drops.iter().map(|&id| &rules[id]));
    own.filter_map(|rule| rule.gift.as_ref()?.key).flat_map(|key| [Some(key), rules[key].fits]).flatten()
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
            had: Vec::new(),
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
            let (exposed, keys) = (self.heights.exposed(self.walk.sectors()), self.keys.len());
            let crushed = self.heights.exposed(&self.heights.crushing);
            let is_had = |&(_, thing, rule, sector): &(usize, &Thing, &ThingRule, SectorId)| {
                let matters = thing.trigger.is_some() || keys_of(rule, self.rules).next().is_some();
                let is_in_danger = exposed[sector.0 as usize] || crushed[sector.0 as usize];
                matters
                    && self.is_there(thing)
                    && if rule.gift.is_some() {
                        self.takes(thing, rule, sector)
                    } else {
                        self.kills(rule, is_in_danger)
                    }
            };
            self.had = self.things.iter().map(is_had).collect();
            // By trigger: whether all the things that have it are killed or taken, if any has.
            let mut spent: Vec<Option<bool>> = vec![None; self.fired.len()];
            for (&(_, thing, rule, _), &is_had) in self.things.iter().zip(&self.had) {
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
            // What has been set off may do more once its neighbours have moved, or its landing has come.
            for pass in 0..MOST_PASSES {
                let mut has_moved = false;
                for trigger in 0..self.fired.len() {
                    has_moved |= self.fired[trigger]
                        && self.respond(trigger, pass == 0 && ready.binary_search(&trigger).is_ok());
                }
                if !has_moved {
                    break;
                }
            }
        }
    }

    fn is_there(&self, thing: &Thing) -> bool {
        !thing.waits || thing.tag.is_some_and(|tag| self.summoned.contains(&tag))
    }

    fn takes(&self, thing: &Thing, rule: &ThingRule, sector: SectorId) -> bool {
        let (player, at) = (&self.rules[ThingId::PLAYER], thing.pose.at);
        let (reach, lowest) = (rule.radius + player.radius, self.heights.span(sector, Plane::Floor)[0]);
        self.walk.comes_near(Bounds::around(at), reach, |place, feet| {
            place.distance(at) <= reach
                && lowest - feet <= player.stature()
                && self.is_clear(Edge { start: place, end: at }, None)
        })
    }

    /// A monster may teleport to the player from anywhere.
    fn kills(&self, rule: &ThingRule, is_in_danger: bool) -> bool {
        let carries = |action: &Action| action.is_for_monsters && matches!(action.response, Response::Teleport(..));
        let can_come = || (0..self.fired.len()).any(|trigger| actions(self.map, self.rules, trigger).any(carries));
        rule.health > 0 && (is_in_danger || (rule.is_monster() && can_come()))
    }

    /// Whether no wall or shut door is in the way, but for the line that is being reached for.
    fn is_clear(&self, path: Edge, goal: Option<LineId>) -> bool {
        // Passing through a corner counts.
        let meet = |edge: Edge| {
            edge.side(path.start).signum() * edge.side(path.end).signum() < 0
                && path.side(edge.start).signum() * path.side(edge.end).signum() <= 0
        };
        let mut crossed = self.grid.lines_along(path).filter(|line| Some(line.line) != goal && meet(line.edge));
        crossed.all(|line| {
            let line = &self.map[line.line];
            !line.opaque
                && line.back.as_ref().is_some_and(|back| self.heights.can_open([line.front.sector, back.sector]))
        })
    }

    fn meets(&self, face: FaceId, action: &Action, exposed: &[bool]) -> bool {
        let (edge, how) = (self.map.edge(face), action.triggers);
        let is_in_reach = |place: Point, _| {
            // Short of its ends, round which an arm could slip between two walls.
            let arm = Edge { start: place, end: edge.nearest_inside(place, 1.0) };
            edge.side(place) > 0 && arm.length() <= Action::USUAL_REACH && self.is_clear(arm, Some(face.line()))
        };
        let is_past = |place: Point, _| edge.side(place) <= 0 && edge.distance(place) <= walk::LONGEST_STEP;
        (how.on_shot && self.map.sides(face).is_some_and(|(side, _)| exposed[side.sector.0 as usize]))
            || (how.on_use && self.walk.comes_near(edge.bounds(), Action::USUAL_REACH, is_in_reach))
            || (how.on_cross && self.walk.comes_near(edge.bounds(), walk::LONGEST_STEP, is_past))
    }

    /// Whether a floor or ceiling can now be where it could not.
    fn respond(&mut self, trigger: usize, is_first_time: bool) -> bool {
        let (target, mut has_moved) = (self.map.triggers[trigger].target, false);
        let is_once = actions(self.map, self.rules, trigger).next().is_some_and(|action| action.is_once);
        for action in actions(self.map, self.rules, trigger) {
            match (action.response, target) {
                (Response::Move(movement), _) => {
                    for sector in self.heights.widen(self.map, target, &movement, [is_first_time, !is_once]) {
                        self.walk.look_again(sector, &self.heights);
                        has_moved = true;
                    }
                }
                (Response::Summon(_), Target::Tagged(tag)) => _ = self.summoned.insert(tag),
                (Response::Teleport(..), Target::Tagged(tag)) => {
                    let landing =
                        self.things.iter().find(|(_, thing, ..)| thing.tag == Some(tag) && self.is_there(thing));
                    landing.into_iter().for_each(|(_, thing, ..)| self.walk.set_down(thing.pose.at, &self.heights));
                }
                _ => {}
            }
        }
        has_moved
    }
}
