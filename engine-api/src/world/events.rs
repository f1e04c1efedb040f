//! What has happened in a game, and how far it has got.

use super::actors::ActorId;
use super::surfaces::SurfaceInfo;

/// The stage that a game has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The title screen, perhaps with a demo behind it.
    Title,
    /// A map is being played.
    #[default]
    Playing,
    /// The score of a finished map. Doom calls this the intermission.
    Tally,
    /// Text between two maps.
    Story,
    /// The end of the game.
    Ending,
}

/// The number of a sound in the game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(pub u32);

/// Each kind says which fields of an [`Event`] it fills. The other fields are empty, zero or `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A map has begun, or a save or a saved state has been loaded. `name` is the map's name.
    MapStart,
    /// An exit of the map `name` has been reached.
    MapEnd,
    /// `sound`, which is called `name`, is played at `position`. A sound with no position is the player's own.
    Sound,
    /// The player, who is the `source`, has fired the weapon `name` from `position`, in `direction`.
    Shot,
    /// The monster `source` has made the attack `name` from `position`, in `direction`. It may have a `target`.
    Attack,
    /// An attack by `source` has travelled in `direction` and hit at `position`. Either it has done `amount` damage to
    /// `target`, whose kind is `name`, or it has hit `surface`. A hit on the player is only `Damage`.
    Hit,
    /// `target`, whose kind is `name`, has taken `amount` damage at `position`, before armour. Damage from an attack or
    /// a blast has a `source`, an `origin` and a `direction`.
    Damage,
    /// An actor of the kind `name` has exploded at `position`. `source` is the actor that caused it.
    Explosion,
    /// `source` has taken the pickup `target`, of the kind `name`, at `position`. It may have a `message`, and may be a
    /// weapon.
    Pickup,
    /// `target`, whose kind is `name`, has died at `position`. The other fields are those of the last `Damage`.
    Death,
    /// The player has taken `amount` damage, before armour. `position` is where the attack came from, if anywhere.
    PlayerHurt,
    /// The player, who is the `source`, has stepped on `surface` at `position`, at a speed of `amount` units a tick.
    Footstep,
    /// The player, who is the `source`, has landed on `surface` at `position`, at a speed of `amount` units a tick.
    Landing,
    /// `target`, whose kind is `name`, has been teleported from `origin` to `position`.
    Teleport,
    /// The action `name` has begun to move `surface` up or down, as `direction` says. A door is a ceiling that moves,
    /// and a lift is a floor. `position` is the middle of the surface.
    MoveStart,
    /// A floor or a ceiling has stopped moving. The fields are those of `MoveStart`.
    MoveStop,
    /// The player has found a secret at `position`.
    Secret,
    /// The player has begun to raise the weapon `name`.
    WeaponChange,
    /// The player should be shown `message` for about `amount` seconds.
    Message,
    /// The game has been paused.
    Pause,
    /// The game goes on after a pause.
    Resume,
    /// The game has been saved to a file.
    Save,
    /// A game has been loaded from a file. This comes after `MapStart`.
    Load,
}

/// An actor or a player that takes part in an [`Event`]. The actor may already have left the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventActor<'a> {
    /// The actor's id.
    pub id: ActorId,
    /// The name of the actor's kind in the game's rules.
    pub kind: &'a str,
}

/// Something that has happened. [`EventKind`] says what each field means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event<'a> {
    /// What has happened.
    pub kind: EventKind,
    /// The name of a map, a weapon, an action, a sound or a kind of actor.
    pub name: &'a str,
    /// Where it has happened.
    pub position: Option<[f64; 3]>,
    /// Who has done it. For a projectile or a barrel, this is the actor that fired it or set it off.
    pub source: Option<EventActor<'a>>,
    /// To whom it has been done.
    pub target: Option<EventActor<'a>>,
    /// Where an attacker, a blast or a teleported actor was.
    pub origin: Option<[f64; 3]>,
    /// The unit vector along which an attack or a surface moved.
    pub direction: Option<[f64; 3]>,
    /// The wall, floor or ceiling that it has happened to.
    pub surface: Option<SurfaceInfo>,
    /// A damage, a speed or a time.
    pub amount: f64,
    /// Text for the player.
    pub message: &'a str,
    /// The sound that is played.
    pub sound: Option<SoundId>,
    /// Whether a pickup is a weapon.
    pub is_weapon: bool,
    #[doc(hidden)]
    pub _more: (),
}

impl Event<'_> {
    /// How long a message stays on screen, unless it has a time of its own.
    #[doc(hidden)]
    pub const USUAL_MESSAGE_TIME: std::time::Duration = std::time::Duration::from_millis(2800);

    #[doc(hidden)]
    pub fn new(kind: EventKind) -> Self {
        Self {
            kind,
            name: "",
            position: None,
            source: None,
            target: None,
            origin: None,
            direction: None,
            surface: None,
            amount: 0.0,
            message: "",
            sound: None,
            is_weapon: false,
            _more: (),
        }
    }
}
