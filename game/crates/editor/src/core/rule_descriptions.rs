//! Says in plain words what the rules' actions, effects, things and textures do.

use std::collections::BTreeMap;

use formats::fold_name;
use world::rules::appearance::{AppearanceRule, WaterLevel};
use world::rules::{
    ActionBehaviour, ActionId, ActionRule, EffectChange, ExitKind, FloorTextureChange, FloorTextureSource, ForceKind,
    GlowRule, HeightGoal, LightEffect, LightTarget, MovementSpread, Plane, PlaneDirection, PlaneMovement, Rules,
    ScrollDrive, ScrollRule, ScrollSpeed, SectorEffect, TeleportKind, ThingRule,
};
use world::{TICKS_PER_SECOND, TypeRef};

use super::model::EntryRole;
use super::thing_shapes::light_of;

/// The fraction of its speed that a body keeps after each tick on an ordinary floor.
const USUAL_FRICTION: f64 = 0.90625;

/// Finds a thing, action or effect by what a map calls it: its name, or its number in a WAD.
pub fn find_kind<Id: Copy>(kinds: &BTreeMap<TypeRef, Id>, name: &str) -> Option<Id> {
    let by_number = || kinds.get(&TypeRef::Number(name.parse().ok()?));
    kinds.get(&TypeRef::Name(fold_name(name))).or_else(by_number).copied()
}

/// The WAD number of each thing, action or effect that has one.
pub fn wad_numbers<Id: Copy + Ord>(kinds: &BTreeMap<TypeRef, Id>) -> BTreeMap<Id, u16> {
    let numbered =
        |(kind, &id): (&TypeRef, &Id)| if let TypeRef::Number(number) = *kind { Some((id, number)) } else { None };
    kinds.iter().filter_map(numbered).collect()
}

/// An action, and then those that run with it.
pub fn action_chain(rules: &Rules, first: ActionId) -> impl Iterator<Item = &ActionRule> {
    std::iter::successors(Some(first), move |&id| rules[id].chained_action).map(move |id| &rules[id])
}

/// Whether an action works from the start of the map, with no trigger.
pub fn is_always_on(action: &ActionRule) -> bool {
    matches!(action.behaviour, ActionBehaviour::Scroll(_) | ActionBehaviour::Force(_) | ActionBehaviour::Appearance(_))
}

pub fn duration(ticks: f64) -> String {
    format!("{} s", (ticks / f64::from(TICKS_PER_SECOND) * 10.0).round() / 10.0)
}

/// The texts whose conditions hold.
fn those_that_hold<const COUNT: usize>(texts: [(bool, &str); COUNT]) -> Vec<&str> {
    texts.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text).collect()
}

/// What an action and those that run with it do.
pub fn describe_action(rules: &Rules, id: ActionId) -> String {
    Vec::from_iter(action_chain(rules, id).map(|action| describe_behaviour(rules, action.behaviour))).join(" ")
}

/// What triggers an action that is set on an entry with this role.
pub fn describe_trigger(rules: &Rules, id: ActionId, role: EntryRole) -> String {
    let action = &rules[id];
    if action_chain(rules, id).all(is_always_on) {
        return "Works from the start of the map.".into();
    }
    let on = action.activation;
    let crossing = if role == EntryRole::Wall { "crossing" } else { "entering" };
    let ways = those_that_hold([(on.on_use, "using"), (on.on_cross, crossing), (on.on_shot, "shooting")]);
    if role == EntryRole::Thing || ways.is_empty() {
        return "Triggered by killing or picking up the last thing with this action and target.".into();
    }
    let who = match (action.is_for_player, action.is_for_monsters) {
        (true, true) => " Monsters can trigger it too.",
        (false, true) => " Only monsters can trigger it.",
        _ => "",
    };
    let side = if action.is_front_only { " from the front" } else { "" };
    let times = if action.is_once { "once" } else { "any number of times" };
    let mut text = format!("Triggered by {} it{side}, {times}.{who}", ways.join(" or "));
    if let Some(lock) = &action.lock {
        let keys = Vec::from_iter(lock.keys.iter().map(|&key| rules[key].name.replace('_', " ")));
        text += &format!(" Needs the {} key.", keys.join(if lock.takes_any { " or " } else { " and " }));
    }
    text
}

