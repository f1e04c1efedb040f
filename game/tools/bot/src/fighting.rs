//! Whom to fight, and with what. It knows no weapon by name, and judges each by its rules.

use sim::{Actor, Sim};
use world::Rules;
use world::rules::{Attack, AttackKind, Condition, Step, StepId, Weapon, WeaponId};

const SIGHT: f64 = 1100.0;
/// What sleeps is left alone beyond this.
const SLEEPER_SIGHT: f64 = 600.0;

pub fn is_in_sight(sim: &Sim, actor: &Actor) -> bool {
    let (eye, heights) = (sim.camera(), [actor.feet(), actor.feet() + sim.rules()[actor.kind].stature()]);
    let slopes = sim.sight(eye.at, eye.height, actor.at(), heights);
    slopes.is_some_and(|[low, high]| (high - low) * actor.at().distance(eye.at) > 12.0 && (low + high).abs() < 1.5)
}

/// The nearest in sight, of those that are not `ignored`.
pub fn foe(sim: &Sim, ignored: impl Fn(&Actor) -> bool) -> Option<&Actor> {
    let distance = |actor: &Actor| actor.at().distance(sim.avatar().at());
    let is_foe = |actor: &&Actor| {
        actor.is_alive()
            && sim.rules()[actor.kind].is_monster()
            && distance(actor) < if actor.is_awake() { SIGHT } else { SLEEPER_SIGHT }
            && !ignored(actor)
            && is_in_sight(sim, actor)
    };
    sim.actors().filter(is_foe).min_by_key(|actor| distance(actor) as u32)
}

fn steps(rules: &Rules, first: StepId) -> impl Iterator<Item = Step> {
    std::iter::successors(Some(first), |&step| rules[step].next).take(64).map(|step| rules[step])
}

pub fn first_attack(rules: &Rules, first: StepId) -> Option<Attack> {
    steps(rules, first).find_map(|step| Some(rules[step.attack?]))
}

/// The weapon that would hurt the foe the fastest, and how near it must be used.
pub fn best_weapon(sim: &Sim, foe: &Actor) -> Option<(WeaponId, f64)> {
    let rated = sim.player().inventory.loaded(sim.rules()).map(|weapon| {
        let (rate, range) = rate(sim, &sim.rules()[weapon], foe);
        // Changing takes time.
        (rate * if sim.player().hand.wanted == Some(weapon) { 1.6 } else { 1.0 }, weapon, range)
    });
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, weapon, range)| (weapon, range))
}

/// Damage a tick, and its range.
fn rate(sim: &Sim, weapon: &Weapon, foe: &Actor) -> (f64, f64) {
    let (rules, distance) = (sim.rules(), foe.at().distance(sim.avatar().at()));
    // What comes after the choice to fire again is not waited for.
    let cycle = || steps(rules, weapon.fire).take_while(|step| !matches!(step.jump, Some((_, Condition::Firing))));
    let ticks: u32 = cycle().map(|step| u32::from(step.ticks.unwrap_or(u16::MAX))).sum();
    let ticks = ticks / cycle().filter(|step| step.attack.is_some()).count().max(1) as u32;
    let Some(attack) = first_attack(rules, weapon.fire) else { return (0.0, 0.0) };
    let landing = (rules[foe.kind].radius / (distance * attack.spread[0].to_radians() / 2.0).max(1.0)).min(1.0);
    let damage = f64::from(attack.damage) * f64::from(attack.dice + 1) / 2.0 * f64::from(attack.count) * landing;
    let (damage, range) = match attack.kind {
        AttackKind::Melee => (if distance < attack.range + 24.0 { damage / 2.0 } else { 0.01 }, attack.range),
        AttackKind::Projectile(thing, _) => match rules[thing].death.and_then(|death| first_attack(rules, death)) {
            Some(blast) if distance < blast.range + 96.0 || distance > 640.0 || foe.health < blast.damage / 2 => {
                (0.0, SIGHT)
            }
            blast => (damage + blast.map_or(0.0, |blast| blast.damage.into()), SIGHT),
        },
        _ => (damage, attack.range),
    };
    (damage / f64::from(ticks.max(1)), range)
}
