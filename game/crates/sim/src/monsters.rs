//! Monster AI: waking, chasing, and choosing when to attack.

use world::rules::Physics;
use world::{Angle, Bounds, Point};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::attacks::SMITE_OFFSET;

/// Within this distance, a monster notices the player even behind its back.
const NOTICE_DISTANCE: f64 = 96.0;
/// The ticks from a monster's waking to its first missile attack.
const REACTION_TICKS: u64 = 12;
/// A monster that is ready to fire does so at once within this distance. Further away, the chance falls in inverse
/// proportion to the distance.
const SURE_FIRE_DISTANCE: f64 = 96.0;
/// A monster zigzags, and walks straight at its target only within this distance.
const WEAVING_DISTANCE: f64 = 160.0;
const WEAVE_DEGREES: f64 = 50.0;
/// A blocked monster looks this many ticks ahead for a clear direction.
const PROBE_TICKS: f64 = 3.0;
/// A blocked monster tries these turns away from the direction that it wants, in order.
const DETOUR_DEGREES: [f64; 7] = [40.0, -40.0, 85.0, -85.0, 130.0, -130.0, 180.0];
const COMPASS_DEGREES: [f64; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
/// The chance that a monster plays its roaming sound, at each step of a chase.
const ROAM_SOUND_CHANCE: f64 = 3.0 / 256.0;

impl Sim {
    /// Wakes the monster if it sees or hears the player. Returns whether the rest of the current step should run.
    pub(crate) fn look_for_player(&mut self, monster: ActorSlot) -> bool {
        let actor = &self.actors[monster];
        let player = &self.actors[PLAYER];
        if !player.is_alive() {
            return true;
        }
        let has_heard = self.state.sectors_with_noise[actor.sector.0 as usize];
        let is_ahead = || (actor.body.at.angle_to(player.body.at) - actor.angle).signed_degrees().abs() <= 90.0;
        let is_noticed = || has_heard || actor.body.at.distance(player.body.at) < NOTICE_DISTANCE || is_ahead();
        let wakes = (has_heard && !actor.ai.ambush) || (is_noticed() && self.sees(monster, PLAYER));
        if wakes {
            self.wake(monster, PLAYER);
        }
        !wakes
    }

    pub(crate) fn wake(&mut self, monster: ActorSlot, target: ActorSlot) {
        let rule = &self.rules[self.actors[monster].kind];
        let Some(chase) = rule.chase else { return };
        let sound = rule.wake_sound;
        let is_loud = rule.is_loud;
        self.actors[monster].ai.target = Some(self.actors.handle(target));
        self.actors[monster].ai.next_missile_tick = self.state.ticks + REACTION_TICKS;
        self.play_sound(sound, (!is_loud).then(|| self.centre_of(monster)));
        self.enter_state(monster, chase);
    }

    /// Wakes every monster, for testing a map at its busiest.
    pub fn wake_all(&mut self) {
        for actor in self.actors.slots().filter(|&slot| slot != PLAYER) {
            if self.actors[actor].is_here() && self.actors[actor].is_alive() {
                self.wake(actor, PLAYER);
            }
        }
    }

    pub(crate) fn living_target(&self, actor: ActorSlot) -> Option<ActorSlot> {
        self.actors.find(self.actors[actor].ai.target).filter(|&target| self.actors[target].is_alive())
    }

    /// Begins an attack or steers towards the target. Returns whether the rest of the current step should run.
    pub(crate) fn chase(&mut self, monster: ActorSlot) -> bool {
        let player = self.actors[PLAYER].is_alive().then_some(PLAYER);
        let target = self.living_target(monster).or(player);
        self.actors[monster].ai.target = target.map(|target| self.actors.handle(target));
        if self.actors[monster].contact_attack.take().is_some() {
            self.actors[monster].velocity = [0.0; 3];
        }
        if self.heal_nearby(monster) {
            return false;
        }
        let roam_sound = self.rules[self.actors[monster].kind].roam_sound;
        if roam_sound.is_some() && self.state.random.chance(ROAM_SOUND_CHANCE) {
            self.play_sound(roam_sound, Some(self.centre_of(monster)));
        }
        let actor = &self.actors[monster];
        let ticks = self.state.ticks;
        let rule = &self.rules[actor.kind];
        let Some(target) = target else {
            if let Some(idle) = rule.idle {
                self.enter_state(monster, idle);
            }
            return false;
        };
        let distance = actor.body.at.distance(self.actors[target].body.at);
        if let Some(melee) = rule.melee
            && self.is_in_melee_range(monster, target, rule.melee_range)
        {
            self.enter_state(monster, melee);
            return false;
        }
        let may_fire = ticks >= actor.ai.next_missile_tick
            && (rule.min_missile_range..=rule.max_missile_range).contains(&distance);
        if let Some(missile) = rule.missile
            && may_fire
            && self.state.random.chance(SURE_FIRE_DISTANCE / distance.max(1.0))
        {
            let rest = if self.rules[self.state.skill].is_fast { 0 } else { u32::from(rule.missile_cooldown) };
            let is_seen = self.sees(monster, target);
            let wait = if is_seen { u64::from(rest + self.state.random.below(rest + 1)) } else { REACTION_TICKS };
            self.actors[monster].ai.next_missile_tick = ticks + wait;
            if is_seen {
                self.enter_state(monster, missile);
                return false;
            }
        }
        let ai = self.actors[monster].ai;
        if ai.is_blocked || ticks >= ai.next_steer_tick {
            self.steer(monster, target, distance);
        }
        true
    }

    /// Whether a melee attack with the given reach would hit the target.
    pub(crate) fn is_in_melee_range(&self, attacker: ActorSlot, target: ActorSlot, reach: f64) -> bool {
        let own = self.actors[attacker].body;
        let own_rule = &self.rules[self.actors[attacker].kind];
        let other = self.actors[target].body;
        let other_rule = &self.rules[self.actors[target].kind];
        let gap = (other.feet - own.feet - own_rule.effective_height())
            .max(own.feet - other.feet - other_rule.effective_height());
        own.at.distance(other.at) <= reach + other_rule.radius && gap < reach / 4.0 && self.sees(attacker, target)
    }

    /// Chooses the clear direction that is nearest to the wanted one. The monster keeps that direction for a while.
    fn steer(&mut self, monster: ActorSlot, target: ActorSlot, distance: f64) {
        let actor = &self.actors[monster];
        let random = &mut self.state.random;
        let rule = &self.rules[actor.kind];
        let at = actor.body.at;
        let turn_sign = if random.chance(0.5) { 1.0 } else { -1.0 };
        let swerve = match distance {
            _ if distance < rule.retreat_distance => turn_sign * 110.0,
            ..WEAVING_DISTANCE => 0.0,
            _ => random.spread(WEAVE_DEGREES),
        };
        let wanted = at.angle_to(self.actors[target].body.at) + Angle::from_degrees(swerve);
        // A monster should not turn away from a door that it can open. It therefore tries the wanted direction, unless
        // its last step was blocked.
        let (angle, ticks) = if actor.ai.is_blocked {
            (self.clear_detour(monster, wanted, turn_sign).unwrap_or(wanted), 16)
        } else {
            (wanted, if distance < WEAVING_DISTANCE { 2 } else { 10 })
        };
        let steers_at = self.state.ticks + u64::from(ticks + self.state.random.below(2 * ticks));
        let actor = &mut self.actors[monster];
        actor.angle = angle;
        actor.ai.is_blocked = false;
        actor.ai.next_steer_tick = steers_at;
    }

    /// The clear direction that is nearest to `wanted`. `turn_sign` chooses whether left or right is tried first.
    fn clear_detour(&mut self, monster: ActorSlot, wanted: Angle, turn_sign: f64) -> Option<Angle> {
        let turned = |from: Angle| move |degrees: f64| from + Angle::from_degrees(turn_sign * degrees);
        match self.rules.physics {
            Physics::Pilaster => self.first_clear_direction(monster, DETOUR_DEGREES.map(turned(wanted))),
            // Doom's maps have passages that a monster fits through only along a point of the compass.
            Physics::Doom => {
                let nearest_point = Angle::from_degrees((wanted.signed_degrees() / 45.0).round() * 45.0);
                self.first_clear_direction(monster, COMPASS_DEGREES.map(turned(nearest_point)))
            }
        }
    }

    fn first_clear_direction<const COUNT: usize>(
        &mut self,
        monster: ActorSlot,
        detours: [Angle; COUNT],
    ) -> Option<Angle> {
        let body = self.actors[monster].body;
        let length =
            self.rules[self.actors[monster].kind].speed * PROBE_TICKS.max(self.stride_of(monster).short_ticks.into());
        let ends = Angle::directions(detours).map(|direction| body.at.moved(direction, length));
        let are_blocked = self.collider(monster).are_blocked_by_actors(body, ends, length);
        let around = Bounds::around(body.at).grown((length * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1);
        for detour in (0..detours.len()).filter(|&detour| !are_blocked[detour]) {
            self.cache_lines(monster, around, || around);
            if self.check_step(monster, ends[detour], true).is_ok() {
                return Some(detours[detour]);
            }
        }
        None
    }

    pub(crate) fn face_target(&mut self, actor: ActorSlot) {
        if let Some(target) = self.actors.find(self.actors[actor].ai.target) {
            let aim_error = if target == PLAYER { self.aim_error() } else { 0.0 };
            let wide = if aim_error > 0.0 { self.state.random.spread(aim_error) } else { 0.0 };
            self.actors[actor].angle =
                self.actors[actor].body.at.angle_to(self.actors[target].body.at) + Angle::from_degrees(wide);
        }
    }

    pub(crate) fn move_in_front_of_target(&mut self, follower: ActorSlot) {
        let Some(target) = self.actors.find(self.actors[follower].ai.target).map(|target| self.actors[target]) else {
            return;
        };
        let at = target.body.at.moved(target.angle.direction(), SMITE_OFFSET);
        self.actors
            .set_position(follower, if self.map.sector_at(&self.grid, at).is_some() { at } else { target.body.at });
        let actor = &mut self.actors[follower];
        actor.sector = target.sector;
        actor.headroom = target.headroom;
        actor.body.feet = target.body.feet;
    }

    /// Faces the target, or returns to the chase if the target is dead or hidden. Returns whether the rest of the
    /// current step should run.
    pub(crate) fn track_target(&mut self, monster: ActorSlot) -> bool {
        let is_seen = self.living_target(monster).is_some_and(|target| self.sees(monster, target));
        match self.rules[self.actors[monster].kind].chase {
            Some(chase) if !is_seen => self.enter_state(monster, chase),
            _ => self.face_target(monster),
        }
        is_seen
    }
}