fn describe_behaviour(rules: &Rules, behaviour: ActionBehaviour) -> String {
    let effect_name = |id: world::rules::EffectId| &rules.names.effects[id.0 as usize];
    match behaviour {
        ActionBehaviour::Move(movement) => describe_movement(&movement),
        ActionBehaviour::Stop => "Stops the target's movement.".into(),
        ActionBehaviour::Pause(plane) => format!("Pauses a moving {}.", plane.map_or("floor or ceiling", plane_name)),
        ActionBehaviour::ChangeFloor(change) => describe_texture_change(change),
        ActionBehaviour::Light(LightTarget::Level(level)) => format!("Sets the light level to {level}."),
        ActionBehaviour::Light(LightTarget::Brightest) => "Sets the light to the brightest neighbour's.".into(),
        ActionBehaviour::Light(LightTarget::Dimmest) => "Sets the light to the dimmest neighbour's.".into(),
        ActionBehaviour::Effect(effect) => format!("Gives the sector the effect {}.", effect_name(effect)),
        ActionBehaviour::LightEffect(effect) => format!("Gives the sector the light of {}.", effect_name(effect)),
        ActionBehaviour::Teleport { kind, .. } => match kind {
            TeleportKind::ToThing => "Teleports to a thing, facing as it does.",
            TeleportKind::KeepingMotion => "A silent teleporter to a thing. The traveller keeps its speed.",
            TeleportKind::ToLine { is_reversed: false } => "A silent teleporter out of the front of another line.",
            TeleportKind::ToLine { is_reversed: true } => "A silent teleporter out of the back of another line.",
        }
        .into(),
        ActionBehaviour::Summon(_) => "Makes waiting things appear.".into(),
        ActionBehaviour::Exit(ExitKind::Normal) => "Ends the map.".into(),
        ActionBehaviour::Exit(ExitKind::Secret) => "Ends the map by its secret exit.".into(),
        ActionBehaviour::Scroll(scroll) => describe_scroller(scroll),
        ActionBehaviour::Force(force) => describe_force(force.kind),
        ActionBehaviour::Appearance(look) => describe_appearance(look),
        ActionBehaviour::Plugin(id) => format!("Runs {} of the plugin {}.", rules[id].behaviour, rules[id].plugin),
    }
}

fn plane_name(plane: Plane) -> &'static str {
    if plane == Plane::Floor { "floor" } else { "ceiling" }
}

fn goal_name(goal: HeightGoal) -> String {
    match goal {
        HeightGoal::Own(plane) => format!("the sector's {}", plane_name(plane)),
        HeightGoal::Lowest(plane) => format!("the lowest neighbouring {}", plane_name(plane)),
        HeightGoal::Highest(plane) => format!("the highest neighbouring {}", plane_name(plane)),
        HeightGoal::NextAbove(plane) => format!("the next higher {}", plane_name(plane)),
        HeightGoal::NextBelow(plane) => format!("the next lower {}", plane_name(plane)),
        HeightGoal::ShortestTexture => "the height of the shortest lower texture".into(),
        HeightGoal::ShortestUpperTexture => "the height of the shortest upper texture".into(),
        HeightGoal::LineFloor => "the floor in front of the line".into(),
    }
}

/// Whether a movement goes nowhere unless its sector has `moves_to`.
pub fn needs_moves_to(movement: &PlaneMovement) -> bool {
    movement.goal == HeightGoal::Own(movement.plane) && movement.offset == 0.0 && movement.spread.is_none()
}

