//! The rules for line actions and sector effects, which Doom calls line specials and sector specials.

use super::appearance::AppearanceRule;
use super::{ActionId, EffectId, KeyId, SoundId, ThingId};

#[derive(Clone, Debug)]
pub struct ActionRule {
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
    pub key: Option<KeyId>,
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
    /// Pauses a repeating movement until the movement is started again.
    Pause,
    Light(LightTarget),
    Effect(EffectId),
    Teleport {
        fog: TeleportFog,
        /// How many ticks the player cannot walk for afterwards.
        freeze_ticks: u16,
    },
    /// Spawns the things that are waiting to be summoned.
    Summon(TeleportFog),
    Exit(ExitKind),
    /// Scrolls the line's textures left from the start of the map, at this speed in texels per second.
    Scroll(f64),
    /// Changes how the map looks from its start.
    Appearance(AppearanceRule),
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
    pub offset: f64,
    /// The only direction in which the plane moves to its goal. With `None`, it may rise or sink.
    pub direction: Option<PlaneDirection>,
    /// If the goal lies against `direction`, the plane moves there at once instead of staying still.
    pub snaps_to_goal: bool,
    pub speed: f64,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaneDirection {
    Up,
    Down,
}

impl PlaneDirection {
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
    /// The plane rises by the height of the shortest lower texture round the sector.
    ShortestTexture,
}

/// How a movement extends from its target to more sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovementSpread {
    Stairs,
    /// The target and the sector round it move level with the sector beyond. Doom's term is donut.
    Ring,
}

/// Makes a floor copy the texture of another sector's floor.
#[derive(Clone, Copy, Debug)]
pub struct FloorTextureChange {
    pub source: FloorTextureSource,
    pub effect: EffectChange,
}

/// The sector whose floor texture is copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloorTextureSource {
    /// The sector in front of the line. The texture is copied when the movement begins.
    Line,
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
    /// The damage to a player who stands on the floor, dealt once every `damage_interval` ticks.
    pub damage: i32,
    pub damage_interval: u16,
    /// The chance that the floor hurts a player who has a power that blocks floor damage.
    pub leak_chance: f64,
    /// The map ends when a player in the sector has this much health or less.
    pub exit_health: Option<i32>,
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
