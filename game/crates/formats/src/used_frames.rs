//! Finds the sprite frames that a map can show.

use std::collections::BTreeMap;
use std::ops::Range;

use world::rules::{ActionBehaviour, AttackKind, FrameId, StateAction, StepId, ThingId};
use world::{Map, Rules};

use crate::fold_name;

/// What a frame is used for. The variants are ordered from least needed to most needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FrameUse {
    /// A frame of a weapon or of the HUD.
    Screen,
    Thing,
    /// The first idle frame of a thing that the map places.
    FirstIdleFrame,
}

/// Returns the frames of the map's things, of everything that those things and the player can spawn, of the weapons and
/// of the HUD.
pub fn frames_in_use(map: &Map, rules: &Rules) -> BTreeMap<FrameId, FrameUse> {
    let icons = rules.ammo.iter().map(|ammo| ammo.icon).chain(rules.keys.iter().map(|key| key.icon));
    let backdrop = rules.maps.get(&fold_name(&map.name)).and_then(|rule| rule.backdrop);
    let on_screen = icons.flatten().chain(backdrop).chain(rules.hud.frames());
    let mut frames = BTreeMap::from_iter(on_screen.map(|frame| (frame, FrameUse::Screen)));
    let flashes = rules.actions.iter().filter_map(|action| match action.behaviour {
        ActionBehaviour::Teleport { fog: flash, .. } | ActionBehaviour::Summon(flash) => {
            flash.filter(|_| !map.triggers.is_empty())
        }
        _ => None,
    });
    let placed = Vec::from_iter(map.things.iter().filter_map(|thing| rules.thing_kinds.get(&thing.kind).copied()));
    let respawn_flashes = rules.skills.iter().filter_map(|skill| skill.respawn_flash);
    let mut pending = Vec::from_iter(placed.iter().copied().chain(flashes).chain(respawn_flashes));
    let mut visit_steps = |steps: &Range<u32>, frame_use: FrameUse, pending: &mut Vec<ThingId>| {
        for step in steps.clone().map(|step| rules[StepId(step)]) {
            pending.extend(step.spawn);
            for action in rules.actions_of(&step).chain(step.attack.map(StateAction::Attack)) {
                add_spawned_things(action, rules, pending);
            }
            frames.extend(step.frame.into_iter().chain(step.flash).map(|frame| (frame, frame_use)));
        }
    };
    for weapon in &rules.weapons {
        visit_steps(&weapon.steps, FrameUse::Screen, &mut pending);
    }
    let mut is_visited = vec![false; rules.things.len()];
    while let Some(thing) = pending.pop() {
        if !is_visited[thing.0 as usize] {
            is_visited[thing.0 as usize] = true;
            pending.extend(rules[thing].drops.iter().chain(&rules[thing].blood).chain(&rules[thing].shield_puff));
            pending.extend(rules[thing].impact.and_then(|impact| rules[impact].puff));
            visit_steps(&rules[thing].steps, FrameUse::Thing, &mut pending);
        }
    }
    frames.extend(
        placed.into_iter().filter_map(|thing| Some((rules[rules[thing].idle?].frame?, FrameUse::FirstIdleFrame))),
    );
    frames
}

/// Adds the things that an action can spawn.
fn add_spawned_things(action: StateAction, rules: &Rules, things: &mut Vec<ThingId>) {
    match action {
        StateAction::Spawn(spawn) => things.push(spawn.thing),
        StateAction::Attack(attack) => {
            things.extend(rules[attack].puff);
            match rules[attack].kind {
                AttackKind::Projectile(thing, _) | AttackKind::Send { projectile: thing, .. } => things.push(thing),
                AttackKind::Spawn(hatch) => things.extend(rules[hatch.brood].iter().map(|&(thing, _)| thing)),
                _ => {}
            }
        }
        _ => {}
    }
}
