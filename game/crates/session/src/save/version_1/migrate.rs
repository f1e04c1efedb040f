//! Turns version 1's indices into the names of the present format.
//!
//! The indices follow the alphabetical order of the names in the rules that the save carries. [`Rules`] still has that
//! order, so the names are looked up there.

use sim::snapshot::{
    SavedActor, SavedAi, SavedAnimation, SavedCount, SavedEnding, SavedFloor, SavedFloorChange, SavedMover, SavedPhase,
    SavedPlayer, SavedPose, SavedPower, SavedSector, SavedSwitch, SavedWeapon, set_flags,
};
use world::rules::{StateNames, StepId};
use world::{Map, Rules};

use super::schema::{Actor, AnimationV1, Carry, FloorV1, Mover, Outcome, Phase, Player, Point, Presence, Snapshot};

/// Version 1 stored coordinates in fixed point, with this many steps per map unit.
const STEPS_PER_UNIT: f64 = 256.0;

impl Snapshot {
    /// Gives `None` if an index is out of range.
    pub fn migrate(&self, map: &Map, rules: &Rules) -> Option<sim::Snapshot> {
        let state = &self.state;
        let count = |[count, total]: [u32; 2]| SavedCount { count, total };
        let actors = (0..).zip(&self.actors).filter(|(_, actor)| actor.presence != Presence::Gone);
        let movers = state.movers.iter().filter(|mover| mover.phase != Phase::Done);
        let floors = state.floorings.iter();
        Some(sim::Snapshot {
            gameplay: Default::default(),
            ticks: state.ticks,
            random: state.random,
            music: Default::default(),
            skill: rules.skills.get(state.skill)?.name.clone(),
            ending: state.outcome.map(|outcome| match outcome {
                Outcome::Finished => {
                    SavedEnding::Finished { by_secret_exit: state.took_secret_exit, while_dead: false }
                }
                Outcome::Restart => SavedEnding::Restart,
            }),
            kills: count(state.tally.kills),
            treasures: count(state.tally.treasures),
            secrets: count(state.tally.secrets),
            player: state.player.migrate(self.actors.first()?.health, rules)?,
            actors: actors.map(|(slot, actor)| actor.migrate(slot, rules)).collect::<Option<_>>()?,
            last_id: self.serials,
            mechanisms: Default::default(),
            sectors: self
                .sectors
                .iter()
                .map(|&(floor, ceiling, light)| SavedSector { floor, ceiling, light })
                .collect(),
            changed_floors: floors
                .map(|&(sector, flooring)| Some(SavedFloorChange { sector, floor: flooring.migrate(map, rules)? }))
                .collect::<Option<_>>()?,
            movers: movers.map(|mover| mover.migrate(map, rules)).collect::<Option<_>>()?,
            sectors_with_noise: set_flags(&state.heard),
            secrets_found: set_flags(&state.found),
            lines_seen: set_flags(&state.seen),
            triggers_spent: set_flags(&state.spent),
            switches_on: state.pressed.iter().map(|&(trigger, until)| SavedSwitch { trigger, until }).collect(),
        })
    }
}

impl Carry {
    pub fn migrate(self) -> sim::Carry {
        let Self { health, armour, absorbs, ammo, weapons, in_hand, keys, has_pack } = self;
        sim::Carry { health, armour, absorbs, ammo, has_pack, weapons, in_hand, keys }
    }
}

impl Player {
    fn migrate(&self, health: i32, rules: &Rules) -> Option<SavedPlayer> {
        let Self { inventory, hand, .. } = self;
        let weapon = lookup(hand.weapon, &rules.weapons)?;
        let weapons = rules.weapons.iter().zip(&inventory.weapons).filter(|(_, has)| **has);
        let keys = rules.keys.iter().zip(&inventory.keys).filter(|(_, has)| **has);
        let power = |&(power, taken_at): &(usize, u64)| {
            Some(SavedPower { name: rules.names.powers.get(power)?.clone(), taken_at })
        };
        Some(SavedPlayer {
            carry: sim::Carry {
                health,
                armour: inventory.armour,
                absorbs: inventory.absorbs,
                ammo: rules.ammo.iter().zip(&inventory.ammo).map(|(ammo, &held)| (ammo.name.clone(), held)).collect(),
                has_pack: inventory.has_pack,
                weapons: weapons.map(|(weapon, _)| weapon.name.clone()).collect(),
                in_hand: lookup(hand.wanted, &rules.weapons)?.map(|weapon| weapon.name.clone()),
                keys: keys.map(|(key, _)| key.name.clone()).collect(),
            },
            weapon: SavedWeapon {
                name: weapon.map(|weapon| weapon.name.clone()),
                animation: hand.cursor.migrate(weapon.map(|weapon| &weapon.states))?,
                ticks_lowered: hand.lowered,
                is_firing: hand.is_firing,
                flash: None,
                is_refiring: false,
                is_trigger_held: false,
            },
            powers: self.powers.iter().map(power).collect::<Option<_>>()?,
            pitch: self.pitch,
            step_lag: self.step_lag,
            ticks_dead: self.dying,
            ticks_frozen: self.frozen,
            was_using: self.was_operating,
            was_firing: self.was_firing,
        })
    }
}

