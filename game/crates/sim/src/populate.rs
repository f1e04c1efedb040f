//! Starts a map, and spawns and places actors.

use std::collections::BTreeMap;
use std::sync::Arc;

use world::rules::{ActorFlags, SkillId, ThingId};
use world::{Angle, Grid, Map, Point, Pose, Rules, SectorId};

use crate::actor::{ActorSlot, AiState, PLAYER, Presence, SimActor};
use crate::actors::{Actors, MAX_SPAWNED};
use crate::body::{BodyPosition, Headroom};
use crate::event::WorldPosition;
use crate::forces::Forces;
use crate::map_tables::MapTables;
use crate::random::Random;
use crate::scrollers::Scrollers;
use crate::state_cursor::StateCursor;
use crate::{Carry, Revision, Sim, SimPlayer, SimState, Tally};

/// Monsters start with different delays below this many ticks, so that they do not all think in the same tick.
const STAGGER_TICKS: u32 = 10;

#[derive(Clone, Copy, Default)]
pub struct SimSetup<'a> {
    /// `None` selects the default skill level.
    pub skill: Option<SkillId>,
    pub no_monsters: bool,
    /// What the player carries from the previous map.
    pub carry: Option<&'a Carry>,
    pub revision: Revision,
}

impl Sim {
    /// Starts a map. Things that are outside the map, or not in the rules, are left out.
    pub fn new(mut map: Map, rules: Arc<Rules>, setup: SimSetup<'_>) -> Self {
        if !setup.revision.reads_maps_in_full() {
            map.revert_to_first_revision();
        }
        let bounds = map.bounds();
        let by_sector = vec![false; map.sectors.len()];
        let tables = MapTables::new(&map, &rules);
        let grid = Grid::new(&map.lines);
        let (scrollers, control_sectors) = Scrollers::new(&map, &rules, &tables);
        let total = tables.is_secret.iter().filter(|&&is_secret| is_secret).count() as u32;
        let secrets = world::Progress { count: 0, total };
        let state = SimState {
            ticks: 0,
            random: Random::default(),
            skill: setup.skill.unwrap_or(rules.default_skill()),
            player: SimPlayer::new(&rules),
            movers: Vec::with_capacity(64),
            sectors_with_noise: by_sector.clone(),
            secrets_found: by_sector.clone(),
            triggers_spent: vec![false; map.triggers.len()],
            lines_seen: vec![false; map.lines.len()],
            switches_on: Vec::with_capacity(map.triggers.len()),
            tally: Tally { secrets, ..Tally::default() },
            music: Default::default(),
            outcome: None,
            took_secret_exit: false,
            finished_dead: false,
            changed_floors: Vec::with_capacity(64),
            changed_lightings: BTreeMap::new(),
            triggers_reversed: vec![false; map.triggers.len()],
            control_sectors,
        };
        let map_slots = if setup.revision.spawn_limit_excludes_map() { 1 + map.things.len() } else { 0 };
        let mut sim = Self {
            forces: Forces::new(&map, &grid, &rules, &tables),
            scrollers,
            is_player_walking: false,
            has_aim_assist: false,
            is_fast_skill: false,
            work_left: usize::MAX,
            grid,
            tables,
            music_sectors: Default::default(),
            actors: Actors::new(Arc::clone(&rules), bounds, setup.revision.buries_heaps(), map_slots + MAX_SPAWNED),
            revision: setup.revision,
            state,
            behaviours: Default::default(),
            events: Vec::with_capacity(512),
            impacts: Vec::with_capacity(256),
            crossings: Vec::with_capacity(1024),
            nearby: Vec::with_capacity(256),
            flood: Vec::with_capacity(by_sector.len()),
            muffled: Vec::with_capacity(by_sector.len()),
            flooded: by_sector,
            map,
            rules,
        };
        sim.populate(setup.no_monsters);
        sim.music_sectors = sim.find_music_sectors();
        sim.place_player(sim.map.start);
        if let Some(carry) = setup.carry {
            sim.apply_carry(carry);
        }
        sim
    }

    fn populate(&mut self, no_monsters: bool) {
        let rules = Arc::clone(&self.rules);
        let start = self.map.start;
        let mut actors = vec![self.new_actor(ThingId::PLAYER, start, SectorId(0))];
        for thing in self.map.things.clone() {
            let Some(&kind) = rules.thing_kinds.get(&thing.kind) else { continue };
            let Some(sector) = self.map.sector_at(&self.grid, thing.pose.at) else { continue };
            let rule = &rules[kind];
            // A monster with a trigger is always spawned, because the way to the exit may depend on its death.
            let is_spared = no_monsters && rule.is_monster() && thing.trigger.is_none();
            if is_spared || !thing.tiers[rules[self.state.skill].tier as usize] {
                continue;
            }
            let sector_tag = if rule.is_teleport_destination { self.map[sector].tag } else { None };
            let tag = thing.tag.or(sector_tag);
            let home = Some(thing.pose);
            let mut actor = SimActor { tag, home, trigger: thing.trigger, ..self.new_actor(kind, thing.pose, sector) };
            actor.flags.set(ActorFlags::AMBUSH, thing.ambush || rule.flags.has(ActorFlags::AMBUSH));
            actor.flags.set(ActorFlags::FRIENDLY, thing.is_friendly || actor.is_friendly());
            actor.presence = if thing.waits_for_summon { Presence::Waiting } else { Presence::Here };
            if rule.is_monster() {
                actor.cursor.delay(actor.serial % STAGGER_TICKS);
            }
            self.add_to_totals(&actor);
            actors.push(actor);
        }
        self.actors.refill(actors);
    }

