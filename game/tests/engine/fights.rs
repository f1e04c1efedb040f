//! The built-in enemies are easy to read: they show in any light, warn of each attack, and show each hit and kill.
//! The keys and their doors can be told apart without colour.

use std::collections::BTreeSet;

use pilaster::tools::{self, GameOptions};
use world::Rules;
use world::rules::{FrameId, StateStep, StepId, ThingRule};

use crate::shooting_range::{game_folder, room, thing};
use crate::support::command_line::shot;

/// The shortest wind-up that a player can react to, which is about a third of a second.
const MIN_WIND_UP_TICKS: u16 = 12;

fn built_in_rules() -> Rules {
    let campaign = tools::campaign(&[], GameOptions { skill: None, no_monsters: false }).unwrap();
    Rules::clone(campaign.start_without_pictures("temple").unwrap().rules())
}

fn enemies(rules: &Rules) -> Vec<&ThingRule> {
    let enemies = Vec::from_iter(rules.things.iter().filter(|thing| thing.is_monster()));
    assert!(enemies.len() >= 6, "the built-in game has lost some enemies");
    enemies
}

/// Returns every sequence of steps that can follow from `first`, until it ends, loops or returns to the chase.
fn paths(rules: &Rules, thing: &ThingRule, first: Option<StepId>) -> Vec<Vec<StateStep>> {
    let mut finished = Vec::new();
    let mut unfinished = Vec::from_iter(first.map(|first| vec![first]));
    while let Some(path) = unfinished.pop() {
        let last = rules[*path.last().unwrap()];
        let mut successors = vec![last.next];
        if let Some((target, _)) = last.jump {
            successors.push(Some(target));
        }
        for successor in successors {
            match successor {
                Some(step) if successor != thing.chase && !path.contains(&step) => {
                    unfinished.push([&path[..], &[step]].concat());
                }
                _ => finished.push(path.iter().map(|&step| rules[step]).collect()),
            }
        }
    }
    finished
}

/// Returns the steps from `first` onwards that stay long enough to be drawn.
fn shown_steps(rules: &Rules, thing: &ThingRule, first: Option<StepId>) -> Vec<StateStep> {
    paths(rules, thing, first).into_iter().flatten().filter(|step| step.ticks != Some(0)).collect()
}

/// An attack, or several attacks in one tick, and the steps that were shown since the attack before.
struct WarnedAttack {
    name: String,
    wind_up: Vec<StateStep>,
}

fn attacks(rules: &Rules, enemy: &ThingRule) -> Vec<WarnedAttack> {
    let mut attacks = Vec::new();
    for path in [enemy.melee, enemy.missile].into_iter().flat_map(|first| paths(rules, enemy, first)) {
        let mut wind_up = Vec::new();
        let mut has_attacked_in_tick = false;
        for step in path {
            let takes_time = step.ticks != Some(0);
            match step.attack {
                Some(attack) if !has_attacked_in_tick => {
                    let name = format!("the {}'s {}", enemy.name, rules.names.attacks[attack.0 as usize]);
                    attacks.push(WarnedAttack { name, wind_up: std::mem::take(&mut wind_up) });
                }
                None if takes_time => wind_up.push(step),
                _ => {}
            }
            has_attacked_in_tick = !takes_time && (has_attacked_in_tick || step.attack.is_some());
        }
    }
    assert!(!attacks.is_empty(), "the {} has no attack", enemy.name);
    attacks
}

fn frames(steps: &[StateStep]) -> BTreeSet<FrameId> {
    steps.iter().filter_map(|step| step.frame).collect()
}

/// Returns the steps of an enemy that is alive, but is not attacking.
fn calm_steps(rules: &Rules, enemy: &ThingRule) -> Vec<StateStep> {
    let states = [enemy.idle, enemy.chase, enemy.pain, enemy.crash];
    states.into_iter().flat_map(|first| shown_steps(rules, enemy, first)).collect()
}

fn attack_steps(rules: &Rules, enemy: &ThingRule) -> Vec<StateStep> {
    [enemy.melee, enemy.missile].into_iter().flat_map(|first| shown_steps(rules, enemy, first)).collect()
}

#[test]
fn each_attack_follows_a_wind_up_that_starts_with_a_sound_and_is_long_enough_to_react_to() {
    let rules = built_in_rules();
    for enemy in enemies(&rules) {
        for WarnedAttack { name, wind_up } in attacks(&rules, enemy) {
            let ticks: u16 = wind_up.iter().filter_map(|step| step.ticks).sum();
            assert!(ticks >= MIN_WIND_UP_TICKS, "{name} has a wind-up of only {ticks} ticks");
            assert!(wind_up[0].sound.is_some(), "{name} has no sound at the start of its wind-up");
        }
    }
}

#[test]
fn each_wind_up_gives_light_and_has_a_frame_that_nothing_else_uses() {
    let rules = built_in_rules();
    for enemy in enemies(&rules) {
        let mut other_steps = calm_steps(&rules, enemy);
        other_steps.extend(attack_steps(&rules, enemy).into_iter().filter(|step| step.attack.is_some()));
        for WarnedAttack { name, wind_up } in attacks(&rules, enemy) {
            let own = frames(&wind_up);
            assert!(wind_up.iter().all(|step| step.light.is_some()), "{name} has an unlit wind-up");
            assert!(
                !own.is_empty() && own.is_disjoint(&frames(&other_steps)),
                "{name} has no wind-up frame of its own"
            );
        }
    }
}

