//! What an action needs from a map in order to work, and whether the map has it.

use formats::fold_name;
use toml::Value;
use world::Rules;
use world::rules::appearance::AppearanceRule;
use world::rules::{
    ActionBehaviour, ActionId, ActionRule, FloorTextureSource, ForceKind, ForceRule, HeightGoal, ScrollDrive,
    ScrollSpeed, TeleportKind, ThingRule,
};

use super::built_map::BuiltMap;
use super::line_direction::line_on;
use super::line_walls::LineWalls;
use super::model::{EntryId, EntryRole, MapEntry, MapModel};
use super::rule_descriptions::{action_chain, find_kind, is_always_on, needs_moves_to};
use super::wall_faces::WallFaces;

/// What an action's target must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    Sector,
    Wall,
    /// A thing to teleport to, or a sector that has a teleport destination in it.
    Landing,
    WaitingThing,
}

#[derive(Debug)]
pub struct ActionNeed {
    /// Words that can follow "Needs".
    pub text: String,
    pub is_met: bool,
}

/// What an action and those that run with it work on. The list is empty if they use no target, or a plugin decides.
pub fn target_kinds(rules: &Rules, action: ActionId) -> Vec<TargetKind> {
    let mut kinds = Vec::new();
    for action in action_chain(rules, action) {
        let kind = match action.behaviour {
            ActionBehaviour::Exit(_) | ActionBehaviour::Plugin(_) => continue,
            ActionBehaviour::Teleport { kind: TeleportKind::ToLine { .. }, .. } => TargetKind::Wall,
            ActionBehaviour::Teleport { .. } => TargetKind::Landing,
            ActionBehaviour::Summon(_) => TargetKind::WaitingThing,
            ActionBehaviour::Appearance(AppearanceRule::Translucent(_)) => TargetKind::Wall,
            ActionBehaviour::Scroll(scroll) => match scroll.parts {
                parts if parts.floor || parts.ceiling || parts.things => TargetKind::Sector,
                parts if parts.walls => TargetKind::Wall,
                _ => continue,
            },
            _ => TargetKind::Sector,
        };
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds
}

/// Whether an action does anything on a line or a sector. Otherwise only a thing can trigger it.
pub fn works_without_thing(rules: &Rules, action: ActionId) -> bool {
    let on = rules[action].activation;
    on.on_use || on.on_cross || on.on_shot || action_chain(rules, action).any(is_always_on)
}

/// Lists what `action` needs if it is set on the entry `owner`.
pub fn action_needs(rules: &Rules, built: &BuiltMap, owner: EntryId, action: ActionId) -> Vec<ActionNeed> {
    let model = &built.model;
    let Some(entry) = model.get(owner) else { return Vec::new() };
    let targets = match entry.text("target").map(fold_name) {
        Some(target) => {
            // In a WAD, a line's target is also its tag.
            let is_tagged = |other: &MapEntry| {
                let in_wad = || other.text("target").filter(|_| other.role == EntryRole::Wall && model.came_from_wad());
                other.text("tag").or_else(in_wad).is_some_and(|tag| fold_name(tag) == target)
            };
            model.entries().filter(|(_, other)| is_tagged(other)).collect()
        }
        None if entry.role == EntryRole::Sector => vec![(owner, entry)],
        None => Vec::new(),
    };
    let mut finder = NeedFinder { rules, built, model, owner, entry, targets, needs: Vec::new() };
    finder.check_trigger(action);
    finder.check_target(action);
    for action in action_chain(rules, action) {
        finder.check_line(action);
        finder.check_behaviour(action.behaviour);
    }
    finder.needs
}

/// Sets `directed` on each of the walls whose action needs a fixed front that its line does not have.
pub fn fix_fronts(model: &mut MapModel, rules: &Rules, built: &BuiltMap, walls: &[EntryId]) {
    let faces = WallFaces::new(built);
    let is_opening = |edge| faces.along(edge).iter().any(|face| faces.map[face.line()].back.is_some());
    for &id in walls {
        let Some(wall) = built.model.get(id) else { continue };
        let Some(action) = wall.text("action").and_then(|name| find_kind(&rules.action_kinds, name)) else { continue };
        if action_chain(rules, action).any(|action| needs_directed(action, wall))
            && wall.edges().any(|edge| is_opening(edge) && !faces.line_walls(edge).is_directed(&built.model))
        {
            model.set(id, "directed", Some(true.into()));
        }
    }
}

struct NeedFinder<'a> {
    rules: &'a Rules,
    built: &'a BuiltMap,
    model: &'a MapModel,
    owner: EntryId,
    entry: &'a MapEntry,
    targets: Vec<(EntryId, &'a MapEntry)>,
    needs: Vec<ActionNeed>,
}

/// Whether an action takes something from its line: the direction, the offsets, the textures or the sector in front.
fn reads_its_line(behaviour: ActionBehaviour) -> bool {
    match behaviour {
        ActionBehaviour::Scroll(scroll) => {
            scroll.drive != ScrollDrive::Steady || !matches!(scroll.speed, ScrollSpeed::Fixed(_))
        }
        ActionBehaviour::Force(force) => matches!(
            force.kind,
            ForceKind::Friction(None)
                | ForceKind::Wind(None)
                | ForceKind::Current(None)
                | ForceKind::Point { range: None, .. }
        ),
        ActionBehaviour::Appearance(AppearanceRule::Sky(sky)) => sky.texture.is_none(),
        ActionBehaviour::Appearance(look) => {
            matches!(look, AppearanceRule::CopyHeights | AppearanceRule::PlaneLight(_, None))
        }
        ActionBehaviour::Teleport { kind, .. } => kind != TeleportKind::ToThing,
        _ => false,
    }
}

/// Whether an action copies a height or a texture from the sector in front of its line.
fn copies_from_front(behaviour: ActionBehaviour) -> bool {
    let change = match behaviour {
        ActionBehaviour::Move(movement) if movement.goal == HeightGoal::LineFloor => return true,
        ActionBehaviour::Move(movement) => movement.texture_change,
        ActionBehaviour::ChangeFloor(change) => Some(change),
        _ => None,
    };
    change.is_some_and(|change| change.source != FloorTextureSource::Goal)
}

/// Whether an action depends on which side of a two-sided line is the front, and `wall` does not settle that with
/// `one_side`.
fn needs_directed(action: &ActionRule, wall: &MapEntry) -> bool {
    let has_front = action.is_front_only || reads_its_line(action.behaviour) || copies_from_front(action.behaviour);
    action.targets_back_sector || (has_front && !is_ticked(wall, "one_side"))
}

fn is_ticked(entry: &MapEntry, key: &str) -> bool {
    entry.properties.get(key) == Some(&Value::Boolean(true))
}

impl NeedFinder<'_> {
    fn add(&mut self, text: impl Into<String>, is_met: bool) {
        let text = text.into();
        if self.needs.iter().all(|need| need.text != text) {
            self.needs.push(ActionNeed { text, is_met });
        }
    }

    fn is_wall(&self) -> bool {
        self.entry.role == EntryRole::Wall
    }

    fn is_on_opening(&self, wall: &MapEntry) -> bool {
        let line = wall.edges().next().and_then(|edge| line_on(&self.built.reading.map, edge));
        line.is_some_and(|line| line.back.is_some())
    }

    fn target_sectors(&self) -> Vec<EntryId> {
        self.targets.iter().filter(|(_, target)| target.role == EntryRole::Sector).map(|&(id, _)| id).collect()
    }

    /// Whether a target sector holds a thing that `is_wanted` accepts.
    fn target_holds(&self, is_wanted: impl Fn(&ThingRule) -> bool) -> bool {
        let sectors = self.target_sectors();
        self.built.reading.map.things.iter().any(|thing| {
            self.rules.thing_kinds.get(&thing.kind).is_some_and(|&kind| is_wanted(&self.rules[kind]))
                && self.built.sector_at(thing.pose.at).is_some_and(|sector| sectors.contains(&sector))
        })
    }

    fn check_trigger(&mut self, id: ActionId) {
        let on = self.rules[id].activation;
        if self.entry.role == EntryRole::Thing || action_chain(self.rules, id).any(is_always_on) {
            return;
        }
        if !works_without_thing(self.rules, id) {
            self.add("to be set on a thing, since no line or sector can trigger it", false);
        } else if self.is_wall() && !on.on_use && !on.on_shot {
            self.add("a line that can be crossed", self.is_on_opening(self.entry));
        }
    }

    fn check_target(&mut self, id: ActionId) {
        let action = &self.rules[id];
        let kinds = target_kinds(self.rules, id);
        if action.targets_back_sector && self.is_wall() {
            return self.add("a sector behind the line, on which it works", self.is_on_opening(self.entry));
        }
        let is_translucency = matches!(action.behaviour, ActionBehaviour::Appearance(AppearanceRule::Translucent(_)));
        let works_on_itself = self.entry.role == EntryRole::Sector
            && self.entry.text("target").is_none()
            && kinds.contains(&TargetKind::Sector);
        if kinds.is_empty() || is_translucency || works_on_itself {
            return;
        }
        let names = kinds.iter().map(|kind| match kind {
            TargetKind::Sector => "a sector",
            TargetKind::Wall => "another line",
            TargetKind::Landing => "a thing to arrive at",
            TargetKind::WaitingThing => "things with Waits",
        });
        let is_met = kinds.iter().any(|&kind| self.has_target(kind));
        self.add(format!("a target: {}", Vec::from_iter(names).join(", or ")), is_met);
    }

    fn has_target(&self, kind: TargetKind) -> bool {
        let has_tag = self.entry.text("target").is_some();
        let fits = |&(id, target): &(EntryId, &MapEntry)| match kind {
            TargetKind::Sector => target.role == EntryRole::Sector,
            TargetKind::Wall => target.role == EntryRole::Wall && id != self.owner,
            TargetKind::Landing => target.role == EntryRole::Thing,
            TargetKind::WaitingThing => is_ticked(target, "waits"),
        };
        self.targets.iter().any(fits)
            || (kind == TargetKind::Landing && has_tag && self.target_holds(|thing| thing.is_teleport_destination))
    }

    fn check_line(&mut self, action: &ActionRule) {
        let reads_line = reads_its_line(action.behaviour);
        if !self.is_wall() {
            if reads_line && is_always_on(action) {
                self.add("to be set on a line, with this sector as its target", false);
            }
            return;
        }
        if needs_directed(action, self.entry) && self.is_on_opening(self.entry) {
            let first = self.entry.edges().next();
            let is_met = first.is_some_and(|edge| LineWalls::new(self.model, edge).is_directed(self.model));
            self.add("a fixed front: tick Directed, or click Flip", is_met);
        }
    }

    fn check_behaviour(&mut self, behaviour: ActionBehaviour) {
        let has = |key: &str| self.entry.properties.contains_key(key);
        match behaviour {
            ActionBehaviour::Move(movement) if needs_moves_to(&movement) => {
                let is_met = self.targets.iter().any(|(_, target)| target.properties.contains_key("moves_to"));
                self.add("\"Moves to\" on the target", is_met);
            }
            ActionBehaviour::Teleport { kind: TeleportKind::ToLine { .. }, .. } => {
                let mut others =
                    self.targets.iter().filter(|&&(id, target)| id != self.owner && target.role == EntryRole::Wall);
                self.add("a target line with two sides", others.any(|(_, target)| self.is_on_opening(target)));
            }
            ActionBehaviour::Scroll(scroll) if matches!(scroll.speed, ScrollSpeed::Offsets(_)) => {
                self.add("an Offset", has("offset"))
            }
            ActionBehaviour::Appearance(AppearanceRule::Sky(sky)) if sky.texture.is_none() => {
                self.add("an Upper texture", has("upper"))
            }
            ActionBehaviour::Appearance(AppearanceRule::Translucent(_)) if !has("target") => {
                self.add("a Middle texture in an opening", has("texture") && self.is_on_opening(self.entry))
            }
            ActionBehaviour::Force(force) => self.check_force(force),
            _ => {}
        }
    }

    fn check_force(&mut self, ForceRule { kind, is_switched }: ForceRule) {
        let rules = self.rules;
        if let ForceKind::Point { pusher, puller, .. } = kind {
            let names = Vec::from_iter(pusher.into_iter().chain(puller).map(|id| rules[id].name.as_str()));
            let is_met = self.target_holds(|thing| names.contains(&thing.name.as_str()));
            self.add(format!("the thing {} in the target", names.join(" or ")), is_met);
        }
        if is_switched {
            let is_friction = matches!(kind, ForceKind::Friction(_));
            let effect_of =
                |id: EntryId| Some(&rules[find_kind(&rules.effect_kinds, self.model.value(id, "effect")?.as_str()?)?]);
            let mut effects = self.target_sectors().into_iter().filter_map(effect_of);
            let is_met =
                effects.any(|effect| if is_friction { effect.enables_friction } else { effect.enables_pushers });
            self.add(format!("an Effect with {} on the target", if is_friction { "Friction" } else { "Wind" }), is_met);
        }
    }
}
