//! A plugin's read-only view of the game.

use super::link::HostLink;
use super::{Action, Actor, Ammo, Camera, Key, Level, Phase, Player, Power, Projection, Sound, Tally, Weapon};
use crate::Palette;
use crate::abi::{self, View};

/// The game's state in this frame. No method here changes how the game plays.
///
/// ```
/// use pilaster_api::plugin::{Canvas, Harness, Plugin, Result, Setup, World};
///
/// /// Writes each actor's kind over its head.
/// struct Labels;
///
/// impl Plugin for Labels {
///     fn new(_setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self)
///     }
///
///     fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
///         let white = world.palette().nearest([255; 3]);
///         for actor in world.actors() {
///             let [x, y, z] = actor.position;
///             if let Some(head) = world.project([x, y, z + actor.height]) {
///                 canvas.draw_text(head.x as i32, head.y as i32 - 10, actor.kind(), 1, white);
///             }
///         }
///     }
/// }
///
/// let mut harness = Harness::<Labels>::new(&[])?;
/// harness.frame(320, 200, 0.0);
/// assert_eq!(harness.changed_pixels(), 0);
/// harness.add_actor("urn", [200.0, 0.0, 0.0]);
/// harness.frame(320, 200, 0.0);
/// assert!(harness.changed_pixels() > 0);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct World<'a> {
    pub(super) link: HostLink<'a>,
    pub(super) view: View<'a>,
}

impl<'a> World<'a> {
    /// The game's palette, without any changes that plugins make to this frame's colours.
    pub fn palette(&self) -> &'a Palette {
        self.link.palette()
    }

    /// Writes a line to the game's log.
    pub fn log(&self, level: Level, text: &str) {
        self.link.log(level, text);
    }

    /// The camera that this frame is seen from. Until every `control_camera` has run, this is the player's own view.
    pub fn camera(&self) -> Camera {
        Camera { pitch: self.view.pitch, zoom: self.view.zoom, ..Camera::new(self.view.eye, self.view.angle) }
    }

    /// The frame's width and height in pixels. The next frame may have a different size.
    pub fn frame_size(&self) -> [usize; 2] {
        [self.view.width as usize, self.view.height as usize]
    }

    /// A pixel's height divided by its width, as displayed. The value is 1.2 at 320x200.
    pub fn pixel_aspect(&self) -> f32 {
        self.view.pixel_aspect
    }

    /// Seconds of game time since the map started. The value is interpolated between ticks.
    pub fn seconds(&self) -> f64 {
        self.view.seconds
    }

    /// Seconds of game time since the previous frame. The value is 0 while the game is paused.
    pub fn delta_seconds(&self) -> f32 {
        self.view.delta_seconds
    }

    /// The map's name, as the `--map` option takes it.
    pub fn map_name(&self) -> &'a str {
        self.view.map_name.as_str()
    }

    /// The map's name as the player sees it.
    pub fn map_title(&self) -> &'a str {
        self.view.map_title.as_str()
    }

    /// Seconds of real time since the previous frame. Unlike `delta_seconds`, this goes on during a pause.
    pub fn real_delta_seconds(&self) -> f32 {
        self.view.real_delta_seconds
    }

    /// What the player is looking at. Behind the title and the cards, the world still has a map and a player.
    pub fn phase(&self) -> Phase {
        match self.view.phase {
            abi::PILASTER_PHASE_PLAYING => Phase::Playing,
            abi::PILASTER_PHASE_TITLE => Phase::Title,
            abi::PILASTER_PHASE_TALLY => Phase::Tally,
            abi::PILASTER_PHASE_ENDING => Phase::Ending,
            _ => Phase::Story,
        }
    }

    /// Whether a menu or a plugin has paused the game.
    pub fn is_paused(&self) -> bool {
        self.view.is_paused
    }

    /// Whether the automap covers the view.
    pub fn is_automap_open(&self) -> bool {
        self.view.is_automap_open
    }

    /// The player's setting for how strongly the picture may flash, from 0 to 1. Multiply your own flashes by it.
    pub fn flash_strength(&self) -> f32 {
        self.view.flash_strength
    }

    /// The kills, treasures and secrets so far, with the map's totals.
    pub fn tally(&self) -> Tally {
        fetch!(self.link, tally()).expect("every world has a tally")
    }

    /// Plays a sound once. Sounds are not heard behind the title screen.
    pub fn play_sound(&self, sound: Sound) {
        call!(self.link, play_sound(&sound));
    }

    /// Projects a point onto the frame, even if a wall hides the point. Returns `None` if the point is less than one
    /// unit in front of the camera.
    pub fn project(&self, [x, y, z]: [f32; 3]) -> Option<Projection> {
        fetch!(self.link, project(x, y, z))
    }
}

