//! Applies the rules to a map: its `[maps.NAME]` settings, death triggers, actions' targets and switches.

use std::collections::HashMap;

use world::rules::{ActionBehaviour, Compatibility, Physics, ThingId};
use world::{Line, Map, Rules, TextureId, TextureName, TextureUse, Thing, Trigger, TriggerId, TriggerTarget, TypeRef};

use crate::library::TextureSource;
use crate::{Library, Origin, ParsedMap, fold_name};

impl Library {
    /// Applies the rules to a parsed map, which makes the map ready to play.
    pub fn apply_rules(&self, reading: &mut ParsedMap, rules: &Rules) {
        add_death_triggers(reading, rules);
        let is_for_later_port = is_for_later_port(&reading.map, rules);
        reading.map.is_for_boom = is_for_boom(&reading.map, rules);
        if reading.base_game.is_some() {
            remove_flags_of_later_ports(&mut reading.map, rules);
        }
        if let Some((name, definition)) = self.first_texture.as_ref().filter(|_| rules.first_texture_is_blank) {
            reading.map.blank_texture_height = (!is_for_later_port).then(|| definition.size()[1] as u16);
            if reading.base_game.is_some() {
                remove_from_two_sided_lines(&mut reading.map, name);
            }
        }
        let map = &mut reading.map;
        if let Some(rule) = rules.maps.get(&fold_name(&map.name)) {
            map.title = if rule.title.is_empty() { map.title.clone() } else { rule.title.clone() };
            let is_for_mbf21 = map.is_for_boom && rules.compatibility != Some(Compatibility::Boom);
            map.monsters_telefrag = rule.monsters_telefrag && !is_for_mbf21;
            map.sky = rule.sky.clone().unwrap_or(std::mem::take(&mut map.sky));
            map.music = rule.music.clone().filter(|name| self.has_music(name)).or(map.music.take());
            // A set of maps may lack some of the maps that the rules name.
            let existing = |name: &Option<String>| name.clone().filter(|name| self.has_map(name));
            map.next = existing(&rule.normal_exit.next_map).or(map.next.take());
            map.secret_next = existing(&rule.secret_exit.next_map);
        }
        set_line_targets(map, rules, is_for_later_port);
        self.apply_appearance(reading, rules);
        let map = &mut reading.map;
        self.add_switches(map, rules);
        let height = |texture: &TextureName| match self.walls.get(&fold_name(&texture.name))? {
            TextureSource::Composite(texture) => Some(texture.size()[1] as u16),
            _ => None,
        };
        map.texture_heights = map.textures.iter().map(height).collect();
    }

    /// Adds the "on" texture for each of the map's switch textures.
    fn add_switches(&self, map: &mut Map, rules: &Rules) {
        let lump = self.switches_lump().map(|list| list.records);
        let is_known = |names: &&[String; 2]| names.iter().all(|name| self.walls.contains_key(name));
        // A WAD's switch flips from either texture to the other. The first entry for a name wins.
        let pairs = lump.iter().flatten().rev().filter(is_known);
        let from_lump = HashMap::<_, _>::from_iter(pairs.flat_map(|[off, on]| [(on, off), (off, on)]));
        // A SWITCHES lump replaces Doom's list, which the rules give as patterns.
        let in_rules = Vec::from_iter(rules.switches.iter().filter(|[off, _]| lump.is_none() || !off.ends_with('*')));
        for index in 0..map.textures.len() {
            let name = fold_name(&map.textures[index].name);
            let on_texture = |[off, on]: &[String; 2]| match off.strip_suffix('*').zip(on.strip_suffix('*')) {
                Some((off, on)) => {
                    Some(on.to_owned() + name.strip_prefix(off)?).filter(|on| self.walls.contains_key(on))
                }
                None => (*off == name).then(|| on.clone()),
            };
            if let Some(on) =
                in_rules.iter().copied().find_map(on_texture).or_else(|| from_lump.get(&name).copied().cloned())
            {
                map.switches.push([index, map.textures.len()].map(|index| TextureId(index as u32)));
                map.textures.push(TextureName { name: on, used_as: TextureUse::Wall });
            }
        }
    }
}

/// Whether the map was made for Boom or MBF21. Unless the rules say, that is whether it uses any of their additions.
fn is_for_boom(map: &Map, rules: &Rules) -> bool {
    if let Some(level) = rules.compatibility {
        return level > Compatibility::Doom;
    }
    let actions = map.triggers.iter().filter_map(|trigger| rules.action_kinds.get(&trigger.action));
    let effects = map.sectors.iter().filter_map(|sector| rules.effect_kinds.get(sector.effect.as_ref()?));
    let mut ports = actions.map(|&id| rules[id].port).chain(effects.map(|&id| rules[id].port));
    let has_new_flags = |line: &Line| line.flags.blocks_players || line.flags.blocks_land_monsters;
    ports.any(|port| port > Compatibility::Doom)
        || rules.maps.get(&fold_name(&map.name)).is_some_and(|rule| rule.is_for_boom)
        || (rules.physics == Physics::Doom && map.lines.iter().any(has_new_flags))
}