impl Actor {
    fn migrate(&self, slot: u32, rules: &Rules) -> Option<SavedActor> {
        let rule = rules.things.get(self.kind)?;
        Some(SavedActor {
            slot,
            id: self.serial,
            kind: rule.name.clone(),
            at: self.body.at.units(),
            feet: self.body.feet,
            angle: self.angle,
            velocity: self.velocity,
            sector: self.sector,
            floor: self.room.floor,
            ceiling: self.room.ceiling,
            health: self.health,
            is_solid: self.is_solid,
            changed_flags: Vec::new(),
            is_waiting: self.presence == Presence::Waiting,
            animation: self.cursor.migrate(Some(&rule.states))?,
            tag: self.tag,
            trigger: self.trigger,
            attack: lookup(self.payload, &rules.names.attacks)?.cloned(),
            owner: self.owner.map(|owner| owner.serial),
            start: self.home.map(|(at, angle)| SavedPose { at: at.units(), angle }),
            ai: SavedAi {
                target: self.mind.target.map(|target| target.serial),
                tracer: None,
                is_ambush: self.mind.ambush,
                is_blocked: self.mind.is_blocked,
                steers_at: self.mind.steers_at,
                rested_at: self.mind.rested_at,
                forgives_at: self.mind.forgives_at,
                died_at: self.mind.died_at,
                overkill: 0,
                things_sent: self.mind.sent,
            },
        })
    }
}

impl AnimationV1 {
    fn migrate(&self, states: Option<&StateNames>) -> Option<SavedAnimation> {
        let mut animation = SavedAnimation { state: None, step: 0, has_begun: self.has_begun, ticks_left: self.left };
        if let Some(step) = self.step {
            let (state, position) = states?.locate(StepId(step))?;
            animation.state = Some(state.to_owned());
            animation.step = position;
        }
        Some(animation)
    }
}

impl Mover {
    fn migrate(&self, map: &Map, rules: &Rules) -> Option<SavedMover> {
        Some(SavedMover {
            sector: self.sector,
            action: rules.names.actions.get(self.action)?.clone(),
            home: self.home,
            goal: self.goal,
            phase: match self.phase {
                Phase::Out => SavedPhase::Out,
                Phase::Waiting(ticks_left) => SavedPhase::Waiting { ticks_left },
                Phase::Back => SavedPhase::Back,
                Phase::Resting(ticks_left) => SavedPhase::Resting { ticks_left },
                Phase::Done => return None,
            },
            is_paused: self.is_paused,
            is_crushing: self.is_crushing,
            is_reversed: false,
            lit_tag: None,
            floor_after: match self.flooring {
                Some(flooring) => Some(flooring.migrate(map, rules)?),
                None => None,
            },
        })
    }
}

impl FloorV1 {
    fn migrate(self, map: &Map, rules: &Rules) -> Option<SavedFloor> {
        Some(SavedFloor {
            texture: lookup(self.texture, &map.textures)?.map(|texture| texture.name.clone()),
            effect: lookup(self.effect, &rules.names.effects)?.cloned(),
        })
    }
}

impl Point {
    pub fn units(self) -> [f64; 2] {
        [self.x, self.y].map(|steps| f64::from(steps) / STEPS_PER_UNIT)
    }
}

/// The item at an index that may be absent. The outer `None` means that the index is out of range.
fn lookup<Item>(index: Option<usize>, list: &[Item]) -> Option<Option<&Item>> {
    match index {
        Some(index) => list.get(index).map(Some),
        None => Some(None),
    }
}
