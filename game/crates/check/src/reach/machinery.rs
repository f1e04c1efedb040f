//! What a map's conveyors, ice and wind may do. The search does not simulate them, so it assumes the most.

use world::rules::{ActionBehaviour, ActionRule, Compatibility};
use world::{Map, Rules, SectorId, TriggerTarget};

use super::heights::HeightRanges;

pub struct Machinery {
    /// For each sector, whether it has a conveyor.
    conveyors: Vec<bool>,
    has_conveyor: bool,
    /// The player may be moved faster than a run, and so may clear wider gaps.
    pub speeds_player_up: bool,
}

impl Machinery {
    pub fn new(map: &Map, rules: &Rules, heights: &HeightRanges) -> Self {
        let mut conveyors = vec![false; map.sectors.len()];
        let mut has_force = false;
        for trigger in map.triggers.iter().filter(|trigger| trigger.target != TriggerTarget::Nothing) {
            match rules.action_kinds.get(&trigger.action).map(|&action| rules[action].behaviour) {
                Some(ActionBehaviour::Scroll(scroll)) if scroll.parts.things => {
                    for sector in heights.sectors(trigger.target) {
                        conveyors[sector.0 as usize] = true;
                    }
                }
                Some(ActionBehaviour::Force(_)) => has_force = true,
                _ => {}
            }
        }
        let has_conveyor = conveyors.contains(&true);
        Self { conveyors, has_conveyor, speeds_player_up: has_conveyor || has_force }
    }

    /// Whether a thing in this sector may be carried off, perhaps to the player or under a crusher.
    pub fn carries_from(&self, sector: SectorId) -> bool {
        self.conveyors[sector.0 as usize]
    }

    /// Whether a monster may set off an action where the player never goes. Boom's maps use monsters in this way.
    pub fn monsters_may_start(&self, action: &ActionRule) -> bool {
        let is_scripted = action.port > Compatibility::Doom || (self.has_conveyor && action.activation.on_cross);
        action.is_for_monsters && is_scripted && !matches!(action.behaviour, ActionBehaviour::Teleport { .. })
    }
}
