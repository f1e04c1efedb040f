//! Applies the rules to a map: its `[maps.NAME]` settings, death triggers, actions' targets and switches.

use std::collections::HashMap;
use std::ops::Range;

use world::rules::{ActionBehaviour, Compatibility, MapRule, Physics, ThingId};
use world::{Line, Map, Rules, TextureId, TextureName, TextureUse, Thing, Trigger, TriggerId, TriggerTarget};

use crate::library::TextureSource;
use crate::wad::conventions;
use crate::{Library, Origin, ParsedMap, fold_name};

impl Library {
    /// Applies the rules to a parsed map, which makes the map ready to play.
    pub fn apply_rules(&self, reading: &mut ParsedMap, rules: &Rules) {
        let map_rule = rules.maps.get(&fold_name(reading.doom_map.as_ref().unwrap_or(&reading.map.name)));
        add_death_triggers(reading, rules, map_rule);
        reading.map.is_for_boom = is_for_boom(&reading.map, rules, map_rule);
        let is_for_later_port = is_for_later_port(&reading.map, rules);
        if reading.base_game.is_some() {
            remove_flags_of_later_ports(&mut reading.map, rules);
        }
        if let Some((name, definition)) = self.first_texture.as_ref().filter(|_| rules.first_texture_is_blank) {
            reading.map.blank_texture_height = (!is_for_later_port).then(|| definition.size()[1] as u16);
            if reading.base_game.is_some() {
                remove_from_two_sided_lines(&mut reading.map, name);
            }
        }
        if let Some(rule) = map_rule {
            self.apply_map_rule(reading, rules, rule);
        }
        set_line_targets(&mut reading.map, rules, &reading.linedef_triggers, is_for_later_port);
        self.apply_appearance(reading, rules);
        let map = &mut reading.map;
        self.add_switches(map, rules);
        let height = |texture: &TextureName| match self.walls.get(&fold_name(&texture.name))? {
            TextureSource::Composite(texture) => Some(texture.size()[1] as u16),
            _ => None,
        };
        map.texture_heights = map.textures.iter().map(height).collect();
    }

    /// Applies a map's `[maps.NAME]` table. It overrides the map's own properties, except for those of a TOML map that
    /// has the table only through its `doom_map`.
    fn apply_map_rule(&self, ParsedMap { map, doom_map, .. }: &mut ParsedMap, rules: &Rules, rule: &MapRule) {
        let keeps_title = doom_map.as_ref().is_some_and(|marker| map.title != *marker);
        if !rule.title.is_empty() && !keeps_title {
            map.title.clone_from(&rule.title);
        }
        let keeps_sky = doom_map.as_ref().is_some_and(|marker| map.sky != conventions::sky(marker));
        if let Some(sky) = rule.sky.as_ref().filter(|_| !keeps_sky) {
            map.sky.clone_from(sky);
        }
        let is_for_mbf21 = map.is_for_boom && rules.compatibility != Some(Compatibility::Boom);
        map.monsters_telefrag = rule.monsters_telefrag && !is_for_mbf21;
        let choose = |own: Option<String>, of_rule: Option<String>| {
            if doom_map.is_some() { own.or(of_rule) } else { of_rule.or(own) }
        };
        map.music = choose(map.music.take(), rule.music.clone().filter(|name| self.has_music(name)));
        // A set of maps may lack some of the maps that the rules name.
        let existing = |name: &Option<String>| name.clone().filter(|name| self.has_map(name));
        map.next = choose(map.next.take(), existing(&rule.normal_exit.next_map));
        map.secret_next = existing(&rule.secret_exit.next_map);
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
fn is_for_boom(map: &Map, rules: &Rules, map_rule: Option<&MapRule>) -> bool {
    if let Some(level) = rules.compatibility {
        return level > Compatibility::Doom;
    }
    let actions = map.triggers.iter().filter_map(|trigger| rules.action_kinds.get(&trigger.action));
    let effects = map.sectors.iter().filter_map(|sector| rules.effect_kinds.get(sector.effect.as_ref()?));
    let mut ports = actions.map(|&id| rules[id].port).chain(effects.map(|&id| rules[id].port));
    let has_new_flags = |line: &Line| line.flags.blocks_players || line.flags.blocks_land_monsters;
    ports.any(|port| port > Compatibility::Doom)
        || map_rule.is_some_and(|rule| rule.is_for_boom)
        || (rules.physics == Physics::Doom && map.lines.iter().any(has_new_flags))
}

/// Whether the map was made for any port after Doom. An action that the rules lack is a sign of that too.
fn is_for_later_port(map: &Map, rules: &Rules) -> bool {
    let is_unknown = |trigger: &Trigger| !rules.action_kinds.contains_key(&trigger.action);
    map.is_for_boom || (rules.compatibility.is_none() && map.triggers.iter().any(is_unknown))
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
fn add_death_triggers(ParsedMap { map, origins, .. }: &mut ParsedMap, rules: &Rules, map_rule: Option<&MapRule>) {
    let of_map = map_rule.into_iter().flat_map(|rule| &rule.death_triggers);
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
fn set_line_targets(map: &mut Map, rules: &Rules, linedef_triggers: &Range<usize>, is_for_later_port: bool) {
    for line in &map.lines {
        let Some(index) = line.front.trigger.map(|trigger| trigger.0 as usize) else { continue };
        let trigger = &mut map.triggers[index];
        let has_tag_zero = linedef_triggers.contains(&index) && !matches!(trigger.target, TriggerTarget::Tagged(_));
        let Some(action) = rules.action_kinds.get(&trigger.action).map(|&action| &rules[action]) else { continue };
        if action.targets_back_sector {
            trigger.target =
                line.back.as_ref().map_or(TriggerTarget::Nothing, |back| TriggerTarget::Sector(back.sector));
        } else if action.works_on_untagged && has_tag_zero {
            let needs_tag = matches!(action.behaviour, ActionBehaviour::Move(_) | ActionBehaviour::ChangeFloor(_));
            let does_nothing = is_for_later_port && needs_tag;
            trigger.target = if does_nothing { TriggerTarget::Nothing } else { TriggerTarget::Untagged };
        }
    }
}
