//! Finds places in any map, by taking random walks from where the player stands.

use std::f64::consts::{PI, TAU};

use pilaster_api::gameplay::{Game, Vector};

/// The kind of thing that the player is.
const PLAYER: &str = "player";
const WALKS: u32 = 8;
const STEPS_PER_WALK: u32 = 16;
const STEP_LENGTH: f64 = 56.0;
const PICKUP_TRIES: u32 = 24;

/// A place where a kind of monster fits, from which it can walk to the player, and which is at least `distance` away.
pub fn for_monster(game: &mut Game<'_>, kind: &str, distance: f64) -> Option<Vector> {
    let player = game.player_actor().position;
    for _ in 0..WALKS {
        if let Some(place) = walk_away(game, kind)
            && (place - player).flat().length() >= distance
        {
            return Some(place);
        }
    }
    None
}

/// A place that the player can walk to and back from, ahead of them if possible. The last resort is at their feet.
pub fn for_pickup(game: &mut Game<'_>) -> Vector {
    let player = game.player_actor();
    for tries in 0..PICKUP_TRIES {
        let spread = 0.6 + PI * f64::from(tries) / f64::from(PICKUP_TRIES);
        let direction = Vector::from_angle(player.angle + game.random_between(-spread, spread));
        let point = player.position + direction * game.random_between(80.0, 200.0);
        if let Some(place) = safe_floor(game, point)
            && game.fits(PLAYER, place)
            && game.can_walk(PLAYER, player.position, place)
            && game.can_walk(PLAYER, place, player.position)
        {
            return place;
        }
    }
    player.position
}

/// Walks away from the player by steps that the monster could take back. Returns the farthest place where it fits.
fn walk_away(game: &mut Game<'_>, kind: &str) -> Option<Vector> {
    let player = game.player_actor().position;
    let has_missile = game.kind(kind)?.has_missile;
    let mut heading = game.random_between(0.0, TAU);
    let mut here = player + Vector::from_angle(heading) * STEP_LENGTH;
    // The first step is the player's, who may stand nearer to a wall than a wide monster can. It may also be down from
    // a ledge, for a monster that can shoot from below.
    if !(game.can_walk(PLAYER, here, player) || (has_missile && game.can_walk(PLAYER, player, here))) {
        return None;
    }

    let mut farthest: Option<Vector> = None;
    for _ in 0..STEPS_PER_WALK {
        let next = here + Vector::from_angle(heading) * STEP_LENGTH;
        if !game.can_walk(kind, next, here) {
            heading += game.random_between(-2.0, 2.0);
            continue;
        }
        here = next;
        if let Some(place) = safe_floor(game, here)
            && farthest.is_none_or(|farthest| place.distance(player) > farthest.distance(player))
            && game.fits(kind, place)
        {
            farthest = Some(place);
        }
    }
    farthest
}

/// The point on the floor, unless it is outside the map or the floor is harmful.
fn safe_floor(game: &Game<'_>, point: Vector) -> Option<Vector> {
    let sector = game.sector_at(point).filter(|sector| !sector.is_harmful)?;
    Some(Vector { z: sector.floor, ..point })
}
