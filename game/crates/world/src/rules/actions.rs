//! The rules for line actions and sector effects, which Doom calls line specials and sector specials.

use super::appearance::AppearanceRule;
use super::{ActionId, BehaviourId, Compatibility, EffectId, ForceRule, KeyId, Plane, ScrollRule, SoundId, ThingId};

#[derive(Clone, Debug)]
pub struct ActionRule {
    /// The earliest port that has the action.
    pub port: Compatibility,
    pub activation: Activation,
    pub is_once: bool,
    /// The action is used up even if it changed nothing.
    pub has_one_try: bool,
    pub is_front_only: bool,
    /// Crossing the line from its back does nothing, and still uses the action up.
    pub is_spent_from_back: bool,
    /// The action counts as done even if its sector is already at the height or light that it asks for.
    pub succeeds_without_change: bool,
    /// How near the player must be to use the line, if that is nearer than [`Self::DEFAULT_USE_RANGE`].
    pub use_range: Option<f64>,
    /// The player cannot use another line through this one, until this action is used up.
    pub blocks_use: bool,
    /// An actor that passes the line's end while touching the line also counts as crossing it.
    pub crosses_by_touch: bool,
    /// On a WAD's line with tag 0, the action works on every sector that has no tag.
    pub works_on_untagged: bool,
    /// The action works on the sector behind its line, whatever target the map gives it.
    pub targets_back_sector: bool,
    pub lock: Option<Lock>,
    pub is_for_player: bool,
    pub is_for_monsters: bool,
    /// A corpse that slides over the line activates the action, and an exit works while the player is dead.
    pub is_for_the_dead: bool,
    /// A projectile that hits the line counts as a shot.
    pub is_for_projectiles: bool,
    pub behaviour: ActionBehaviour,
    pub message: String,
    /// The sound played at the line when the action is activated.
    pub switch_sound: Option<SoundId>,
    /// Another action to run on the same target. A chain of actions never loops.
    pub chained_action: Option<ActionId>,
}

impl ActionRule {
    /// How far from the player's centre a line can be used, in map units.
    pub const DEFAULT_USE_RANGE: f64 = 72.0;

    /// The key that stands for the action's lock on the automap.
    pub fn main_key(&self) -> Option<KeyId> {
        self.lock.as_ref().map(|lock| lock.keys[0])
    }
}

/// The keys that the player needs for an action.
#[derive(Clone, Debug)]
pub struct Lock {
    /// There is always at least one key.
    pub keys: Vec<KeyId>,
    /// One of the keys is enough.
    pub takes_any: bool,
    /// No key can stand in for another.
    pub is_exact: bool,
    /// What a player who cannot open the lock is told.
    pub message: String,
}

impl Lock {
    /// `stands_in_for` tells whether the player has another key that also fits a key's locks.
    pub fn opens(&self, has: impl Fn(KeyId) -> bool, stands_in_for: impl Fn(KeyId) -> bool) -> bool {
        let is_met = |&key: &KeyId| has(key) || (!self.is_exact && stands_in_for(key));
        if self.takes_any { self.keys.iter().any(is_met) } else { self.keys.iter().all(is_met) }
    }
}

/// The ways in which a line's action can be activated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activation {
    pub on_use: bool,
    pub on_cross: bool,
    pub on_shot: bool,
}

/// What an action does when it is activated.
#[derive(Clone, Copy, Debug)]
pub enum ActionBehaviour {
    Move(PlaneMovement),
    Stop,
    /// Pauses a movement until a repeating movement is started in its sector. `None` is for both planes.
    Pause(Option<Plane>),
    /// Changes a floor's texture without moving it.
    ChangeFloor(FloorTextureChange),
    Light(LightTarget),
    Effect(EffectId),
    /// Gives a sector the light of an effect, and leaves the rest of its own effect.
    LightEffect(EffectId),
    Teleport {
        kind: TeleportKind,
        fog: TeleportFog,
        /// How many ticks the player cannot walk for afterwards.
        freeze_ticks: u16,
    },
    /// Spawns the things that are waiting to be summoned.
    Summon(TeleportFog),
    Exit(ExitKind),
    Scroll(ScrollRule),
    Force(ForceRule),
    /// Changes how the map looks from its start.
    Appearance(AppearanceRule),
    /// Runs a gameplay plugin's behaviour.
    Plugin(BehaviourId),
}

