//! Steers the player along the chain.
//!
//! A pull only sets the player's velocity. The game does the moving, so no pull can go through a wall.

use pilaster_api::gameplay::{Actor, ActorId, Game, Hit, HitKind, Vector};

/// The game takes this much from the player's upward speed in each tick.
const GRAVITY: f64 = 1.0;
/// The fraction of the way from the player's velocity to the wanted one that each tick covers.
const RESPONSE: f64 = 0.5;
/// Near the goal, the wanted speed is this fraction of the distance, so that the player does not overshoot.
const BRAKING: f64 = 0.28;
/// A hook that bites this far below a ledge still lifts the player onto it.
const LEDGE_REACH: f64 = 72.0;
/// The speed at which the player rises over a ledge, or ducks under a lintel.
const CLIMB_SPEED: f64 = 9.0;
/// The pull is over when the player is this close to the goal.
const ARRIVAL_DISTANCE: f64 = 8.0;
/// The pull is also over when the player has come no closer for this many ticks.
const MAX_TICKS_STALLED: u32 = 12;
/// A player who is this close to the goal can hang there. One who has lost this much ground has been teleported.
const SLACK: f64 = 96.0;

#[derive(Default)]
pub struct Pull {
    /// Where the hook has bitten.
    pub anchor: Vector,
    /// The actor that the hook has bitten, if any. The anchor and the goal follow it.
    victim: Option<ActorId>,
    /// Where the player's feet should end up.
    goal: Vector,
    /// The closest that the player has been to the goal.
    least_distance: f64,
    ticks_stalled: u32,
}

pilaster_api::impl_state!(Pull { anchor, victim, goal, least_distance, ticks_stalled });

impl Pull {
    pub fn towards(game: &Game<'_>, hit: &Hit) -> Self {
        let player = game.player_actor();
        let victim = if let HitKind::Actor(victim) = hit.kind() { Some(victim) } else { None };
        let goal = ledge_above(game, &player, hit).unwrap_or_else(|| place_beside(game, &player, hit));
        Self { anchor: hit.position, victim, goal, least_distance: f64::MAX, ticks_stalled: 0 }
    }

    /// Pulls the player for one tick, at up to `top_speed`. Returns false when the hook should let go.
    pub fn tick(&mut self, game: &mut Game<'_>, top_speed: f64) -> bool {
        let player = game.player_actor();
        if let Some(victim) = self.victim {
            let Some(victim) = game.actor(victim).filter(Actor::is_alive) else { return false };
            let gap = victim.radius + player.radius + ARRIVAL_DISTANCE;
            self.anchor = victim.centre();
            self.goal = victim.position + (player.position - victim.position).flat().with_length(gap);
        }

        let distance = player.position.distance(self.goal);
        if distance < self.least_distance - 1.0 {
            self.least_distance = distance;
            self.ticks_stalled = 0;
        } else {
            self.ticks_stalled = self.ticks_stalled.saturating_add(1);
        }
        let is_over = distance < ARRIVAL_DISTANCE || self.ticks_stalled > MAX_TICKS_STALLED;
        if distance - SLACK > self.least_distance {
            return false;
        }
        if is_over && !self.is_hanging(game, distance) {
            // The player stops dead, or they could slide off the ledge that they have just reached.
            game.set_velocity(player.id, Vector::ZERO);
            return false;
        }

        let mut wanted = (self.goal - player.position).with_length(top_speed.min(distance * BRAKING));
        match climb_needed(game, &player, self.goal) {
            Some(climb) if climb > 0.0 => wanted.z = wanted.z.max(climb),
            Some(climb) => wanted.z = wanted.z.min(climb),
            None => {}
        }
        let velocity = player.velocity + (wanted - player.velocity) * RESPONSE;
        game.set_velocity(player.id, velocity + Vector::UP * GRAVITY)
    }

    /// A player who holds fire stays on a wall or a ceiling, and does not drop at the end of the pull.
    fn is_hanging(&self, game: &Game<'_>, distance: f64) -> bool {
        let is_off_floor =
            game.sector_at(self.goal).is_some_and(|sector| self.goal.z > sector.floor + ARRIVAL_DISTANCE);
        game.player().is_firing && self.victim.is_none() && is_off_floor && distance < SLACK
    }
}

/// The place on top of the wall that was hit, if the top is within reach and the player has room there.
fn ledge_above(game: &Game<'_>, player: &Actor<'_>, hit: &Hit) -> Option<Vector> {
    if hit.kind() != HitKind::Wall {
        return None;
    }
    let below = game.sector_at(hit.position + hit.normal)?;
    let ledge = game.sector_at(hit.position - hit.normal)?;
    let is_in_reach = (0.0..=LEDGE_REACH).contains(&(ledge.floor - hit.position.z));
    let has_room = ledge.ceiling.min(below.ceiling) - ledge.floor >= player.height;
    let inside = hit.position - hit.normal * player.radius;
    (is_in_reach && has_room).then_some(Vector { z: ledge.floor, ..inside })
}

/// The place that brings the player's eye as close to the hook as their body allows.
fn place_beside(game: &Game<'_>, player: &Actor<'_>, hit: &Hit) -> Vector {
    let eye_height = game.player().eye.z - player.position.z;
    let mut place = hit.position + hit.normal.flat() * (player.radius + 1.0) - Vector::UP * eye_height;
    if let Some(sector) = game.sector_at(place) {
        place.z = place.z.min(sector.ceiling - player.height).max(sector.floor);
    }
    place
}

/// The chain is thinner than the player, so it can pass a ledge or a lintel that would stop them. Returns the upward
/// speed that takes the player through the opening ahead, if they are not yet in line with it.
fn climb_needed(game: &Game<'_>, player: &Actor<'_>, goal: Vector) -> Option<f64> {
    let way = (goal - player.position).flat();
    let feet = player.position.z;
    for radii_ahead in [1.0, 1.5, 2.0, 3.0] {
        let ahead = player.position + way.with_length(way.length().min(radii_ahead * player.radius));
        let sector = game.sector_at(ahead)?;
        if sector.ceiling - sector.floor < player.height {
            return None;
        }
        if feet < sector.floor {
            return Some(CLIMB_SPEED.min(sector.floor - feet));
        }
        if feet + player.height > sector.ceiling {
            return Some(-CLIMB_SPEED);
        }
    }
    None
}
