//! Begins a map, and puts actors into it.

use std::sync::Arc;

use world::rules::{SkillId, ThingId};
use world::{Angle, Grid, Map, Point, Pose, Rules, SectorId};

use crate::actor::{Actor, Mind, Presence};
use crate::actors::{Actors, MOST_SPAWNED, PLAYER};
use crate::collision::{Body, Headroom};
use crate::event::Place;
use crate::layout::Layout;
use crate::random::Random;
use crate::steps::Cursor;
use crate::{Carry, Player, Revision, Sim, State, Tally};

/// Monsters begin at different points of this many ticks, so that they do not all think in the same one.
const STAGGER: u32 = 10;

#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    /// With none, the usual one.
    pub skill: Option<SkillId>,
    pub no_monsters: bool,
    /// From the map before.
    pub carry: Option<&'a Carry>,
    pub revision: Revision,
}

impl Sim {
    /// Things that are outside the map, or not in the rules, are left out.
    pub fn new(map: Map, rules: Arc<Rules>, setup: Setup<'_>) -> Self {
        let bounds = map.bounds();
        let by_sector = vec![false; map.sectors.len()];
        let layout = Layout::new(&map, &rules);
        let secrets = [0, layout.is_secret.iter().filter(|&&is_secret| is_secret).count() as u32];
        let state = State {
            ticks: 0,
            random: Random::default(),
            skill: setup.skill.unwrap_or(rules.usual_skill()),
            player: Player::new(&rules),
            movers: Vec::with_capacity(64),
            heard: by_sector.clone(),
            found: by_sector.clone(),
            spent: vec![false; map.triggers.len()],
            seen: vec![false; map.lines.len()],
            pressed: Vec::with_capacity(map.triggers.len()),
            tally: Tally { secrets, ..Tally::default() },
            outcome: None,
            took_secret_exit: false,
            finished_dead: false,
            floorings: Vec::with_capacity(64),
        };
        let widest = rules.things.iter().fold(0.0, |widest, thing| thing.radius.max(widest));
        let map_slots = if setup.revision.spawn_limit_excludes_map() { 1 + map.things.len() } else { 0 };
        let mut sim = Self {
            grid: Grid::new(&map.lines),
            layout,
            actors: Actors::new(bounds, widest, map_slots + MOST_SPAWNED),
            revision: setup.revision,
            state,
            events: Vec::with_capacity(256),
            crossings: Vec::with_capacity(1024),
            nearby: Vec::with_capacity(256),
            flood: Vec::with_capacity(by_sector.len()),
            muffled: Vec::with_capacity(by_sector.len()),
            flooded: by_sector,
            map,
            rules,
        };
        sim.populate(setup.no_monsters);
        sim.place_player(sim.map.start);
        setup.carry.into_iter().for_each(|carry| sim.take_over(carry));
        sim
    }

    fn populate(&mut self, no_monsters: bool) {
        let (rules, start) = (Arc::clone(&self.rules), self.map.start);
        let mut actors = vec![self.fresh_actor(ThingId::PLAYER, start, SectorId(0))];
        for thing in self.map.things.clone() {
            let Some(&kind) = rules.thing_kinds.get(&thing.kind) else { continue };
            let Some(sector) = self.map.sector_at(&self.grid, thing.pose.at) else { continue };
            let rule = &rules[kind];
            // A monster that the way out depends on must be there to be killed.
            let is_spared = no_monsters && rule.is_monster() && thing.trigger.is_none();
            if is_spared || !thing.tiers[rules[self.state.skill].things as usize] {
                continue;
            }
            let (tag, home) = (
                thing.tag.or(self.map[sector].tag.filter(|_| rule.is_landing)),
                Some((thing.pose.at, thing.pose.angle)),
            );
            let mut actor = Actor { tag, home, trigger: thing.trigger, ..self.fresh_actor(kind, thing.pose, sector) };
            actor.mind.ambush = thing.ambush;
            actor.presence = if thing.waits { Presence::Waiting } else { Presence::Here };
            if rule.is_monster() {
                actor.cursor.delay(actor.serial % STAGGER);
            }
            self.count_in(kind);
            actors.push(actor);
        }
        self.actors.refill(actors);
    }

    fn count_in(&mut self, kind: ThingId) {
        let (rule, tally) = (&self.rules[kind], &mut self.state.tally);
        tally.kills[1] += u32::from(rule.counts);
        tally.treasures[1] += u32::from(rule.gift.as_ref().is_some_and(|gift| gift.is_treasure));
    }

    fn fresh_actor(&mut self, kind: ThingId, Pose { at, angle }: Pose, sector: SectorId) -> Actor {
        let (rule, room) = (&self.rules[kind], Headroom::of(&self.map[sector]));
        let body = Body { at, feet: rule.hangs.map_or(room.floor, |drop| room.ceiling - drop) };
        Actor {
            kind,
            serial: self.actors.next_serial(),
            angle,
            health: rule.health,
            sector,
            tag: None,
            presence: Presence::Here,
            body,
            before: body,
            room,
            velocity: [0.0; 3],
            cursor: Cursor::at(rule.idle),
            is_solid: rule.is_solid,
            trigger: None,
            payload: None,
            owner: None,
            mind: Mind::default(),
            home: None,
        }
    }

    /// With its foot there. Nothing is spawned outside the map.
    pub(crate) fn spawn(&mut self, kind: ThingId, [x, y, feet]: Place, angle: Angle) -> Option<usize> {
        let at = Point::from_units([x, y]);
        let mut actor = self.fresh_actor(kind, Pose { at, angle }, self.map.sector_at(&self.grid, at)?);
        actor.body.feet = feet.max(actor.room.floor);
        actor.before = actor.body;
        let index = self.actors.add(actor)?;
        self.count_in(kind);
        Some(index)
    }

    /// Puts the player there, at rest on the floor.
    pub fn place_player(&mut self, pose: Pose) {
        self.set_down(PLAYER, pose);
        self.state.player.stand_still();
    }

    /// Likewise, or as near as there is room: they may have stood in a door that is now shut.
    /// With no room nearby, they stay where they are.
    pub fn place_player_near(&mut self, pose: Pose) {
        let height = self.rules[ThingId::PLAYER].stature();
        let has_room = |at: &Point| {
            self.map.sector_at(&self.grid, *at).is_some_and(|id| self.map[id].ceiling - self.map[id].floor >= height)
        };
        let ring = |distance: f64| {
            (0..8).map(move |eighth| pose.at.moved((pose.angle + Angle((eighth + 4) << 29)).direction(), distance))
        };
        if let Some(at) = [0.0, 32.0, 64.0, 96.0].into_iter().flat_map(ring).find(has_room) {
            self.place_player(Pose { at, ..pose });
        }
    }

    pub(crate) fn set_down(&mut self, index: usize, Pose { at, angle }: Pose) {
        let sector = self.map.sector_at(&self.grid, at);
        self.actors.put(index, at);
        let actor = &mut self.actors[index];
        actor.room = sector.map_or(Headroom::OUTSIDE, |sector| Headroom::of(&self.map[sector]));
        (actor.sector, actor.angle, actor.velocity) = (sector.unwrap_or(actor.sector), angle, [0.0; 3]);
        actor.body.feet = actor.room.floor;
        actor.before = actor.body;
    }
}
