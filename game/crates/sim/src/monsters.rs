//! What monsters do: wake, chase, and choose when to attack. Each deed says whether its step goes on.

use world::Angle;

use crate::Sim;
use crate::actors::PLAYER;
use crate::attacks::BESIDE;

/// Within this, a monster notices the player even behind it.
const FELT_DISTANCE: f64 = 96.0;
/// Ticks from waking to the first missile.
const REACTION: u64 = 12;
/// A rested monster throws at once when this near; further off, it is less likely to in proportion.
const EAGER_DISTANCE: f64 = 96.0;
/// It does not walk straight at its target until it is this near.
const WEAVING_DISTANCE: f64 = 160.0;
const WEAVE_DEGREES: f64 = 50.0;
/// It looks this many ticks ahead for a clear way.
const PROBE_TICKS: f64 = 3.0;
/// For each step of a chase.
const ROAM_SOUND_CHANCE: f64 = 3.0 / 256.0;

impl Sim {
    pub(crate) fn look(&mut self, index: usize) -> bool {
        let (actor, player) = (&self.actors[index], &self.actors[PLAYER]);
        if !player.is_alive() {
            return true;
        }
        let has_heard = self.state.heard[actor.sector.0 as usize];
        let is_ahead = || (actor.body.at.bearing(player.body.at) - actor.angle).signed_degrees().abs() <= 90.0;
        let is_noticed = || has_heard || actor.body.at.distance(player.body.at) < FELT_DISTANCE || is_ahead();
        let wakes = (has_heard && !actor.mind.ambush) || (is_noticed() && self.sees(index, PLAYER));
        if wakes {
            self.wake(index, PLAYER);
        }
        !wakes
    }

    pub(crate) fn wake(&mut self, index: usize, target: usize) {
        let rule = &self.rules[self.actors[index].kind];
        let (Some(chase), sound, is_loud) = (rule.chase, rule.wake_sound, rule.is_loud) else { return };
        self.actors[index].mind.target = Some(self.actors.handle(target));
        self.actors[index].mind.rested_at = self.state.ticks + REACTION;
        self.play_sound(sound, Some(self.middle(index)).filter(|_| !is_loud));
        self.enter(index, chase);
    }

    /// For trials of a map at its busiest.
    pub fn wake_all(&mut self) {
        for index in PLAYER + 1..self.actors.slots() {
            if self.actors[index].is_here() && self.actors[index].is_alive() {
                self.wake(index, PLAYER);
            }
        }
    }

    pub(crate) fn living_target(&self, index: usize) -> Option<usize> {
        self.actors.find(self.actors[index].mind.target).filter(|&target| self.actors[target].is_alive())
    }

    pub(crate) fn chase(&mut self, index: usize) -> bool {
        let player = self.actors[PLAYER].is_alive().then_some(PLAYER);
        let target = self.living_target(index).or(player);
        self.actors[index].mind.target = target.map(|target| self.actors.handle(target));
        if self.actors[index].payload.take().is_some() {
            self.actors[index].velocity = [0.0; 3];
        }
        if self.heal_nearby(index) {
            return false;
        }
        let roam_sound = self.rules[self.actors[index].kind].roam_sound;
        if roam_sound.is_some() && self.state.random.chance(ROAM_SOUND_CHANCE) {
            self.play_sound(roam_sound, Some(self.middle(index)));
        }
        let (actor, ticks) = (&self.actors[index], self.state.ticks);
        let rule = &self.rules[actor.kind];
        let Some(target) = target else {
            rule.idle.into_iter().for_each(|idle| self.enter(index, idle));
            return false;
        };
        let distance = actor.body.at.distance(self.actors[target].body.at);
        if let Some(melee) = rule.melee.filter(|_| self.is_within(index, target, rule.reach)) {
            self.enter(index, melee);
            return false;
        }
        let may_throw = ticks >= actor.mind.rested_at && (rule.range[0]..=rule.range[1]).contains(&distance);
        if let Some(missile) = rule.missile.filter(|_| may_throw)
            && self.state.random.chance(EAGER_DISTANCE / distance.max(1.0))
        {
            let rest = if self.rules[self.state.skill].is_fast { 0 } else { u32::from(rule.rest) };
            let is_seen = self.sees(index, target);
            let wait = if is_seen { u64::from(rest + self.state.random.below(rest + 1)) } else { REACTION };
            self.actors[index].mind.rested_at = ticks + wait;
            if is_seen {
                self.enter(index, missile);
                return false;
            }
        }
        let mind = self.actors[index].mind;
        if mind.is_blocked || ticks >= mind.steers_at {
            self.steer(index, target, distance);
        }
        true
    }

