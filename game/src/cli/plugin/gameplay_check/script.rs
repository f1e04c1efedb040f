//! Plays the arena so that as many behaviours run as possible.
//!
//! The script remembers nothing. Each tick's input follows from the tick's number and the game as it stands, so a run
//! that begins at a save gets the same input as the run that made the save.

use anyhow::{Result, anyhow, bail};
use formats::interface::{Cheat, CheatEffect};
use session::Session;
use sim::{Command, Outcome, Sim, SimActor, WeaponChoice};
use world::rules::WeaponId;
use world::{Angle, Point, Pose};

use super::arena::{Arena, EXIT, MAP_NAME};

/// The player fights in rounds, and takes the exit at the end of the last. In the next map, they wait to be killed.
const ROUND_TICKS: u64 = 700;
const EXIT_TICK: u64 = 3 * ROUND_TICKS;
pub const LAST_TICK: u64 = EXIT_TICK + 2 * ROUND_TICKS;
/// In each round the player first stands to be shot at, then walks up to be struck, and then fights back.
const APPROACH_FROM: u64 = 160;
const FIGHT_FROM: u64 = 280;
const TICKS_PER_WEAPON: u64 = 84;
/// Fire is held for `TICKS_FIRING` of every `FIRE_PERIOD` ticks, since a weapon may act on the button's release.
const FIRE_PERIOD: u64 = 42;
const TICKS_FIRING: u64 = 32;
/// While fighting back, the player is put on a pickup this often.
const PICKUP_PERIOD: u64 = 28;
const LOW_HEALTH: i32 = 90;

/// Plays the tick with this number. The first is 1.
pub fn play_tick(session: &mut Session, arena: &Arena, tick: u64) -> Result<()> {
    if session.sim().outcome() == Some(Outcome::Finished) {
        session.go_to_next_map().map_err(|error| anyhow!("{error}"))?;
    }
    if tick <= EXIT_TICK {
        help_player(session, tick)?;
    }
    let command = command(session.sim(), arena, tick);
    session.tick(&command);
    if let Some(fault) = session.sim().gameplay_faults().next() {
        bail!("{fault}");
    }
    Ok(())
}

/// Keeps the player alive and armed, and takes them to each pickup in turn.
fn help_player(session: &mut Session, tick: u64) -> Result<()> {
    let was_killed = !session.sim().player_actor().is_alive();
    if was_killed {
        session.warp(MAP_NAME)?;
    }
    let mut effects = Vec::new();
    if session.sim().player_actor().health < LOW_HEALTH {
        effects.push(CheatEffect::Heal);
    }
    if was_killed || tick % ROUND_TICKS == FIGHT_FROM {
        effects.push(CheatEffect::Weapons);
    }
    session.apply_cheat(&Cheat { effects, ..Cheat::default() })?;

    let sim = session.sim();
    let exit = Point::from_units(EXIT);
    let pickups = sim.actors().filter(|actor| sim.rules()[actor.kind].pickup.is_some());
    let places = Vec::from_iter(pickups.map(SimActor::at).filter(|&at| at != exit));
    let is_visit_due = tick % ROUND_TICKS >= FIGHT_FROM && tick.is_multiple_of(PICKUP_PERIOD);
    let visit = is_visit_due.then(|| in_turn(&places, tick / PICKUP_PERIOD)).flatten();
    if let Some(at) = if tick == EXIT_TICK { Some(exit) } else { visit } {
        let angle = sim.player_actor().angle;
        session.level_mut().place_player(Pose { at, angle });
    }
    Ok(())
}

fn command(sim: &Sim, arena: &Arena, tick: u64) -> Command {
    let player = sim.player_actor();
    let victims = sim.actors().filter(|actor| actor.is_alive() && actor.serial != player.serial);
    let distance_to = |actor: &SimActor| player.at().distance(actor.at());
    let nearest = victims.min_by(|first, second| distance_to(first).total_cmp(&distance_to(second)));
    // With nothing left to fight, the player turns slowly, and so fires at every wall.
    let turn = nearest.map_or(Angle::from_degrees(2.0), |victim| player.at().angle_to(victim.at()) - player.angle);
    let moving = Command { turn, aim_assist: true, ..Command::default() };

    let in_round = tick % ROUND_TICKS;
    if !player.is_alive() || in_round < APPROACH_FROM {
        moving
    } else if in_round < FIGHT_FROM || tick > EXIT_TICK {
        Command { forward: 127, operate: tick.is_multiple_of(FIRE_PERIOD), ..moving }
    } else {
        let weapon = choose_weapon(sim, arena, tick / TICKS_PER_WEAPON);
        Command { forward: 40, fire: tick % FIRE_PERIOD < TICKS_FIRING, weapon, ..moving }
    }
}

/// The key to press for the weapon whose turn it is. The plugin's own weapons get every other turn.
fn choose_weapon(sim: &Sim, arena: &Arena, turn: u64) -> Option<WeaponChoice> {
    let rules = sim.rules();
    let held = Vec::from_iter(sim.player().inventory.loaded_weapons(rules));
    let is_own = |weapon: &WeaponId| arena.weapons.contains(&rules[*weapon].name);
    let (own, others): (Vec<_>, Vec<_>) = held.into_iter().partition(is_own);
    let wanted = match (own.is_empty(), turn.is_multiple_of(2)) {
        (true, _) => in_turn(&others, turn),
        (false, true) => in_turn(&own, turn / 2),
        (false, false) => in_turn(&others, turn / 2),
    }?;
    (sim.player().weapon_state.wanted_weapon != Some(wanted)).then_some(WeaponChoice::Slot(rules[wanted].slot))
}

fn in_turn<T: Copy>(items: &[T], turn: u64) -> Option<T> {
    Some(items[(turn as usize).checked_rem(items.len())?])
}
