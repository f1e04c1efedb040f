//! Finds the line action of Doom or Boom that behaves most like one of a game's own.
//!
//! Most movements become Boom's generalised actions, whose numbers are made of the bit fields that
//! game/rules/doom/generalised.toml describes.

use world::rules::{
    ActionBehaviour, ActionRule, EffectChange, ExitKind, FloorTextureSource, HeightGoal, LightTarget, Lock,
    MovementSpread, Plane, PlaneDirection, PlaneMovement, TeleportKind,
};

use super::keys::{KeyColour, KeyColours};

const GENERAL_FLOOR: u16 = 0x6000;
const GENERAL_CEILING: u16 = 0x4000;
const GENERAL_DOOR: u16 = 0x3c00;
const GENERAL_LOCKED_DOOR: u16 = 0x3800;
const GENERAL_LIFT: u16 = 0x3400;
const GENERAL_STAIRS: u16 = 0x3000;
const GENERAL_CRUSHER: u16 = 0x2f80;
/// In a generalised locked door, a card and a skull of one colour are the same key.
const SKULL_IS_CARD: u16 = 0x0200;

/// The speeds of generalised actions, in map units per tick.
const SLOW_SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];
const FAST_SPEEDS: [f64; 4] = [2.0, 4.0, 8.0, 16.0];
const STAIR_SPEEDS: [f64; 4] = [0.25, 0.5, 2.0, 4.0];

/// A plain action's numbers for walking over a line once and repeatedly, and then for using it once and repeatedly.
type PlainNumbers = [u16; 4];

/// How a line is activated. The order is that of a generalised action's lowest bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineActivation {
    Cross,
    Use,
    Shoot,
    /// Using the line works on the sector behind it, as with a door.
    Push,
}

pub struct ActionMatcher<'a> {
    pub rule: &'a ActionRule,
    pub activation: LineActivation,
    pub keys: &'a KeyColours,
    /// The light level of the action's first target sector.
    pub target_light: u8,
    /// Becomes false when something had to be rounded or left out.
    pub is_exact: bool,
    /// Becomes true when the number has the rule's lock.
    pub has_lock: bool,
}

