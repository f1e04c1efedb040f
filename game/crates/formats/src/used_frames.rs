//! Finds the sprite frames that a map can show.

use std::collections::BTreeMap;
use std::ops::Range;

use world::rules::{ActionBehaviour, AttackKind, FrameId, StepId, ThingId};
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
            let attack = step.attack.map(|attack| rules[attack]);
            match attack.map(|attack| attack.kind) {
                Some(AttackKind::Projectile(thing, _) | AttackKind::Send { projectile: thing, .. }) => {
                    pending.push(thing)
                }
                Some(AttackKind::Spawn(hatch)) => pending.extend(rules[hatch.brood].iter().map(|&(thing, _)| thing)),
                _ => {}
            }
            pending.extend(step.spawn.into_iter().chain(attack.and_then(|attack| attack.puff)));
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
            visit_steps(&rules[thing].steps, FrameUse::Thing, &mut pending);
        }
    }
    frames.extend(
        placed.into_iter().filter_map(|thing| Some((rules[rules[thing].idle?].frame?, FrameUse::FirstIdleFrame))),
    );
    frames
}
