//! Boom's control lines: the lines whose length or direction sets what an action does, as for a conveyor.

use std::collections::HashSet;

use world::rules::appearance::AppearanceRule;
use world::rules::{ActionBehaviour, ScrollSpeed, TeleportKind};
use world::{Line, Map, Rules};

/// Whether an action's target is the lines that have a tag, and not the sectors or things.
pub fn works_on_lines(behaviour: ActionBehaviour) -> bool {
    match behaviour {
        ActionBehaviour::Teleport { kind, .. } => matches!(kind, TeleportKind::ToLine { .. }),
        ActionBehaviour::Scroll(scroll) => scroll.parts.walls,
        ActionBehaviour::Appearance(rule) => matches!(rule, AppearanceRule::Translucent(_)),
        _ => false,
    }
}

fn reads_its_line(behaviour: ActionBehaviour) -> bool {
    match behaviour {
        ActionBehaviour::Teleport { kind, .. } => matches!(kind, TeleportKind::ToLine { .. }),
        ActionBehaviour::Scroll(scroll) => matches!(scroll.speed, ScrollSpeed::Line(_)),
        ActionBehaviour::Force(_) => true,
        _ => false,
    }
}

/// Counts a map's control lines that its imported copy lacks. A TOML map splits a line wherever a corner touches it,
/// and has no line outside its sectors. `imported` is called only if the map has control lines.
pub fn count_changed(map: &Map, rules: &Rules, imported: impl FnOnce() -> Option<Map>) -> usize {
    let is_control = |line: &&Line| {
        let action = line.front.trigger.and_then(|id| rules.action_kinds.get(&map.triggers[id.0 as usize].action));
        action.is_some_and(|&action| reads_its_line(rules[action].behaviour))
    };
    let controls = Vec::from_iter(map.lines.iter().filter(is_control));
    if controls.is_empty() {
        return 0;
    }
    let imported = imported().unwrap_or_default();
    let with_actions = imported.faces().filter(|(_, side)| side.trigger.is_some());
    let kept: HashSet<_> = with_actions.map(|(face, _)| imported.edge(face)).collect();
    controls.iter().filter(|line| !kept.contains(&line.edge)).count()
}