    /// Whether a blow of that reach would land.
    pub(crate) fn is_within(&self, index: usize, target: usize, reach: f64) -> bool {
        let [(own, own_rule), (other, other_rule)] =
            [index, target].map(|index| (self.actors[index].body, &self.rules[self.actors[index].kind]));
        let gap = (other.feet - own.feet - own_rule.stature()).max(own.feet - other.feet - other_rule.stature());
        own.at.distance(other.at) <= reach + other_rule.radius && gap < reach / 4.0 && self.sees(index, target)
    }

    /// Takes the clear way that is nearest to the one that it wants, and keeps to it for a while.
    fn steer(&mut self, index: usize, target: usize, distance: f64) {
        let (actor, random) = (&self.actors[index], &mut self.state.random);
        let (rule, at) = (&self.rules[actor.kind], actor.body.at);
        let hand = if random.chance(0.5) { 1.0 } else { -1.0 };
        let swerve = match distance {
            _ if distance < rule.keeps_off => hand * 110.0,
            ..WEAVING_DISTANCE => 0.0,
            _ => random.stray(WEAVE_DEGREES),
        };
        let wanted = at.bearing(self.actors[target].body.at) + Angle::from_degrees(swerve);
        // A door that it can open is no reason to turn aside, so it tries the straight way unless that has just failed.
        let is_clear =
            |angle: &Angle| self.footing(index, at.moved(angle.direction(), rule.speed * PROBE_TICKS), true).is_ok();
        let detours = [40.0, -40.0, 85.0, -85.0, 130.0, -130.0, 180.0]
            .map(|degrees| wanted + Angle::from_degrees(hand * degrees));
        let (angle, ticks) = match actor.mind.is_blocked {
            true => (detours.into_iter().find(is_clear).unwrap_or(wanted), 16),
            false => (wanted, if distance < WEAVING_DISTANCE { 2 } else { 10 }),
        };
        let steers_at = self.state.ticks + u64::from(ticks + self.state.random.below(2 * ticks));
        let actor = &mut self.actors[index];
        (actor.angle, actor.mind.is_blocked, actor.mind.steers_at) = (angle, false, steers_at);
    }

    pub(crate) fn face(&mut self, index: usize) {
        if let Some(target) = self.actors.find(self.actors[index].mind.target) {
            let concealment = if target == PLAYER { self.concealment() } else { 0.0 };
            let wide = if concealment > 0.0 { self.state.random.stray(concealment) } else { 0.0 };
            self.actors[index].angle =
                self.actors[index].body.at.bearing(self.actors[target].body.at) + Angle::from_degrees(wide);
        }
    }

    pub(crate) fn follow(&mut self, index: usize) {
        let Some(target) = self.actors.find(self.actors[index].mind.target).map(|target| self.actors[target]) else {
            return;
        };
        let at = target.body.at.moved(target.angle.direction(), BESIDE);
        self.actors.put(index, if self.map.sector_at(&self.grid, at).is_some() { at } else { target.body.at });
        let actor = &mut self.actors[index];
        (actor.sector, actor.room, actor.body.feet) = (target.sector, target.room, target.body.feet);
    }

    pub(crate) fn track(&mut self, index: usize) -> bool {
        let is_seen = self.living_target(index).is_some_and(|target| self.sees(index, target));
        match self.rules[self.actors[index].kind].chase.filter(|_| !is_seen) {
            Some(chase) => self.enter(index, chase),
            None => self.face(index),
        }
        is_seen
    }
}
