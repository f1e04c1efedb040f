//! What has happened in a game, and how far it has got.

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
    /// `sound` is played at `position`. A sound with no position is the player's own.
    Sound,
    /// The weapon `name` has fired from `position`.
    Shot,
    /// An attack has hit an actor of the kind `name` at `position`. With no name, it has hit a wall or a floor.
    Hit,
    /// An actor of the kind `name` has exploded at `position`.
    Explosion,
    /// A pickup of the kind `name` has been taken at `position`. It may have a `message`, and may be a weapon.
    Pickup,
    /// An actor of the kind `name` has died at `position`.
    Death,
    /// The player has taken `amount` damage, before armour. `position` is where the attack came from, if anywhere.
    PlayerHurt,
    /// The player has landed hard, at a speed of `amount` units a tick.
    PlayerLanded,
    /// The player has been teleported.
    PlayerTeleported,
    /// The player should be shown `message` for about `amount` seconds.
    Message,
}

/// Something that has happened. [`EventKind`] says what each field means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event<'a> {
    /// What has happened.
    pub kind: EventKind,
    /// The name of a map, a weapon or a kind of actor.
    pub name: &'a str,
    /// Where it has happened.
    pub position: Option<[f64; 3]>,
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
        Self { kind, name: "", position: None, amount: 0.0, message: "", sound: None, is_weapon: false, _more: () }
    }
}