/// Whether the map was made for any port after Doom. An action that the rules lack is a sign of that too.
fn is_for_later_port(map: &Map, rules: &Rules) -> bool {
    let is_unknown = |trigger: &Trigger| !rules.action_kinds.contains_key(&trigger.action);
    is_for_boom(map, rules) || (rules.compatibility.is_none() && map.triggers.iter().any(is_unknown))
}

/// If the rules name a compatibility level, the flags that later ports added mean nothing.
fn remove_flags_of_later_ports(map: &mut Map, rules: &Rules) {
    let level = rules.compatibility.unwrap_or(Compatibility::Mbf21);
    for thing in &mut map.things {
        thing.is_friendly &= level >= Compatibility::Boom;
    }
    for line in &mut map.lines {
        line.flags.passes_use &= level >= Compatibility::Boom;
        line.flags.blocks_land_monsters &= level >= Compatibility::Mbf21;
        line.flags.blocks_players &= level >= Compatibility::Mbf21;
    }
}

/// Removes a texture from the map's two-sided lines. Solid walls keep the texture, because they have nothing else to
/// show.
fn remove_from_two_sided_lines(map: &mut Map, folded_name: &str) {
    let is_named = Vec::from_iter(map.textures.iter().map(|texture| fold_name(&texture.name) == folded_name));
    for line in &mut map.lines {
        let Some(back) = &mut line.back else { continue };
        for side in [&mut line.front, back] {
            for texture in [&mut side.upper, &mut side.middle, &mut side.lower] {
                texture.take_if(|texture| is_named[texture.0 as usize]);
            }
        }
    }
}

/// Gives things the triggers that the rules run on their deaths. A thing that already has a trigger keeps it.
fn add_death_triggers(ParsedMap { map, origins, .. }: &mut ParsedMap, rules: &Rules) {
    let of_map = rules.maps.get(&fold_name(&map.name)).into_iter().flat_map(|rule| &rule.death_triggers);
    let of_things =
        (0..).map(ThingId).zip(&rules.things).filter_map(|(id, thing)| Some((id, thing.death_trigger.as_ref()?)));
    let mut deaths = Vec::from_iter(of_map.map(|(kind, sequel)| (*kind, sequel)).chain(of_things));
    deaths.sort_by_key(|(_, sequel)| sequel.is_always);
    for (kind, sequel) in deaths {
        let target = sequel.tag.map_or(TriggerTarget::Nothing, TriggerTarget::Tagged);
        let mut shared: Option<TriggerId> = None;
        if sequel.is_always {
            let trigger = TriggerId(map.triggers.len() as u32);
            map.triggers.push(Trigger { action: sequel.action.clone(), target });
            origins.triggers.push(Origin::Whole);
            map.boss_triggers.push((kind, trigger));
            shared = Some(trigger);
        }
        let is_its_own =
            |thing: &&mut Thing| thing.trigger.is_none() && rules.thing_kinds.get(&thing.kind) == Some(&kind);
        for thing in map.things.iter_mut().filter(is_its_own) {
            if shared.is_none() || sequel.on_first_death {
                map.triggers.push(Trigger { action: sequel.action.clone(), target });
                origins.triggers.push(Origin::Whole);
                shared = Some(TriggerId(map.triggers.len() as u32 - 1));
            }
            thing.trigger = shared;
        }
    }
}

/// Sets the target of each line's action as the action's rule requires.
fn set_line_targets(map: &mut Map, rules: &Rules, is_for_later_port: bool) {
    for line in &map.lines {
        let Some(trigger) = line.front.trigger.map(|trigger| &mut map.triggers[trigger.0 as usize]) else { continue };
        let Some(action) = rules.action_kinds.get(&trigger.action).map(|&action| &rules[action]) else { continue };
        if action.targets_back_sector {
            trigger.target =
                line.back.as_ref().map_or(TriggerTarget::Nothing, |back| TriggerTarget::Sector(back.sector));
        } else if action.works_on_untagged && has_tag_zero(trigger) {
            let needs_tag = matches!(action.behaviour, ActionBehaviour::Move(_) | ActionBehaviour::ChangeFloor(_));
            let does_nothing = is_for_later_port && needs_tag;
            trigger.target = if does_nothing { TriggerTarget::Nothing } else { TriggerTarget::Untagged };
        }
    }
}

/// Returns whether a trigger comes from a WAD line with tag 0. Only WADs give actions by number.
fn has_tag_zero(trigger: &Trigger) -> bool {
    matches!(trigger.action, TypeRef::Number(_)) && !matches!(trigger.target, TriggerTarget::Tagged(_))
}
