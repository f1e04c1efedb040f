//! What lines and sectors do.

use super::{ActionId, EffectId, KeyId, SoundId, ThingId};

#[derive(Clone, Debug)]
pub struct Action {
    pub triggers: Triggers,
    pub is_once: bool,
    /// It is used up even if nothing came of it.
    pub has_one_try: bool,
    pub is_front_only: bool,
    /// Crossing the line from its back does nothing, and still uses the action up.
    pub is_spent_from_back: bool,
    /// The action counts as done even if its sector is already at the height or light that it asks for.
    pub counts_in_place: bool,
    /// How near the player must be to use the line, if that is nearer than usual.
    pub reach: Option<f64>,
    /// The player cannot use another line through this one, until this action is used up.
    pub blocks_use: bool,
    /// A body that passes the line's end while touching it also crosses it.
    pub crosses_by_touch: bool,
    /// On a WAD's line with tag 0, the action works on every sector that has no tag.
    pub works_on_untagged: bool,
    /// It works on the sector behind its line, whatever target the map gives it.
    pub works_behind: bool,
    pub key: Option<KeyId>,
    pub is_for_player: bool,
    pub is_for_monsters: bool,
    /// A corpse that slides over the line sets it off, and an exit works while the player is dead.
    pub is_for_the_dead: bool,
    /// A projectile that hits the line counts as a shot.
    pub is_for_projectiles: bool,
    pub response: Response,
    pub message: String,
    /// At the line, as it is set off.
    pub switch_sound: Option<SoundId>,
    /// Done to the same target. No chain of these leads back to its start.
    pub also: Option<ActionId>,
}

impl Action {
    /// How far from the player's centre a line can be used, in map units.
    pub const USUAL_REACH: f64 = 72.0;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Triggers {
    pub on_use: bool,
    pub on_cross: bool,
    pub on_shot: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Response {
    Move(Movement),
    Stop,
    /// Holds what repeats, until it is started again.
    Pause,
    Light(Brightness),
    Effect(EffectId),
    /// With the ticks for which the player cannot walk on.
    Teleport(Flash, u16),
    /// Brings in the things that wait.
    Summon(Flash),
    Exit(Exit),
    /// Texels a second by which its line's textures slide left, from the start.
    Scroll(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Usual,
    Secret,
}

#[derive(Clone, Copy, Debug)]
pub enum Brightness {
    Level(u8),
    /// These are among the neighbours.
    Brightest,
    Dimmest,
}

/// What appears where something comes or goes.
pub type Flash = Option<ThingId>;

#[derive(Clone, Copy, Debug)]
pub struct Movement {
    pub plane: Plane,
    pub goal: Goal,
    pub offset: f64,
    /// 1 if it only rises, and -1 if it only sinks.
    pub way: Option<f64>,
    /// A goal that lies the other way is reached at once, and not left alone.
    pub jumps: bool,
    pub speed: f64,
    /// Ticks before it goes back. With none, it stays.
    pub wait: Option<u16>,
    /// With none, it goes back to where it began.
    pub home: Option<Goal>,
    pub repeats: bool,
    /// Ticks between two rounds.
    pub rest: u16,
    /// Set off again on its way back, it goes out again.
    pub reopens: bool,
    /// So it does whatever began it, and the player can send it back early.
    pub reverses: bool,
    /// The damage to whoever is in its way. With none, they stop it.
    pub crush: i32,
    /// Its speed once it has begun to crush.
    pub crush_speed: f64,
    pub spread: Option<Spread>,
    pub refloor: Option<Refloor>,
    pub sound: Option<SoundId>,
    pub back_sound: Option<SoundId>,
    pub stop_sound: Option<SoundId>,
    /// Over and over, while it moves.
    pub moving_sound: Option<SoundId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Own(Plane),
    /// These three are among the neighbours.
    Lowest(Plane),
    Highest(Plane),
    NextAbove(Plane),
    /// Up by the height of the shortest lower texture round it.
    ShortestTexture,
}

/// How a movement takes in more sectors than its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Stairs,
    Ring,
}

/// A floor takes another's texture.
#[derive(Clone, Copy, Debug)]
pub struct Refloor {
    pub model: Model,
    pub effect: NewEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The sector in front of the line, as the movement begins.
    Line,
    /// The neighbour that it comes level with, as it ends.
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewEffect {
    Keep,
    Clear,
    Copy,
}

#[derive(Clone, Debug)]
pub struct Effect {
    /// To a player who stands on the floor, once in `every` ticks.
    pub damage: i32,
    pub every: u16,
    /// How likely it is to hurt a player whom a power insulates.
    pub leaks: f64,
    /// The map ends when the player here has no more health than this.
    pub exits_at: Option<i32>,
    pub is_secret: bool,
    /// Done to the sector, at that tick of the map.
    pub timer: Option<(ActionId, u16)>,
    pub sound: Option<SoundId>,
    pub lighting: Option<Lighting>,
    /// How far the light falls; with none, to that of the dimmest neighbour.
    pub dims: Option<u8>,
    /// The ticks that a cycle takes, and the share of them for which a blink is lit.
    pub period: u16,
    pub lit: f64,
    /// All its sectors keep the same time.
    pub is_in_step: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Blink,
    Flicker,
    Glow,
    /// It goes out for a cycle now and then.
    Falter,
}

impl Effect {
    /// How far through its dimming a sector is at that tick. It is only seen, so calming it changes no game.
    /// Its `corner` gives it a time of its own.
    pub fn dimming(&self, ticks: u64, corner: crate::Point, is_calm: bool) -> f64 {
        let (period, ticks) = (
            u64::from(self.period),
            ticks + if self.is_in_step { 0 } else { (corner.x ^ corner.y.rotate_left(9)) as u32 as u64 % 7919 },
        );
        let (cycle, phase) = (ticks / period, (ticks % period) as f64 / period as f64);
        let roll = cycle.wrapping_mul(cycle).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match self.lighting {
            None => 0.0,
            Some(_) if is_calm => 0.5,
            Some(Lighting::Blink) => f64::from(phase >= self.lit),
            Some(Lighting::Glow) => 1.0 - (2.0 * phase - 1.0).abs(),
            Some(Lighting::Flicker) => (roll >> 62) as f64 / 3.0,
            Some(Lighting::Falter) => f64::from((roll >> 56) as f64 / 256.0 >= self.lit),
        }
    }
}
