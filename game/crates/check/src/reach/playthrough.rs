//! Plays a map as far as possible. The search explores, collects every key and activates every trigger that it reaches,
//! and then explores again.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use world::rules::{
    ActionBehaviour, ActionId, ActionRule, KeyId, Physics, Plane, SectorEffect, TeleportKind, ThingId, ThingRule,
};
use world::{Bounds, Edge, FaceId, Grid, LineId, Map, Point, Rules, SectorId, Tag, Thing, TriggerTarget};

use super::flood_fill::{self, FloodFill};
use super::heights::{HeightRanges, MovementStart};
use super::machinery::Machinery;

/// The limit on passes over the active triggers. Without it, two floors that each rise above the other would never
/// stop.
const MAX_PASSES: usize = 16;

/// A thing that is present on the skill being checked.
#[derive(Clone, Copy)]
pub struct PlacedThing<'a> {
    /// The index among all the map's things.
    pub index: usize,
    pub thing: &'a Thing,
    pub rule: &'a ThingRule,
    sector: SectorId,
}

pub struct Playthrough<'a> {
    map: &'a Map,
    grid: &'a Grid,
    rules: &'a Rules,
    pub things: Vec<PlacedThing<'a>>,
    /// For each trigger, the faces that have it.
    pub faces: Vec<Vec<FaceId>>,
    /// For each trigger, whether it has been activated.
    pub fired: Vec<bool>,
    pub keys: BTreeSet<KeyId>,
    /// For each entry of `things`, whether it has been collected or killed. Only things with a key or a trigger are
    /// tracked.
    pub cleared: Vec<bool>,
    summoned: BTreeSet<Tag>,
    /// The two-sided lines that have each tag.
    tagged_openings: BTreeMap<Tag, Vec<Edge>>,
    machinery: Machinery,
    heights: HeightRanges,
    fill: FloodFill<'a>,
}

/// Plays the map with the things of one tier. Returns `None` if the floor area is too large to search.
pub fn play<'a>(map: &'a Map, rules: &'a Rules, grid: &'a Grid, tier: usize) -> Option<Playthrough<'a>> {
    let mut playthrough = Playthrough::new(map, rules, grid, tier);
    playthrough.run().then_some(playthrough)
}

/// A trigger's action, followed by its chained actions.
pub fn actions<'a>(map: &Map, rules: &'a Rules, trigger: usize) -> impl Iterator<Item = &'a ActionRule> + use<'a> {
    let first = rules.action_kinds.get(&map.triggers[trigger].action).copied();
    std::iter::successors(first, |&id: &ActionId| rules[id].chained_action).map(|id| &rules[id])
}

/// The keys that a thing gives or drops, and the other keys whose locks those keys open.
pub fn keys_of<'a>(rule: &'a ThingRule, rules: &'a Rules) -> impl Iterator<Item = KeyId> {
    let own = std::iter::once(rule).chain(rule.drops.iter().map(|&id| &rules[id]));
    own.filter_map(|rule| rule.pickup.as_ref()?.key).flat_map(|key| [Some(key), rules[key].also_opens]).flatten()
}

impl<'a> Playthrough<'a> {
    fn new(map: &'a Map, rules: &'a Rules, grid: &'a Grid, tier: usize) -> Self {
        let present = map.things.iter().enumerate().filter(|(_, thing)| thing.tiers[tier]);
        let things = present.filter_map(|(index, thing)| {
            let rule = &rules[*rules.thing_kinds.get(&thing.kind)?];
            let sector = map.sector_at(grid, thing.pose.at)?;
            Some(PlacedThing { index, thing, rule, sector })
        });
        let mut faces = vec![Vec::new(); map.triggers.len()];
        for (face, side) in map.faces() {
            if let Some(trigger) = side.trigger {
                faces[trigger.0 as usize].push(face);
            }
        }
        let mut tagged_openings = BTreeMap::<Tag, Vec<Edge>>::new();
        for line in map.lines.iter().filter(|line| line.back.is_some()) {
            if let Some(tag) = line.tag {
                tagged_openings.entry(tag).or_default().push(line.edge);
            }
        }
        let heights = HeightRanges::new(map);
        let machinery = Machinery::new(map, rules, &heights);
        Self {
            map,
            grid,
            rules,
            things: things.collect(),
            faces,
            fired: vec![false; map.triggers.len()],
            keys: BTreeSet::new(),
            cleared: Vec::new(),
            summoned: BTreeSet::new(),
            tagged_openings,
            fill: FloodFill::new(map, grid, &rules[ThingId::PLAYER], machinery.speeds_player_up),
            machinery,
            heights,
        }
    }