    fn add_to_totals(&mut self, actor: &SimActor) {
        let rule = &self.rules[actor.kind];
        let tally = &mut self.state.tally;
        tally.kills.total += u32::from(actor.counts_as_kill());
        tally.treasures.total += u32::from(rule.pickup.as_ref().is_some_and(|gift| gift.is_treasure));
    }

    fn new_actor(&mut self, kind: ThingId, Pose { at, angle }: Pose, sector: SectorId) -> SimActor {
        let rule = &self.rules[kind];
        let headroom = Headroom::of(&self.map[sector]);
        let feet = match rule.ceiling_offset {
            Some(drop) => headroom.ceiling - drop,
            None if rule.starts_at_ceiling => (headroom.ceiling - rule.effective_height()).max(headroom.floor),
            None => headroom.floor,
        };
        let body = BodyPosition { at, feet };
        SimActor {
            kind,
            serial: self.actors.next_serial(),
            angle,
            health: rule.health,
            sector,
            tag: None,
            presence: Presence::Here,
            body,
            previous_body: body,
            glide_ticks: 1,
            headroom,
            velocity: [0.0; 3],
            cursor: StateCursor::at(rule.idle),
            flags: rule.flags,
            trigger: None,
            contact_attack: rule.impact.filter(|_| rule.flags.has(ActorFlags::MISSILE)),
            owner: None,
            ai: AiState::default(),
            home: None,
        }
    }

    /// Spawns an actor with its feet at the given position. Nothing is spawned outside the map.
    pub(crate) fn spawn(&mut self, kind: ThingId, [x, y, feet]: WorldPosition, angle: Angle) -> Option<ActorSlot> {
        let at = Point::from_units([x, y]);
        let mut actor = self.new_actor(kind, Pose { at, angle }, self.map.sector_at(&self.grid, at)?);
        actor.body.feet = feet.max(actor.headroom.floor);
        actor.previous_body = actor.body;
        if actor.is_solid() && !actor.is_alive() && self.revision.limits_work() {
            actor.flags.set(ActorFlags::SOLID, self.actors.admit_obstacle());
        }
        let slot = self.actors.add(actor)?;
        self.add_to_totals(&actor);
        self.run_spawn_hooks(slot);
        Some(slot)
    }

    /// Puts the player at `pose`, at rest on the floor.
    pub fn place_player(&mut self, pose: Pose) {
        self.place_actor(PLAYER, pose);
        self.state.player.reset_step_lag();
    }

    /// Puts the player at `pose`, or at the nearest place with enough headroom: the pose may be in a door that is now
    /// shut. If there is no such place nearby, the player does not move.
    pub fn place_player_near(&mut self, pose: Pose) {
        let height = self.rules[ThingId::PLAYER].effective_height();
        let has_room = |at: &Point| {
            self.map.sector_at(&self.grid, *at).is_some_and(|id| self.map[id].ceiling - self.map[id].floor >= height)
        };
        // Eight points on a circle, starting behind the pose. An eighth of a turn is `1 << 29`.
        let ring = |distance: f64| {
            (0..8).map(move |eighth| pose.at.moved((pose.angle + Angle((eighth + 4) << 29)).direction(), distance))
        };
        if let Some(at) = [0.0, 32.0, 64.0, 96.0].into_iter().flat_map(ring).find(has_room) {
            self.place_player(Pose { at, ..pose });
        }
    }

    pub(crate) fn place_actor(&mut self, actor: ActorSlot, Pose { at, angle }: Pose) {
        let sector = self.map.sector_at(&self.grid, at);
        self.actors.set_position(actor, at);
        let data = &mut self.actors[actor];
        data.headroom = sector.map_or(Headroom::OUTSIDE, |sector| Headroom::of(&self.map[sector]));
        data.sector = sector.unwrap_or(data.sector);
        data.angle = angle;
        data.velocity = [0.0; 3];
        let hangs = self.rules[data.kind].ceiling_offset.filter(|_| self.revision.placed_things_hang());
        data.body.feet = hangs.map_or(data.headroom.floor, |drop| data.headroom.ceiling - drop);
        data.previous_body = data.body;
    }
}
