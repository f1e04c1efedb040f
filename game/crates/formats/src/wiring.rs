//! Joins a map to the rules: what they say of it by name, its deaths, its scrolling walls and its switches.

use world::rules::{Response, ThingId};
use world::{Kind, Map, Rules, Target, TextureId, TextureName, TextureUse, Thing, Trigger, TriggerId};

use crate::library::TextureSource;
use crate::{Library, Origin, Reading, fold};

impl Library {
    /// Makes a map that has been read into the map that is played.
    pub fn wire(&self, reading: &mut Reading, rules: &Rules) {
        add_deaths(reading, rules);
        // A map with actions that the rules lack was made for a later port, where Doom's accidents are gone.
        let triggers = &reading.map.triggers;
        let is_for_later_port = triggers.iter().any(|trigger| !rules.action_kinds.contains_key(&trigger.action));
        if let Some((name, definition)) = self.first_texture.as_ref().filter(|_| rules.first_texture_is_blank) {
            reading.map.blank_texture_height = (!is_for_later_port).then(|| definition.size()[1] as u16);
            if reading.base_game.is_some() {
                clear_from_openings(&mut reading.map, name);
            }
        }
        let map = &mut reading.map;
        if let Some(rule) = rules.maps.get(&fold(&map.name)) {
            map.title = if rule.title.is_empty() { map.title.clone() } else { rule.title.clone() };
            map.sky = rule.sky.clone().unwrap_or(std::mem::take(&mut map.sky));
            map.music = rule.music.clone().filter(|name| self.has_music(name)).or(map.music.take());
            // A set of maps need not have them all.
            let [next, secret_next] = rule.next.clone().map(|name| name.filter(|name| self.has_map(name)));
            (map.next, map.secret_next) = (next.or(map.next.take()), secret_next);
        }
        aim_lines(map, rules, is_for_later_port);
        self.add_switches(map, rules);
        let height = |texture: &TextureName| match self.walls.get(&fold(&texture.name))? {
            TextureSource::Composite(texture) => Some(texture.size()[1] as u16),
            _ => None,
        };
        map.texture_heights = map.textures.iter().map(height).collect();
    }

    /// Adds the texture that each of its switches turns into.
    fn add_switches(&self, map: &mut Map, rules: &Rules) {
        for index in 0..map.textures.len() {
            let name = fold(&map.textures[index].name);
            let turned = |[off, on]: &[String; 2]| match off.strip_suffix('*').zip(on.strip_suffix('*')) {
                Some((off, on)) => {
                    Some(on.to_owned() + name.strip_prefix(off)?).filter(|on| self.walls.contains_key(on))
                }
                None => (*off == name).then(|| on.clone()),
            };
            if let Some(on) = rules.switches.iter().find_map(turned) {
                map.switches.push([index, map.textures.len()].map(|index| TextureId(index as u32)));
                map.textures.push(TextureName { name: on, used_as: TextureUse::Wall });
            }
        }
    }
}

/// Takes a texture off the map's two-sided lines. A solid wall keeps it, having nothing else to show.
fn clear_from_openings(map: &mut Map, folded_name: &str) {
    let is_named = Vec::from_iter(map.textures.iter().map(|texture| fold(&texture.name) == folded_name));
    for line in &mut map.lines {
        let Some(back) = &mut line.back else { continue };
        for side in [&mut line.front, back] {
            for texture in [&mut side.upper, &mut side.middle, &mut side.lower] {
                texture.take_if(|texture| is_named[texture.0 as usize]);
            }
        }
    }
}

/// A thing that has a trigger of its own keeps it.
fn add_deaths(Reading { map, origins, .. }: &mut Reading, rules: &Rules) {
    let of_map = rules.maps.get(&fold(&map.name)).into_iter().flat_map(|rule| &rule.deaths);
    let of_things = (0..).map(ThingId).zip(&rules.things).filter_map(|(id, thing)| Some((id, thing.sequel.as_ref()?)));
    for (kind, sequel) in of_map.map(|(kind, sequel)| (*kind, sequel)).chain(of_things) {
        let (target, mut shared) = (sequel.tag.map_or(Target::Nothing, Target::Tagged), None);
        let is_its_own =
            |thing: &&mut Thing| thing.trigger.is_none() && rules.thing_kinds.get(&thing.kind) == Some(&kind);
        for thing in map.things.iter_mut().filter(is_its_own) {
            shared = shared.filter(|_| !sequel.is_for_any).or_else(|| {
                map.triggers.push(Trigger { action: sequel.action.clone(), target });
                origins.triggers.push(Origin::Whole);
                Some(TriggerId(map.triggers.len() as u32 - 1))
            });
            thing.trigger = shared;
        }
    }
}

/// Gives each line's action the target that its rule asks for, and sets walls scrolling.
fn aim_lines(map: &mut Map, rules: &Rules, is_for_later_port: bool) {
    for line in &mut map.lines {
        let Some(trigger) = line.front.trigger.map(|trigger| &mut map.triggers[trigger.0 as usize]) else { continue };
        let Some(action) = rules.action_kinds.get(&trigger.action).map(|&action| &rules[action]) else { continue };
        if let Response::Scroll(speed) = action.response {
            line.scroll[0] = speed;
        } else if action.works_behind {
            trigger.target = line.back.as_ref().map_or(Target::Nothing, |back| Target::Sector(back.sector));
        } else if action.works_on_untagged && has_tag_zero(trigger) {
            let does_nothing = is_for_later_port && matches!(action.response, Response::Move(_));
            trigger.target = if does_nothing { Target::Nothing } else { Target::Untagged };
        }
    }
}

/// Only WADs give actions by number.
fn has_tag_zero(trigger: &Trigger) -> bool {
    matches!(trigger.action, Kind::Number(_)) && !matches!(trigger.target, Target::Tagged(_))
}
