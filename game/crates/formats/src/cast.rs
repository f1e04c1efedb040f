//! Which frames a map can show.

use std::collections::BTreeMap;
use std::ops::Range;

use world::rules::{AttackKind, FrameId, Response, StepId, ThingId};
use world::{Map, Rules};

use crate::fold;

/// From the least need to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A weapon's, or the HUD's.
    Screen,
    Thing,
    /// How a thing that the map places first looks.
    FirstLook,
}

/// Those of its things, of all that they and the player can bring about, and of the HUD.
pub fn frames_in_use(map: &Map, rules: &Rules) -> BTreeMap<FrameId, Part> {
    let icons = rules.ammo.iter().map(|ammo| ammo.icon).chain(rules.keys.iter().map(|key| key.icon));
    let backdrop = rules.maps.get(&fold(&map.name)).and_then(|rule| rule.backdrop);
    let on_screen = icons.flatten().chain(backdrop).chain(rules.hud.frames());
    let mut frames = BTreeMap::from_iter(on_screen.map(|frame| (frame, Part::Screen)));
    let flashes = rules.actions.iter().filter_map(|action| match action.response {
        Response::Teleport(flash, _) | Response::Summon(flash) => flash.filter(|_| !map.triggers.is_empty()),
        _ => None,
    });
    let placed = Vec::from_iter(map.things.iter().filter_map(|thing| rules.thing_kinds.get(&thing.kind).copied()));
    let respawn_flashes = rules.skills.iter().filter_map(|skill| skill.respawn_flash);
    let mut waiting = Vec::from_iter(placed.iter().copied().chain(flashes).chain(respawn_flashes));
    let mut follow = |steps: &Range<u32>, part: Part, waiting: &mut Vec<ThingId>| {
        for step in steps.clone().map(|step| rules[StepId(step)]) {
            let attack = step.attack.map(|attack| rules[attack]);
            match attack.map(|attack| attack.kind) {
                Some(AttackKind::Projectile(thing, _) | AttackKind::Send([thing, _], _)) => waiting.push(thing),
                Some(AttackKind::Hatch(hatch)) => waiting.extend(rules[hatch.brood].iter().map(|&(thing, _)| thing)),
                _ => {}
            }
            waiting.extend(step.spawn.into_iter().chain(attack.and_then(|attack| attack.puff)));
            frames.extend(step.frame.into_iter().chain(step.flash).map(|frame| (frame, part)));
        }
    };
    rules.weapons.iter().for_each(|weapon| follow(&weapon.steps, Part::Screen, &mut waiting));
    let mut is_met = vec![false; rules.things.len()];
    while let Some(thing) = waiting.pop() {
        if !std::mem::replace(&mut is_met[thing.0 as usize], true) {
            waiting.extend(rules[thing].drops.iter().chain(&rules[thing].wound).chain(&rules[thing].parry));
            follow(&rules[thing].steps, Part::Thing, &mut waiting);
        }
    }
    frames.extend(placed.into_iter().filter_map(|thing| Some((rules[rules[thing].idle?].frame?, Part::FirstLook))));
    frames
}