    /// Plays until no more progress is possible. Returns `false` if the search gave up first.
    fn run(&mut self) -> bool {
        self.run_timers();
        self.fill.start_at(self.map.start.at, &self.heights);
        for doll in self.things.iter().filter(|placed| placed.rule.is_voodoo_doll) {
            self.fill.start_at(doll.thing.pose.at, &self.heights);
        }
        let has_monsters = self.things.iter().any(|placed| placed.rule.is_monster());
        loop {
            if !self.fill.flood(&self.heights) {
                return false;
            }
            let exposed = self.heights.exposed(self.fill.sectors());
            let old_key_count = self.keys.len();
            let crushed = self.heights.exposed(&self.heights.crushing);
            let is_cleared = |&PlacedThing { thing, rule, sector, .. }: &PlacedThing<'_>| {
                let matters = thing.trigger.is_some() || keys_of(rule, self.rules).next().is_some();
                let is_carried = self.machinery.carries_from(sector);
                let is_on_killing_floor = self.effect(sector).is_some_and(|effect| effect.kills_monsters);
                let is_in_danger =
                    exposed[sector.0 as usize] || crushed[sector.0 as usize] || is_carried || is_on_killing_floor;
                matters
                    && self.is_present(thing)
                    && if rule.pickup.is_some() {
                        is_carried || self.can_collect(thing, rule, sector)
                    } else {
                        self.can_kill(rule, is_in_danger)
                    }
            };
            self.cleared = self.things.iter().map(is_cleared).collect();
            // For each trigger, whether all the things that have it are killed or collected. `None` if no thing has it.
            let mut things_cleared: Vec<Option<bool>> = vec![None; self.fired.len()];
            for (&PlacedThing { thing, rule, .. }, &is_cleared) in self.things.iter().zip(&self.cleared) {
                if is_cleared {
                    self.keys.extend(keys_of(rule, self.rules));
                }
                if let Some(trigger) = thing.trigger {
                    *things_cleared[trigger.0 as usize].get_or_insert(true) &= is_cleared;
                }
                for (kind, trigger) in &self.map.boss_triggers {
                    if self.rules[*kind].name == rule.name {
                        *things_cleared[trigger.0 as usize].get_or_insert(true) &= is_cleared;
                    }
                }
            }
            let is_ready = |&trigger: &usize| {
                let Some(action) = actions(self.map, self.rules, trigger).next() else { return false };
                let is_met = || self.faces[trigger].iter().any(|&face| self.can_activate(face, action, &exposed));
                let is_left_to_monsters = has_monsters && self.machinery.monsters_may_start(action);
                !self.fired[trigger]
                    && action.lock.as_ref().is_none_or(|lock| lock.opens(|key| self.keys.contains(&key), |_| false))
                    && (things_cleared[trigger] == Some(true) || is_left_to_monsters || is_met())
            };
            let ready = Vec::from_iter((0..self.fired.len()).filter(is_ready));
            if ready.is_empty() && self.keys.len() == old_key_count {
                return true;
            }
            for &trigger in &ready {
                self.fired[trigger] = true;
            }
            // An active trigger may do more once neighbouring sectors have moved.
            for pass in 0..MAX_PASSES {
                let mut has_moved = false;
                for trigger in 0..self.fired.len() {
                    if self.fired[trigger] {
                        let is_first_time = pass == 0 && ready.binary_search(&trigger).is_ok();
                        has_moved |= self.apply_trigger(trigger, is_first_time);
                    }
                }
                if !has_moved {
                    break;
                }
            }
            // A teleporter's destination may have been summoned or opened since the teleporter was first used.
            for trigger in 0..self.fired.len() {
                if self.fired[trigger] {
                    self.teleport(trigger);
                }
            }
        }
    }

    fn effect(&self, sector: SectorId) -> Option<&'a SectorEffect> {
        let kind = self.map[sector].effect.as_ref()?;
        self.rules.effect_kinds.get(kind).map(|&effect| &self.rules[effect])
    }

    /// Whether the player can get to a floor that ends the map.
    pub fn has_reached_exit_floor(&self) -> bool {
        let entered = (0..).map(SectorId).zip(self.fill.sectors()).filter(|&(_, &is_entered)| is_entered);
        let mut effects = entered.filter_map(|(sector, _)| self.effect(sector));
        effects.any(|effect| effect.exit.is_some() || effect.exit_health.is_some())
    }

    /// Applies the movements that sectors' effects start by themselves.
    fn run_timers(&mut self) {
        for sector in (0..self.map.sectors.len() as u32).map(SectorId) {
            if let Some(timer) = self.effect(sector).and_then(|effect| effect.timer)
                && let ActionBehaviour::Move(movement) = self.rules[timer.action].behaviour
            {
                let start = MovementStart { is_first_time: true, repeats: false, front: None };
                self.heights.widen(self.map, TriggerTarget::Sector(sector), &movement, start);
            }
        }
    }

    fn is_present(&self, thing: &Thing) -> bool {
        !thing.waits_for_summon || thing.tag.is_some_and(|tag| self.summoned.contains(&tag))
    }

    fn can_collect(&self, thing: &Thing, rule: &ThingRule, sector: SectorId) -> bool {
        let player = &self.rules[ThingId::PLAYER];
        let at = thing.pose.at;
        // Doom's bodies are square, so their corners reach further, and its player takes things through walls.
        let is_doom = self.rules.physics == Physics::Doom;
        let reach = (rule.radius + player.radius) * if is_doom { SQRT_2 } else { 1.0 };
        let lowest = self.heights.range(sector, Plane::Floor)[0];
        self.fill.any_reached_near(Bounds::around(at), reach, |place, feet| {
            place.distance(at) <= reach
                && lowest - feet <= player.effective_height()
                && (is_doom || self.is_clear(Edge { start: place, end: at }, None))
        })
    }

    /// Whether a thing can be killed. If monsters can use any teleporter, every monster is assumed to reach the player.
    fn can_kill(&self, rule: &ThingRule, is_in_danger: bool) -> bool {
        let teleports_monsters = |action: &ActionRule| {
            action.is_for_monsters && matches!(action.behaviour, ActionBehaviour::Teleport { .. })
        };
        let can_teleport =
            || (0..self.fired.len()).any(|trigger| actions(self.map, self.rules, trigger).any(teleports_monsters));
        rule.health > 0 && (is_in_danger || (rule.is_monster() && can_teleport()))
    }

    /// Whether no wall or closed door blocks a path. The line `goal`, which the player wants to use, is ignored.
    fn is_clear(&self, path: Edge, goal: Option<LineId>) -> bool {
        // A path through a line's end point counts as crossing the line.
        let crosses = |edge: Edge| {
            edge.side(path.start).signum() * edge.side(path.end).signum() < 0
                && path.side(edge.start).signum() * path.side(edge.end).signum() <= 0
        };
        let mut crossed = self.grid.lines_along(path).filter(|line| Some(line.line) != goal && crosses(line.edge));
        crossed.all(|line| {
            let line = &self.map[line.line];
            let is_open =
                line.back.as_ref().is_some_and(|back| self.heights.can_open([line.front.sector, back.sector]));
            (is_open && !line.opaque) || (goal.is_some() && line.flags.passes_use)
        })
    }

    /// Whether the player can shoot, use or cross a face in a way that activates its action.
    fn can_activate(&self, face: FaceId, action: &ActionRule, exposed: &[bool]) -> bool {
        let edge = self.map.edge(face);
        let activation = action.activation;
        let is_in_reach = |place: Point, _| {
            // Aim away from the line's ends, where the use ray could slip between two walls.
            let use_ray = Edge { start: place, end: edge.nearest_inside(place, 1.0) };
            edge.side(place) > 0
                && use_ray.length() <= ActionRule::DEFAULT_USE_RANGE
                && self.is_clear(use_ray, Some(face.line()))
        };
        let is_past = |place: Point, _| edge.side(place) <= 0 && edge.distance(place) <= flood_fill::LONGEST_STEP;
        (activation.on_shot && self.map.sides(face).is_some_and(|(side, _)| exposed[side.sector.0 as usize]))
            || (activation.on_use
                && self.fill.any_reached_near(edge.bounds(), ActionRule::DEFAULT_USE_RANGE, is_in_reach))
            || (activation.on_cross && self.fill.any_reached_near(edge.bounds(), flood_fill::LONGEST_STEP, is_past))
    }

    /// Applies a trigger's movements and summons. Returns whether any floor or ceiling can now reach a new height.
    fn apply_trigger(&mut self, trigger: usize, is_first_time: bool) -> bool {
        let target = self.map.triggers[trigger].target;
        let mut has_moved = false;
        let is_once = actions(self.map, self.rules, trigger).next().is_some_and(|action| action.is_once);
        let front = self.faces[trigger].first().and_then(|&face| Some(self.map.sides(face)?.0.sector));
        let start = MovementStart { is_first_time, repeats: !is_once, front };
        for action in actions(self.map, self.rules, trigger) {
            match (action.behaviour, target) {
                (ActionBehaviour::Move(movement), _) => {
                    for sector in self.heights.widen(self.map, target, &movement, start) {
                        self.fill.retry_sector(sector, &self.heights);
                        has_moved = true;
                    }
                }
                (ActionBehaviour::Summon(_), TriggerTarget::Tagged(tag)) => {
                    self.summoned.insert(tag);
                }
                _ => {}
            }
        }
        has_moved
    }

    /// Explores from wherever a trigger's actions teleport to.
    fn teleport(&mut self, trigger: usize) {
        let TriggerTarget::Tagged(tag) = self.map.triggers[trigger].target else { return };
        for action in actions(self.map, self.rules, trigger) {
            match action.behaviour {
                ActionBehaviour::Teleport { kind: TeleportKind::ToLine { .. }, .. } => {
                    self.arrive_at_lines(trigger, tag)
                }
                ActionBehaviour::Teleport { .. } => self.arrive_at_things(tag),
                _ => {}
            }
        }
    }

    /// Explores from a teleporter's landing. A landing with no tag of its own has its sector's.
    fn arrive_at_things(&mut self, tag: Tag) {
        let is_landing = |placed: &&PlacedThing<'_>| {
            let sector_tag = self.map[placed.sector].tag.filter(|_| placed.rule.is_teleport_destination);
            placed.thing.tag.or(sector_tag) == Some(tag) && self.is_present(placed.thing)
        };
        // Doom chooses by the order of the sectors, which an imported map may not have kept.
        let count = if self.rules.physics == Physics::Doom { usize::MAX } else { 1 };
        let landings =
            Vec::from_iter(self.things.iter().filter(is_landing).take(count).map(|placed| placed.thing.pose));
        for landing in landings {
            self.fill.start_at(landing.at, &self.heights);
        }
    }

    /// Explores from the lines that a line teleporter may lead to.
    fn arrive_at_lines(&mut self, trigger: usize, tag: Tag) {
        let Some(edges) = self.tagged_openings.get(&tag) else { return };
        for &edge in edges {
            let is_own = self.faces[trigger].iter().any(|face| self.map[face.line()].edge == edge);
            if !is_own {
                self.fill.start_along(edge, &self.heights);
            }
        }
    }
}
