//! Joins a map to the rules: which frames it can show, and its switches.

use std::collections::BTreeSet;

use world::rules::{AttackKind, FrameId, Response, StepId, ThingId};
use world::{Map, Rules, TextureId, TextureName, TextureUse};

use crate::fold;

/// Those of its things, of all that they and the player can bring about, and of the HUD.
pub fn frames_in_use(map: &Map, rules: &Rules) -> BTreeSet<FrameId> {
    let hud = &rules.hud;
    let icons = rules.ammo.iter().map(|ammo| ammo.icon).chain(rules.keys.iter().map(|key| key.icon));
    let mut frames = BTreeSet::from_iter(icons.chain([hud.plate, hud.digits, hud.health, hud.armour]).flatten());
    let flashes = rules.actions.iter().filter_map(|action| match action.response {
        Response::Teleport(flash) | Response::Summon(flash) => flash.filter(|_| !map.triggers.is_empty()),
        _ => None,
    });
    let mut waiting = Vec::from_iter(
        map.things.iter().filter_map(|thing| rules.thing_kinds.get(&thing.kind).copied()).chain(flashes),
    );
    let mut follow = |steps: std::ops::Range<u32>, waiting: &mut Vec<ThingId>| {
        for step in steps.map(|step| rules[StepId(step)]) {
            let attack = step.attack.map(|attack| rules[attack]);
            let thrown = attack
                .and_then(|attack| if let AttackKind::Projectile(thing, _) = attack.kind { Some(thing) } else { None });
            waiting.extend([step.spawn, thrown, attack.and_then(|attack| attack.puff)].into_iter().flatten());
            frames.extend(step.frame);
        }
    };
    rules.weapons.iter().for_each(|weapon| follow(weapon.steps.clone(), &mut waiting));
    let mut met = BTreeSet::new();
    while let Some(thing) = waiting.pop() {
        if met.insert(thing) {
            waiting.extend(rules[thing].drops.iter().chain(&rules[thing].wound).chain(&rules[thing].parry));
            follow(rules[thing].steps.clone(), &mut waiting);
        }
    }
    frames
}

/// Adds the texture that each of its switches turns into.
pub fn add_switches(map: &mut Map, rules: &Rules) {
    for index in 0..map.textures.len() {
        let name = fold(&map.textures[index].name);
        if let Some([_, on]) = rules.switches.iter().find(|[off, _]| *off == name) {
            map.switches.push([index, map.textures.len()].map(|index| TextureId(index as u32)));
            map.textures.push(TextureName { name: on.clone(), used_as: TextureUse::Wall });
        }
    }
}