/// Actors and the player.
impl<'a> World<'a> {
    /// Every actor that has a sprite: monsters, pickups, projectiles and scenery. The player is not among them.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'a>> {
        (0..self.view.actor_count).map_while(|index| fetch!(self.link, actor(index)))
    }

    /// The one of the [`actors`](Self::actors) that has this id. Gives `None` if it has left the map.
    pub fn actor(&self, id: u32) -> Option<Actor<'a>> {
        fetch!(self.link, find_actor(id))
    }

    /// The player.
    pub fn player(&self) -> Player<'a> {
        fetch!(self.link, player()).expect("every world that a plugin sees has a player")
    }

    /// Every kind of ammunition in the rules, with how much the player has.
    ///
    /// Every game's rules lie over the built-in game's, so this list has the built-in kinds too, and so do
    /// [`weapons`](Self::weapons) and [`keys`](Self::keys). Show those that the player has.
    pub fn ammo(&self) -> impl Iterator<Item = Ammo<'a>> {
        (0..).map_while(|index| fetch!(self.link, ammo(index)))
    }

    /// The ammunition for the weapon in the player's hands, if it uses any.
    pub fn held_ammo(&self) -> Option<Ammo<'a>> {
        let name = self.player().ammo.as_optional_str()?;
        self.ammo().find(|ammo| ammo.name() == name)
    }

    /// Every weapon in the rules, with whether the player has it.
    pub fn weapons(&self) -> impl Iterator<Item = Weapon<'a>> {
        (0..).map_while(|index| fetch!(self.link, weapon(index)))
    }

    /// Every key in the rules, with whether the player has it.
    pub fn keys(&self) -> impl Iterator<Item = Key<'a>> {
        (0..).map_while(|index| fetch!(self.link, key(index)))
    }

    /// The power-ups that the player has now.
    pub fn powers(&self) -> impl Iterator<Item = Power<'a>> {
        (0..).map_while(|index| fetch!(self.link, power(index)))
    }
}

/// The player's input. Every action is at rest while a menu is open.
impl World<'_> {
    /// How far the player's controls ask to turn left and to look up in this frame, in radians. The player's
    /// sensitivity and inversion are applied. Use this to steer a camera of your own.
    pub fn look_input(&self) -> [f32; 2] {
        self.view.look_input
    }

    /// Whether an action was pressed in this frame.
    pub fn was_pressed(&self, action: Action) -> bool {
        call!(self.link, action_presses(action.0)) > 0
    }

    /// Whether an action is held at least half way.
    pub fn is_held(&self, action: Action) -> bool {
        self.level(action) >= 0.5
    }

    /// How far an action is pressed, from 0 to 1.
    pub fn level(&self, action: Action) -> f32 {
        call!(self.link, action_level(action.0))
    }

    /// How far a mouse that is bound to an action moved in this frame, in mouse counts.
    pub fn motion(&self, action: Action) -> f32 {
        call!(self.link, action_motion(action.0))
    }
}

impl<'a> World<'a> {
    pub(crate) fn gameplay_bytes(&self) -> Option<&'a [u8]> {
        let mut length = 0;
        let first = call!(self.link, gameplay_state(&mut length));
        // SAFETY: the game guarantees that `first` points to `length` bytes until this callback returns.
        (!first.is_null()).then(|| unsafe { crate::abi::slice(first, length) })
    }
}