#[test]
fn living_enemies_are_bright_and_wrecks_are_not() {
    let rules = built_in_rules();
    for enemy in enemies(&rules) {
        let living = [calm_steps(&rules, enemy), attack_steps(&rules, enemy)].concat();
        assert!(living.iter().all(|step| step.is_bright), "the {} can be lost in the dark", enemy.name);
        let wreck = shown_steps(&rules, enemy, enemy.death).pop().unwrap();
        assert!(!wreck.is_bright && wreck.light.is_none(), "the {}'s wreck shines", enemy.name);
    }
}

#[test]
fn a_wound_a_parry_and_a_kill_each_have_pictures_of_their_own() {
    let rules = built_in_rules();
    for enemy in enemies(&rules) {
        let wound = enemy.blood.expect("an enemy shows its wounds");
        let death = rules[enemy.death.unwrap()];
        let kill = death.spawn.expect("a death starts with a burst");
        assert!(death.sound.is_some(), "the {} dies silently", enemy.name);
        let has_shield = calm_steps(&rules, enemy).iter().any(|step| step.shield > 0.0);
        assert_eq!(enemy.shield_puff.is_some(), has_shield, "{}", enemy.name);
        let mut used_frames = BTreeSet::new();
        for effect in [wound, kill].into_iter().chain(enemy.shield_puff) {
            let effect = &rules[effect];
            let own_frames = frames(&shown_steps(&rules, effect, effect.idle));
            assert!(!own_frames.is_empty() && own_frames.is_disjoint(&used_frames), "{}", effect.name);
            used_frames.extend(own_frames);
        }
    }
}

/// Returns the grey level of each pixel, from 0 to 255, in the view from the start of a map.
fn greyscale_view(map: &str) -> Vec<f64> {
    let folder = game_folder("", map, "video.lights = false");
    let (_, _, pixels) = shot(&folder, "game --config c.toml --bare --size 320x200");
    let grey = |[red, green, blue, _]: [u8; 4]| 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
    pixels.into_iter().map(grey).collect()
}

/// Returns the differences between two views, for the pixels that differ.
fn differences(first: &[f64], second: &[f64]) -> Vec<f64> {
    first.iter().zip(second).map(|(a, b)| (a - b).abs()).filter(|&difference| difference > 0.0).collect()
}

#[test]
fn in_greyscale_each_enemy_differs_from_both_a_dark_room_and_a_bright_one() {
    let rules = built_in_rules();
    for light in [96, 208] {
        let empty_room = room(-64, 640, &format!("ceiling = 192\nlight = {light}"));
        let background = greyscale_view(&empty_room);
        for enemy in enemies(&rules) {
            let map = format!("{empty_room}{}angle = 180", thing(&enemy.name, [320, 0]));
            let changes = differences(&greyscale_view(&map), &background);
            let mean = changes.iter().sum::<f64>() / changes.len() as f64;
            assert!(mean > 255.0 / 6.0, "at light {light}, the {} differs by only {mean:.0} levels", enemy.name);
        }
    }
}

const KEY_PAIRS: [[&str; 2]; 3] = [["sun", "moon"], ["moon", "blood"], ["blood", "sun"]];

/// The HUD's icons are the same pictures as the pickups.
#[test]
fn each_key_has_a_silhouette_of_its_own() {
    let empty_room = room(-64, 256, "");
    let background = greyscale_view(&empty_room);
    let silhouette = |key: &str| {
        let view = greyscale_view(&(empty_room.clone() + &thing(&format!("key-{key}"), [96, 0])));
        BTreeSet::from_iter((0..view.len()).filter(|&pixel| view[pixel] != background[pixel]))
    };
    for pair in KEY_PAIRS {
        let [first, second] = pair.map(silhouette);
        let shared = first.intersection(&second).count() as f64 / first.union(&second).count() as f64;
        assert!(shared < 2.0 / 3.0, "the keys {pair:?} share {shared:.2} of their silhouettes");
    }
}

#[test]
fn each_locked_door_has_an_emblem_of_its_own_in_greyscale() {
    // A pixel belongs to the emblem if it is lighter than the mean, so a mere change of tone does not count.
    let emblem = |key: &str| {
        let points = "[[-96, -64], [160, -64], [160, 64], [-96, 64]]";
        let sector = format!("[[sector]]\npoints = {points}\nfloor = 0\nceiling = 128\nwall_texture = 'door-{key}'");
        let view = greyscale_view(&sector);
        let middle = Vec::from_iter((55..99).flat_map(|row| view[row * 320..][140..180].to_vec()));
        let mean = middle.iter().sum::<f64>() / middle.len() as f64;
        Vec::from_iter(middle.into_iter().map(|level| level > mean))
    };
    for pair in KEY_PAIRS {
        let [first, second] = pair.map(emblem);
        let unlike = first.iter().zip(&second).filter(|(a, b)| a != b).count() as f64 / first.len() as f64;
        assert!(unlike > 0.25, "the doors {pair:?} differ in only {unlike:.2} of their emblems");
    }
}