fn describe_movement(movement: &PlaneMovement) -> String {
    let offset = movement.offset;
    let is_relative = movement.goal == HeightGoal::Own(movement.plane);
    let verb = match movement.direction {
        _ if is_relative && offset > 0.0 => "Raises",
        _ if is_relative && offset < 0.0 => "Lowers",
        Some(PlaneDirection::Up) => "Raises",
        Some(PlaneDirection::Down) => "Lowers",
        None => "Moves",
    };
    let planes = if movement.moves_both_planes { "floor and ceiling" } else { plane_name(movement.plane) };
    let goal = goal_name(movement.goal);
    let way = match movement.goal {
        _ if movement.spread == Some(MovementSpread::Ring) => "and the ring around it to the floor beyond".into(),
        _ if needs_moves_to(movement) => "to the sector's \"Moves to\"".into(),
        _ if is_relative => format!("by {}", offset.abs()),
        HeightGoal::ShortestTexture | HeightGoal::ShortestUpperTexture => format!("by {goal}"),
        _ if offset == 0.0 => format!("to {goal}"),
        _ => format!("to {} {} {goal}", offset.abs(), if offset < 0.0 { "below" } else { "above" }),
    };
    let is_instant = movement.speed >= PlaneMovement::INSTANT;
    let speed = if is_instant { "at once".into() } else { format!("at speed {}", movement.speed) };
    let mut sentences = vec![format!("{verb} the {planes} {way}, {speed}.")];
    match movement.wait_ticks {
        _ if movement.toggles => sentences.push("It goes back when it is triggered again.".into()),
        _ if movement.repeats => sentences.push("It goes back and forth until it is stopped.".into()),
        Some(ticks) => sentences.push(format!("It goes back after {}.", duration(ticks.into()))),
        None => {}
    }
    if movement.crush_damage > 0 {
        sentences.push(format!("It crushes for {} damage.", movement.crush_damage));
    }
    if let Some(stairs @ (MovementSpread::Stairs | MovementSpread::StairsOfAnyTexture)) = movement.spread {
        let texture = if stairs == MovementSpread::Stairs { ", and have the same floor texture" } else { "" };
        sentences
            .push(format!("It builds stairs. Each next step must lie behind a line that faces the last{texture}."));
    }
    sentences.extend(movement.texture_change.map(describe_texture_change));
    sentences.join(" ")
}

fn describe_texture_change(change: FloorTextureChange) -> String {
    let source = match change.source {
        FloorTextureSource::Line | FloorTextureSource::LineOnArrival => "the sector in front of the line",
        FloorTextureSource::Goal => "the neighbour that is level with it",
    };
    let effect = match change.effect {
        EffectChange::Keep => "",
        EffectChange::Clear => ", and loses its own effect",
        EffectChange::Copy => ", and its effect",
    };
    format!("The {} takes the texture of {source}{effect}.", plane_name(change.plane))
}

fn describe_scroller(ScrollRule { parts, speed, drive }: ScrollRule) -> String {
    let moved = those_that_hold([
        (parts.own_wall, "this wall"),
        (parts.walls, "the target walls"),
        (parts.floor, "the floor"),
        (parts.ceiling, "the ceiling"),
    ]);
    let what = match (moved.join(" and "), parts.things) {
        (moved, true) if moved.is_empty() => "A conveyor: carries things".into(),
        (moved, true) => format!("A conveyor: scrolls {moved} and carries things"),
        (moved, false) => format!("Scrolls {moved}"),
    };
    let speed = match speed {
        ScrollSpeed::Fixed([x, y]) if parts.own_wall || parts.walls => format!("by {x} left and {y} up each tick"),
        ScrollSpeed::Fixed([x, y]) => format!("by {x} east and {y} north each tick"),
        ScrollSpeed::Line(_) => "the way that this line runs. A longer line is faster".into(),
        ScrollSpeed::Offsets(_) => "at a speed that this wall's Offset gives".into(),
    };
    let drive = match drive {
        ScrollDrive::Steady => "",
        ScrollDrive::Displacement => " It moves only while the sector in front of this line moves.",
        ScrollDrive::Acceleration => " It gathers speed while the sector in front of this line moves.",
    };
    format!("{what} {speed}.{drive}")
}

fn describe_force(kind: ForceKind) -> String {
    let push = |force: Option<[f64; 2]>| match force {
        Some([east, north]) => format!("by {east} east and {north} north each tick."),
        None => "the way that this line runs. A longer line pushes harder.".into(),
    };
    match kind {
        ForceKind::Friction(None) => "Friction: a line longer than 100 makes ice, and a shorter one mud.".into(),
        ForceKind::Friction(Some(kept)) if kept > USUAL_FRICTION => format!("Ice: the floor's friction is {kept}."),
        ForceKind::Friction(Some(kept)) => format!("Mud: the floor's friction is {kept}."),
        ForceKind::Wind(force) => format!("A wind pushes the player {}", push(force)),
        ForceKind::Current(force) => format!("A current pushes a player on the floor {}", push(force)),
        ForceKind::Point { range, .. } => {
            let range = range.map_or("twice this line's length".into(), |range| range.to_string());
            format!("A point force: a thing pushes or pulls whoever is within {range}.")
        }
    }
}

