//! Chooses which enemy to fight, and with which weapon. Weapons are judged by their rules, never by their names.

use sim::{Sim, SimActor};
use world::Rules;
use world::rules::{Attack, AttackKind, JumpCondition, StateStep, StepId, WeaponId, WeaponRule};

const SIGHT_RANGE: f64 = 1100.0;
/// Sleeping monsters beyond this distance are ignored.
const SLEEPER_SIGHT_RANGE: f64 = 600.0;

pub fn is_in_sight(sim: &Sim, actor: &SimActor) -> bool {
    let eye = sim.camera();
    let heights = [actor.feet(), actor.feet() + sim.rules()[actor.kind].effective_height()];
    let slopes = sim.visible_slopes(eye.at, eye.height, actor.at(), heights);
    slopes.is_some_and(|[low, high]| (high - low) * actor.at().distance(eye.at) > 12.0 && (low + high).abs() < 1.5)
}

/// The nearest monster in sight that is not `ignored`.
pub fn nearest_enemy(sim: &Sim, ignored: impl Fn(&SimActor) -> bool) -> Option<&SimActor> {
    let distance = |actor: &SimActor| actor.at().distance(sim.player_actor().at());
    let is_enemy = |actor: &&SimActor| {
        actor.is_alive()
            && sim.rules()[actor.kind].is_monster()
            && distance(actor) < if actor.is_awake() { SIGHT_RANGE } else { SLEEPER_SIGHT_RANGE }
            && !ignored(actor)
            && is_in_sight(sim, actor)
    };
    sim.actors().filter(is_enemy).min_by_key(|actor| distance(actor) as u32)
}

fn steps(rules: &Rules, first: StepId) -> impl Iterator<Item = StateStep> {
    std::iter::successors(Some(first), |&step| rules[step].next).take(64).map(|step| rules[step])
}

pub fn first_attack(rules: &Rules, first: StepId) -> Option<Attack> {
    steps(rules, first).find_map(|step| Some(rules[step.attack?]))
}

/// The weapon that would damage the enemy fastest, and that weapon's range.
pub fn best_weapon(sim: &Sim, enemy: &SimActor) -> Option<(WeaponId, f64)> {
    let rated = sim.player().inventory.loaded_weapons(sim.rules()).map(|weapon| {
        let (rate, range) = rate(sim, &sim.rules()[weapon], enemy);
        // Prefer the current weapon, because switching takes time.
        (rate * if sim.player().weapon_state.wanted_weapon == Some(weapon) { 1.6 } else { 1.0 }, weapon, range)
    });
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, weapon, range)| (weapon, range))
}

/// Estimates a weapon's damage per tick against an enemy. Also returns the weapon's range.
fn rate(sim: &Sim, weapon: &WeaponRule, enemy: &SimActor) -> (f64, f64) {
    let rules = sim.rules();
    let distance = enemy.at().distance(sim.player_actor().at());
    // Count only the steps before the refire check, because continuous fire skips the rest.
    let cycle = || steps(rules, weapon.fire).take_while(|step| !matches!(step.jump, Some((_, JumpCondition::Firing))));
    let ticks: u32 = cycle().map(|step| u32::from(step.ticks.unwrap_or(u16::MAX))).sum();
    let ticks = ticks / cycle().filter(|step| step.attack.is_some()).count().max(1) as u32;
    let Some(attack) = first_attack(rules, weapon.fire) else { return (0.0, 0.0) };
    let landing = (rules[enemy.kind].radius / (distance * attack.spread[0].to_radians() / 2.0).max(1.0)).min(1.0);
    let damage = f64::from(attack.damage) * f64::from(attack.dice + 1) / 2.0 * f64::from(attack.count) * landing;
    let (damage, range) = match attack.kind {
        AttackKind::Melee => (if distance < attack.range + 24.0 { damage / 2.0 } else { 0.01 }, attack.range),
        AttackKind::Projectile(thing, _) => match rules[thing].death.and_then(|death| first_attack(rules, death)) {
            Some(blast) if distance < blast.range + 96.0 || distance > 640.0 || enemy.health < blast.damage / 2 => {
                (0.0, SIGHT_RANGE)
            }
            blast => (damage + blast.map_or(0.0, |blast| blast.damage.into()), SIGHT_RANGE),
        },
        _ => (damage, attack.range),
    };
    (damage / f64::from(ticks.max(1)), range)
}
