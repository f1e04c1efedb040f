//! Monster AI: waking, chasing, and choosing when to attack.

use world::rules::{ActorFlags, Physics};
use world::{Angle, Bounds, Point};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::attacks::SMITE_OFFSET;

/// Within this distance, a monster notices the player even behind its back.
const NOTICE_DISTANCE: f64 = 96.0;
/// A friend that has no enemy follows the player, and stays about this far away.
const FRIEND_DISTANCE: f64 = 128.0;
/// A monster that could not see its target waits this many ticks before it tries to fire again.
const BLIND_WAIT_TICKS: u64 = 12;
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
    /// Wakes the monster if it notices the player or an enemy. Returns whether the rest of the current step should run.
    pub(crate) fn look_for_enemy(&mut self, monster: ActorSlot) -> bool {
        let noticed = self.notices_player(monster).then_some(PLAYER);
        let noticed = noticed.or_else(|| self.nearest_enemy(monster, 180.0));
        if let Some(noticed) = noticed {
            self.wake(monster, noticed);
        }
        noticed.is_none()
    }

    fn notices_player(&self, monster: ActorSlot) -> bool {
        let actor = &self.actors[monster];
        let player = &self.actors[PLAYER];
        if !player.is_alive() {
            return false;
        }
        let has_heard = self.state.sectors_with_noise[actor.sector.0 as usize];
        let is_near = || actor.body.at.distance(player.body.at) < NOTICE_DISTANCE;
        let is_noticed = || has_heard || is_near() || self.is_in_view(monster, PLAYER, 180.0);
        (has_heard && !actor.flags.has(ActorFlags::AMBUSH)) || (is_noticed() && self.sees(monster, PLAYER))
    }

    pub(crate) fn wake(&mut self, monster: ActorSlot, target: ActorSlot) {
        let rule = &self.rules[self.actors[monster].kind];
        let Some(chase) = rule.chase else { return };
        let sound = rule.wake_sound;
        let is_loud = self.actors[monster].flags.has(ActorFlags::LOUD);
        let reaction_ticks = u64::from(rule.reaction_ticks);
        self.actors[monster].ai.target = Some(self.actors.handle(target));
        self.actors[monster].ai.next_missile_tick = self.state.ticks + reaction_ticks;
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
    pub(crate) fn chase(&mut self, monster: ActorSlot, gives_up: bool) -> bool {
        if monster == PLAYER {
            return true;
        }
        let target = match self.living_target(monster) {
            _ if self.actors[monster].is_friendly() => self.choose_friends_target(monster),
            Some(target) => Some(target),
            None => self.choose_new_target(monster, gives_up),
        };
        self.actors[monster].ai.target = target.map(|target| self.actors.handle(target));
        let actor = &mut self.actors[monster];
        if !actor.flags.has(ActorFlags::MISSILE) && actor.contact_attack.take().is_some() {
            actor.velocity = [0.0; 3];
        }
        if let Some(heal) = self.rules[actor.kind].heal
            && self.resurrect_nearby(monster, heal).is_some()
        {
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
        let is_hostile = !self.are_allies(monster, target);
        if let Some(melee) = rule.melee
            && is_hostile
            && self.is_in_melee_range(monster, target, rule.melee_range)
        {
            self.enter_state(monster, melee);
            return false;
        }
        let may_fire = is_hostile
            && ticks >= actor.ai.next_missile_tick
            && (rule.min_missile_range..=rule.max_missile_range).contains(&distance);
        if let Some(missile) = rule.missile
            && may_fire
            && self.state.random.chance(SURE_FIRE_DISTANCE / distance.max(1.0))
        {
            let rest = if self.is_fast_skill { 0 } else { u32::from(rule.missile_cooldown) };
            let is_seen = self.sees(monster, target);
            let wait = if is_seen { u64::from(rest + self.state.random.below(rest + 1)) } else { BLIND_WAIT_TICKS };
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

    /// The target of a monster that has lost its own.
    fn choose_new_target(&mut self, monster: ActorSlot, gives_up: bool) -> Option<ActorSlot> {
        let knows_player = self.actors[PLAYER].is_alive() && (!gives_up || self.sees(monster, PLAYER));
        knows_player.then_some(PLAYER).or_else(|| self.nearest_enemy(monster, 360.0))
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
        let is_following = self.are_allies(monster, target);
        let retreat_distance = if is_following { FRIEND_DISTANCE } else { self.rules[actor.kind].retreat_distance };
        let random = &mut self.state.random;
        let at = actor.body.at;
        let turn_sign = if random.chance(0.5) { 1.0 } else { -1.0 };
        let swerve = match distance {
            _ if distance < retreat_distance => turn_sign * 110.0,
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
        let speed = self.walk_speed(monster);
        let length = speed * PROBE_TICKS.max(self.stride_of(monster, speed).short_ticks.into());
        let ends = Angle::directions(detours).map(|direction| body.at.moved(direction, length));
        let are_blocked = self.collider(monster).are_blocked_by_actors(body, ends, length.abs());
        let around = Bounds::around(body.at).grown((length.abs() * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1);
        for detour in (0..detours.len()).filter(|&detour| !are_blocked[detour]) {
            self.cache_lines(monster, around, || around);
            if self.check_step(monster, ends[detour], true).is_ok() {
                return Some(detours[detour]);
            }
        }
        None
    }

    pub(crate) fn face(&mut self, actor: ActorSlot, target: Option<ActorSlot>) {
        if let Some(target) = target {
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
        let enemy = self.living_target(monster).filter(|&target| !self.are_allies(monster, target));
        let is_seen = enemy.is_some_and(|enemy| self.sees(monster, enemy));
        match self.rules[self.actors[monster].kind].chase {
            Some(chase) if !is_seen => self.enter_state(monster, chase),
            _ => self.face(monster, self.actors.find(self.actors[monster].ai.target)),
        }
        is_seen
    }
}
