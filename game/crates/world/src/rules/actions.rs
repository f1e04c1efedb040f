//! What lines and sectors do.

use super::{ActionId, KeyId, SoundId, ThingId};

#[derive(Clone, Debug)]
pub struct Action {
    pub triggers: Triggers,
    pub is_once: bool,
    pub key: Option<KeyId>,
    pub is_for_monsters: bool,
    pub response: Response,
    pub message: String,
    /// At the line, as it is set off.
    pub switch_sound: Option<SoundId>,
    /// Done to the same target. No chain of these leads back to its start.
    pub also: Option<ActionId>,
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
    Light(u8),
    Teleport(Flash),
    /// Brings in the things that wait.
    Summon(Flash),
    Exit,
}

/// What appears where something comes or goes.
pub type Flash = Option<ThingId>;

#[derive(Clone, Copy, Debug)]
pub struct Movement {
    pub plane: Plane,
    pub goal: Goal,
    pub offset: f64,
    pub speed: f64,
    /// Ticks before it goes back. With none, it stays.
    pub wait: Option<u16>,
    pub repeats: bool,
    /// The damage to whoever is in its way. With none, they stop it.
    pub crush: i32,
    pub sound: Option<SoundId>,
    pub back_sound: Option<SoundId>,
    pub stop_sound: Option<SoundId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Own(Plane),
    /// These are among the neighbours.
    Lowest(Plane),
    Highest(Plane),
    NextAbove(Plane),
}

#[derive(Clone, Debug)]
pub struct Effect {
    /// To a player who stands on the floor, once in `every` ticks.
    pub damage: i32,
    pub every: u16,
    pub sound: Option<SoundId>,
    pub lighting: Option<Lighting>,
    /// How far the light falls, and the ticks that a cycle takes.
    pub dims: u8,
    pub period: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Blink,
    Flicker,
    Glow,
}

impl Effect {
    /// How much darker the sector is at that tick. It is only seen, so calming it changes no game.
    pub fn dimming(&self, ticks: u64, is_calm: bool) -> u8 {
        let period = u64::from(self.period);
        let (cycle, phase) = (ticks / period, (ticks % period) as f64 / period as f64);
        let share = match self.lighting {
            None => 0.0,
            Some(_) if is_calm => 0.5,
            Some(Lighting::Blink) => f64::from(phase >= 0.5),
            Some(Lighting::Glow) => 1.0 - (2.0 * phase - 1.0).abs(),
            Some(Lighting::Flicker) => {
                (cycle.wrapping_mul(cycle).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62) as f64 / 3.0
            }
        };
        (share * f64::from(self.dims)) as u8
    }
}