impl ActionMatcher<'_> {
    /// Returns `None` if Doom has nothing like the behaviour.
    pub fn number(&mut self, behaviour: ActionBehaviour) -> Option<u16> {
        let numbers = match behaviour {
            ActionBehaviour::Move(movement) => return self.movement(&movement),
            ActionBehaviour::Exit(ExitKind::Normal) if self.activation == LineActivation::Shoot => return Some(197),
            ActionBehaviour::Exit(ExitKind::Secret) if self.activation == LineActivation::Shoot => return Some(198),
            ActionBehaviour::Exit(ExitKind::Normal) => [52, 52, 11, 11],
            ActionBehaviour::Exit(ExitKind::Secret) => [124, 124, 51, 51],
            ActionBehaviour::Teleport { kind, .. } => match kind {
                TeleportKind::ToThing if !self.rule.is_for_player => [125, 126, 174, 195],
                TeleportKind::ToThing => [39, 97, 174, 195],
                TeleportKind::KeepingMotion => [207, 208, 209, 210],
                TeleportKind::ToLine { is_reversed: false } => [243, 244, 243, 244],
                TeleportKind::ToLine { is_reversed: true } => [262, 263, 262, 263],
            },
            ActionBehaviour::Pause(Some(Plane::Floor)) => [54, 89, 163, 182],
            ActionBehaviour::Pause(_) | ActionBehaviour::Stop => [57, 74, 168, 188],
            ActionBehaviour::ChangeFloor(change) if change.source == FloorTextureSource::Goal => [239, 240, 241, 78],
            ActionBehaviour::ChangeFloor(_) => [153, 154, 189, 190],
            ActionBehaviour::Light(target) => self.light(target),
            _ => return None,
        };
        Some(self.plain(numbers))
    }

    fn plain(&mut self, numbers: PlainNumbers) -> u16 {
        self.is_exact &= self.activation != LineActivation::Shoot;
        let first = if self.activation == LineActivation::Cross { 0 } else { 2 };
        numbers[first + usize::from(!self.rule.is_once)]
    }

    fn light(&mut self, target: LightTarget) -> PlainNumbers {
        const FULL: PlainNumbers = [13, 81, 171, 138];
        const LOW: PlainNumbers = [35, 79, 170, 139];
        const BRIGHTEST: PlainNumbers = [12, 80, 169, 192];
        const DIMMEST: PlainNumbers = [104, 157, 173, 194];
        self.is_exact &= !matches!(target, LightTarget::Level(level) if level != 35 && level != 255);
        match target {
            LightTarget::Level(208..) => FULL,
            LightTarget::Level(..=64) => LOW,
            LightTarget::Level(level) if level > self.target_light => BRIGHTEST,
            LightTarget::Brightest => BRIGHTEST,
            LightTarget::Level(_) | LightTarget::Dimmest => DIMMEST,
        }
    }

    fn movement(&mut self, movement: &PlaneMovement) -> Option<u16> {
        if movement.moves_both_planes {
            let first = match movement.goal {
                HeightGoal::NextBelow(_) | HeightGoal::Lowest(_) => 231,
                HeightGoal::LineFloor => 235,
                _ => 227,
            };
            return Some(self.plain([first, first + 1, first + 2, first + 3]));
        }
        let fields = match (movement.spread, movement.plane) {
            (Some(MovementSpread::Ring), _) => return Some(self.plain([146, 155, 9, 191])),
            (Some(spread), _) => self.stairs(movement, spread),
            (None, Plane::Ceiling) if movement.repeats => self.crusher(movement),
            (None, Plane::Ceiling) if is_door(movement) => self.door(movement),
            (None, Plane::Floor) if movement.repeats || movement.wait_ticks.is_some() => self.lift(movement),
            (None, _) => self.floor_or_ceiling(movement)?,
        };
        self.is_exact &= !movement.toggles && !movement.alternates;
        Some(fields | (2 * self.activation as u16 + u16::from(!self.rule.is_once)))
    }

    /// The index of the choice that is nearest to a value, by ratio.
    fn nearest(&mut self, value: f64, choices: [f64; 4]) -> u16 {
        self.is_exact &= choices.contains(&value);
        let is_past = |pair: &&[f64]| value * value > pair[0] * pair[1];
        choices.windows(2).filter(is_past).count() as u16
    }

    fn monsters_bit(&self) -> u16 {
        u16::from(self.rule.is_for_monsters)
    }

    fn stairs(&mut self, movement: &PlaneMovement, spread: MovementSpread) -> u16 {
        let speed = self.nearest(movement.speed, STAIR_SPEEDS);
        let step = self.nearest(movement.offset.abs(), [4.0, 8.0, 16.0, 24.0]);
        let is_up = u16::from(movement.offset > 0.0);
        let takes_any_texture = u16::from(spread == MovementSpread::StairsOfAnyTexture);
        GENERAL_STAIRS
            | (takes_any_texture << 9)
            | (is_up << 8)
            | (step << 6)
            | (self.monsters_bit() << 5)
            | (speed << 3)
    }

    fn crusher(&mut self, movement: &PlaneMovement) -> u16 {
        self.is_exact &= movement.goal == HeightGoal::Own(Plane::Floor) && movement.crush_damage == 10;
        GENERAL_CRUSHER | (self.monsters_bit() << 5) | (self.nearest(movement.speed, SLOW_SPEEDS) << 3)
    }

    fn door(&mut self, movement: &PlaneMovement) -> u16 {
        let speed = self.nearest(movement.speed, FAST_SPEEDS) << 3;
        let closes = movement.goal == HeightGoal::Own(Plane::Floor);
        let stays = u16::from(movement.wait_ticks.is_none());
        let delay = movement.wait_ticks.map_or(0, |ticks| self.nearest(ticks.into(), [35.0, 150.0, 300.0, 1050.0]));
        if let Some(key) = self.rule.lock.as_ref().and_then(|lock| self.key_field(lock)).filter(|_| !closes) {
            self.has_lock = true;
            return GENERAL_LOCKED_DOOR | SKULL_IS_CARD | (key << 6) | (stays << 5) | speed;
        }
        GENERAL_DOOR | (delay << 8) | (self.monsters_bit() << 7) | (u16::from(closes) << 6) | (stays << 5) | speed
    }

    fn key_field(&mut self, lock: &Lock) -> Option<u16> {
        if lock.keys.len() > 1 {
            self.is_exact &= lock.keys.len() == 3;
            return Some(if lock.takes_any { 0 } else { 7 });
        }
        Some(match self.keys.of(lock.keys[0])? {
            KeyColour::Red => 1,
            KeyColour::Blue => 2,
            KeyColour::Yellow => 3,
        })
    }

    fn lift(&mut self, movement: &PlaneMovement) -> u16 {
        let target = match movement.goal {
            _ if movement.repeats => 3,
            HeightGoal::NextBelow(Plane::Floor) => 1,
            HeightGoal::Lowest(Plane::Ceiling) => 2,
            _ => 0,
        };
        self.is_exact &=
            movement.offset == 0.0 && matches!(movement.goal, HeightGoal::Lowest(_) | HeightGoal::NextBelow(_));
        let delay = self.nearest(movement.wait_ticks.unwrap_or(0).into(), [35.0, 105.0, 175.0, 350.0]);
        let speed = self.nearest(movement.speed, FAST_SPEEDS);
        GENERAL_LIFT | (target << 8) | (delay << 6) | (self.monsters_bit() << 5) | (speed << 3)
    }

    fn floor_or_ceiling(&mut self, movement: &PlaneMovement) -> Option<u16> {
        let own = movement.plane;
        let is_floor = own == Plane::Floor;
        let (target, rises) = match movement.goal {
            HeightGoal::Highest(plane) if plane == own => (0, true),
            HeightGoal::Lowest(plane) if plane == own => (1, false),
            HeightGoal::NextAbove(_) => (2, true),
            HeightGoal::NextBelow(_) => (2, false),
            HeightGoal::Lowest(_) | HeightGoal::Highest(_) => (3, is_floor),
            HeightGoal::Own(plane) if plane != own => (4, is_floor),
            HeightGoal::ShortestTexture | HeightGoal::ShortestUpperTexture => (5, true),
            HeightGoal::Own(_) if movement.offset == 0.0 => return None,
            HeightGoal::Own(_) => (6 + u16::from(movement.offset.abs() > 28.0), movement.offset > 0.0),
            HeightGoal::LineFloor => return None,
        };
        self.is_exact &= (target >= 6 || movement.offset == 0.0) && movement.wait_ticks.is_none();
        let is_up = movement.direction.map_or(rises, |direction| direction == PlaneDirection::Up);
        // With no change of texture, the bit that would choose the model lets monsters set off the action.
        let (change, model) = match movement.texture_change {
            None => (0, self.monsters_bit()),
            Some(change) => {
                let kind = match change.effect {
                    EffectChange::Clear => 1,
                    EffectChange::Keep => 2,
                    EffectChange::Copy => 3,
                };
                (kind, u16::from(change.source == FloorTextureSource::Goal))
            }
        };
        let family = if is_floor { GENERAL_FLOOR } else { GENERAL_CEILING };
        let crushes = u16::from(movement.crush_damage > 0);
        let speed = self.nearest(movement.speed, SLOW_SPEEDS);
        Some(
            family
                | (crushes << 12)
                | (change << 10)
                | (target << 7)
                | (u16::from(is_up) << 6)
                | (model << 5)
                | (speed << 3),
        )
    }
}

/// Whether a ceiling opens to just below the lowest neighbouring ceiling, or closes to its floor.
pub fn is_door(movement: &PlaneMovement) -> bool {
    let opens = movement.goal == HeightGoal::Lowest(Plane::Ceiling) && movement.offset < 0.0;
    let closes = movement.goal == HeightGoal::Own(Plane::Floor) && movement.offset == 0.0 && movement.crush_damage == 0;
    movement.plane == Plane::Ceiling && (opens || closes)
}