impl ActionBehaviour {
    /// Whether the action can work without a target.
    pub fn needs_no_target(&self) -> bool {
        match self {
            Self::Exit(_) | Self::Appearance(_) | Self::Plugin(_) => true,
            Self::Scroll(scroll) => scroll.parts.own_wall,
            _ => false,
        }
    }
}

/// Where a teleporter leads, and what happens to the traveller's direction and speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeleportKind {
    /// The traveller arrives at rest on the floor, facing the way that the destination thing faces.
    ToThing,
    /// The traveller arrives at the destination thing with the same speed, and the same height above the floor.
    KeepingMotion,
    /// The traveller comes out of the front of another line, or with `is_reversed` out of its back.
    ToLine { is_reversed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    Normal,
    Secret,
}

#[derive(Clone, Copy, Debug)]
pub enum LightTarget {
    Level(u8),
    /// The light level of the brightest neighbouring sector.
    Brightest,
    /// The light level of the dimmest neighbouring sector.
    Dimmest,
}

/// The thing to spawn, if any, at a place where an actor appears or disappears.
pub type TeleportFog = Option<ThingId>;

/// How a floor or ceiling moves, for example as a door, lift or crusher.
#[derive(Clone, Copy, Debug)]
pub struct PlaneMovement {
    pub plane: Plane,
    pub goal: HeightGoal,
    /// The height that stands in for the goal if no neighbour gives one. With `None`, the plane stays still.
    pub fallback: Option<f64>,
    pub offset: f64,
    /// The only direction in which the plane moves to its goal. With `None`, it may rise or sink.
    pub direction: Option<PlaneDirection>,
    /// If the goal lies against `direction`, the plane moves there at once instead of staying still.
    pub snaps_to_goal: bool,
    /// Map units per tick. [`Self::INSTANT`] takes the plane to any height at once.
    pub speed: f64,
    /// The sector's other plane can move at the same time, if its movement allows that too.
    pub shares_sector: bool,
    /// The other plane keeps its distance, as in an elevator.
    pub moves_both_planes: bool,
    /// The plane stops at each end of its way until the action is activated again.
    pub toggles: bool,
    /// Each activation moves the plane the opposite way to the last.
    pub alternates: bool,
    /// If an actor blocks the way to the goal, the plane goes back.
    pub bounces: bool,
    /// Under Doom's physics, a sinking ceiling goes on down to the floor, even if the floor has moved meanwhile.
    pub shuts: bool,
    /// A `Pause` action can halt the movement.
    pub is_pausable: bool,
    /// The sectors with the line's tag grow brighter as this door opens.
    pub lights_tagged: bool,
    /// The ticks to wait before the plane goes back. With `None`, the plane stays at its goal.
    pub wait_ticks: Option<u16>,
    /// Where the plane goes back to. With `None`, the plane goes back to where it began.
    pub return_goal: Option<HeightGoal>,
    pub repeats: bool,
    /// The ticks between two rounds of a repeating movement.
    pub rest_ticks: u16,
    /// If the action is activated while the plane is going back, the plane moves to its goal again.
    pub reopens: bool,
    /// Like `reopens`, but whichever action began the movement. The player can also send the plane back early.
    pub reverses: bool,
    /// The damage to an actor that is in the plane's way. With zero, the actor stops the plane.
    pub crush_damage: i32,
    /// The plane's speed once it has begun to crush.
    pub crush_speed: f64,
    pub spread: Option<MovementSpread>,
    pub texture_change: Option<FloorTextureChange>,
    pub sound: Option<SoundId>,
    pub back_sound: Option<SoundId>,
    pub stop_sound: Option<SoundId>,
    /// The sound that repeats while the plane moves.
    pub moving_sound: Option<SoundId>,
}

impl PlaneMovement {
    pub const INSTANT: f64 = 1e9;

    /// The same movement in the opposite direction.
    pub fn reversed(self) -> Self {
        Self { offset: -self.offset, direction: self.direction.map(PlaneDirection::opposite), ..self }
    }