fn describe_appearance(look: AppearanceRule) -> String {
    match look {
        AppearanceRule::Water(water) => match water.level {
            WaterLevel::Height(height) => format!("Deep water: draws the floor at height {height}."),
            WaterLevel::Depth(depth) => format!("Deep water: draws the floor {depth} above its real height."),
        },
        AppearanceRule::FalseCeiling(height) => format!("Draws the ceiling at height {height}."),
        AppearanceRule::CopyHeights => "Deep water: draws the floor and ceiling at the heights of the sector in front \
                                        of this line. The line's textures may name colormaps."
            .into(),
        AppearanceRule::Tint(_) => "Tints the view from inside the sector.".into(),
        AppearanceRule::PlaneLight(plane, Some(level)) => format!("Lights the {} at level {level}.", plane_name(plane)),
        AppearanceRule::PlaneLight(plane, None) => {
            format!("Gives the {} the light of the sector in front of this line.", plane_name(plane))
        }
        AppearanceRule::Translucent(_) => "Makes this wall translucent, and any walls that it targets.".into(),
        AppearanceRule::Sky(sky) => {
            let texture = sky.texture.as_ref().map_or("this line's upper texture", |name| name.as_str());
            format!("Shows {texture} as the sector's sky{}.", if sky.is_mirrored { ", mirrored" } else { "" })
        }
    }
}

pub fn describe_effect(rules: &Rules, effect: &SectorEffect) -> String {
    let mut sentences = Vec::new();
    if let Some(lighting) = effect.lighting {
        let verb = match lighting {
            LightEffect::Blink => "blinks",
            LightEffect::Flicker => "flickers",
            LightEffect::Glow => "swells and fades",
            LightEffect::Falter => "goes out now and then",
        };
        sentences.push(format!("The light {verb}."));
    }
    if effect.damage > 0 {
        let ticks = effect.damage_interval;
        let interval = if ticks > 3 { duration(ticks.into()) } else { "moment".into() };
        sentences.push(format!("The floor does {} damage every {interval}.", effect.damage));
    }
    if let Some(health) = effect.exit_health {
        sentences.push(format!("The map ends when the player's health falls to {health}."));
    }
    if let Some(timer) = effect.timer {
        sentences.push(format!("After {}: {}", duration(timer.tick.into()), describe_action(rules, timer.action)));
    }
    let others = those_that_hold([
        (effect.exit == Some(ExitKind::Normal), "Standing here ends the map."),
        (effect.exit == Some(ExitKind::Secret), "Standing here takes the secret exit."),
        (effect.kills_monsters, "Monsters on the floor die."),
        (effect.enables_friction, "A friction action works here."),
        (effect.enables_pushers, "Winds, currents and point forces work here."),
        (effect.is_secret, "The sector is a secret."),
    ]);
    sentences.extend(others.into_iter().map(String::from));
    sentences.join(" ")
}

/// What a kind of thing does for a map's mechanisms, light and sound, if anything.
pub fn describe_thing(rules: &Rules, thing: &ThingRule) -> Vec<String> {
    let roles = those_that_hold([
        (thing.is_voodoo_doll, "A voodoo doll: it triggers the player's lines, for example from a conveyor."),
        (thing.is_teleport_destination, "A teleport destination. It takes its sector's tag."),
    ]);
    let mut sentences = Vec::from_iter(roles.into_iter().map(String::from));
    sentences.extend(light_of(rules, thing).map(|light| format!("Gives light to a distance of {}.", light.radius)));
    sentences.extend(thing.music_track.map(|track| format!("Entering its sector changes the music to track {track}.")));
    let sounds = rules.ambience.iter().filter(|sound| sound.things.contains(&thing.name));
    sentences.extend(sounds.map(|sound| format!("Plays the sound {}.", sound.sound)));
    sentences
}

/// The glow and the ambient sounds that the texture with this folded name brings to a map, if any.
pub fn describe_texture(rules: &Rules, name: &str) -> Vec<String> {
    let mut sentences = Vec::from_iter(GlowRule::find(&rules.glows, name).map(|_| "Glows as a floor.".to_owned()));
    let sounds = rules.ambience.iter().filter(|sound| sound.has_texture(name) || (sound.sky && name == "sky"));
    sentences.extend(sounds.map(|sound| format!("Plays the sound {}.", sound.sound)));
    sentences
}