    pub fn moves(&self, plane: Plane) -> bool {
        self.plane == plane || self.moves_both_planes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaneDirection {
    Up,
    Down,
}

impl PlaneDirection {
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// Whether a change of height by `rise` goes the other way.
    pub fn opposes(self, rise: f64) -> bool {
        match self {
            Self::Up => rise < 0.0,
            Self::Down => rise > 0.0,
        }
    }
}

/// The height that a floor or ceiling moves to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightGoal {
    Own(Plane),
    /// The lowest such plane among the neighbouring sectors.
    Lowest(Plane),
    /// The highest such plane among the neighbouring sectors.
    Highest(Plane),
    /// The next higher such plane among the neighbouring sectors.
    NextAbove(Plane),
    /// The next lower such plane among the neighbouring sectors.
    NextBelow(Plane),
    /// The plane moves by the height of the shortest lower texture round the sector. It rises, unless the movement's
    /// direction is down.
    ShortestTexture,
    /// Like `ShortestTexture`, for the upper textures.
    ShortestUpperTexture,
    /// The floor of the sector in front of the activated line.
    LineFloor,
}

/// How a movement extends from its target to more sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovementSpread {
    Stairs,
    /// Stairs that go on through sectors with other floor textures.
    StairsOfAnyTexture,
    /// The target and the sector round it move level with the sector beyond. Doom's term is donut.
    Ring,
}

/// Makes a floor or ceiling copy the texture of another sector's.
#[derive(Clone, Copy, Debug)]
pub struct FloorTextureChange {
    /// The plane whose texture changes.
    pub plane: Plane,
    pub source: FloorTextureSource,
    pub effect: EffectChange,
}

/// The sector whose floor texture is copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloorTextureSource {
    /// The sector in front of the line. The texture is copied when the movement begins.
    Line,
    /// The sector in front of the line. The texture is copied when the movement ends.
    LineOnArrival,
    /// The neighbouring sector that the floor becomes level with. The texture is copied when the movement ends.
    Goal,
}

/// What happens to a sector's effect when its floor texture changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectChange {
    Keep,
    Clear,
    Copy,
}

/// An action that runs on a sector at a fixed time.
#[derive(Clone, Copy, Debug)]
pub struct TimedAction {
    pub action: ActionId,
    /// The number of ticks after the start of the map.
    pub tick: u16,
}

#[derive(Clone, Debug)]
pub struct SectorEffect {
    /// The earliest port that has the effect.
    pub port: Compatibility,
    /// The damage to a player who stands on the floor, dealt once every `damage_interval` ticks.
    pub damage: i32,
    pub damage_interval: u16,
    /// The chance that the floor hurts a player who has a power that blocks floor damage.
    pub leak_chance: f64,
    /// The map ends when a player in the sector has this much health or less.
    pub exit_health: Option<i32>,
    /// The exit that a player on the floor takes at once, after the damage.
    pub exit: Option<ExitKind>,
    /// Monsters that stand on the floor die, unless they can fly.
    pub kills_monsters: bool,
    pub enables_friction: bool,
    /// Wind, currents and point forces that are switched work in the sector.
    pub enables_pushers: bool,
    pub is_secret: bool,
    pub timer: Option<TimedAction>,
    pub sound: Option<SoundId>,
    pub lighting: Option<LightEffect>,
    /// How far the light level falls. With `None`, it falls to the level of the dimmest neighbouring sector.
    pub dim_amount: Option<u8>,
    /// The length of one light cycle, in ticks.
    pub period: u16,
    /// The fraction of the time for which a blinking or faltering light is on.
    pub lit_fraction: f64,
    /// The lights of all sectors with this effect change at the same time.
    pub is_synchronised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightEffect {
    Blink,
    Flicker,
    Glow,
    /// The light sometimes goes out for one cycle.
    Falter,
}

impl SectorEffect {
    /// How much a sector is dimmed at a tick, from 0 (not dimmed) to 1 (fully dimmed).
    ///
    /// `corner` is a corner of the sector, and gives an unsynchronised sector its own time offset. `is_calm` holds the
    /// light steady. Dimming is only visual, so `is_calm` does not affect gameplay.
    pub fn dimming(&self, ticks: u64, corner: crate::Point, is_calm: bool) -> f64 {
        let period = u64::from(self.period);
        let offset = if self.is_synchronised { 0 } else { (corner.x ^ corner.y.rotate_left(9)) as u32 as u64 % 7919 };
        let ticks = ticks + offset;
        let cycle = ticks / period;
        let phase = (ticks % period) as f64 / period as f64;
        let hash = cycle.wrapping_mul(cycle).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match self.lighting {
            None => 0.0,
            Some(_) if is_calm => 0.5,
            Some(LightEffect::Blink) => f64::from(phase >= self.lit_fraction),
            Some(LightEffect::Glow) => 1.0 - (2.0 * phase - 1.0).abs(),
            Some(LightEffect::Flicker) => (hash >> 62) as f64 / 3.0,
            Some(LightEffect::Falter) => f64::from((hash >> 56) as f64 / 256.0 >= self.lit_fraction),
        }
    }
}
