//! Runs a plugin in a test, with no game and no window.

use std::marker::PhantomData;
use std::sync::Arc;

use super::test_room::{Recorder, Room, colours};
use super::{Camera, Event, EventKind, Level, Plugin, Result, Sector, Value};
use crate::host::{Code, Colours, Instance, Look, Setting, Settings, Target};
use crate::{Frame, InputEvent};

const BACKDROP: [u8; 3] = [102; 3];

/// Runs a plugin through the game's own host code, on frames in memory.
///
/// The world is a room 1024 units square and 128 high, fully lit and open to the sky, seen from
/// `[0, 0, 41]` facing east. It is not drawn: each frame starts as a grey backdrop 512 units away,
/// with the plugin's sprites in front of it. The palette has every mix of 0, 51, 102, 153, 204 and
/// 255, and more greys. The SDK has no decoders, so each picture file is a white 8x8 square here.
///
/// If the plugin panics or fails after it has started, the method that called it panics.
///
/// ```
/// use pilaster_api::plugin::{Action, Harness, Plugin, Result, Scene, Setup, World};
///
/// struct Tally(Action, u8);
///
/// impl Plugin for Tally {
///     fn new(setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self(setup.action("add", &["T"]), 0))
///     }
///
///     fn update(&mut self, world: &World<'_>, _scene: &mut Scene<'_>) {
///         self.1 += u8::from(world.was_pressed(self.0));
///     }
///
///     fn save(&self) -> Vec<u8> {
///         vec![self.1]
///     }
///
///     fn restore(&mut self, state: &[u8]) {
///         self.1 = state[0];
///     }
/// }
///
/// let mut harness = Harness::<Tally>::new(&[])?;
/// harness.press("add");
/// harness.frame(320, 200, 0.1);
/// harness.reload();
/// assert_eq!(harness.plugin().1, 1);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct Harness<P: Plugin> {
    instance: Instance<Recorder>,
    colours: Arc<Colours>,
    room: Room,
    depth: u16,
    pixels: Vec<u8>,
    shown_in: [[u8; 3]; 256],
    plugin: PhantomData<P>,
}

impl<P: Plugin> Harness<P> {
    /// Starts the plugin with these settings. One that it refuses or never asks for is an error.
    pub fn new(settings: &[(&str, Value)]) -> Result<Self> {
        let setting =
            |(key, value): &(&str, Value)| Setting { key: (*key).into(), value: value.clone(), place: "test".into() };
        let (colours, room) = (Arc::new(colours()), Room::default());
        let instance = start::<P>(settings.iter().map(setting).collect(), &colours, &room)?;
        let shown_in = *colours.palette.colours();
        Ok(Self {
            instance,
            colours,
            room,
            depth: Room::REACH as u16,
            pixels: Vec::new(),
            shown_in,
            plugin: PhantomData,
        })
    }

    /// The plugin itself.
    pub fn plugin(&self) -> &P {
        let handle = self.instance.handle().expect("the plugin has started");
        // SAFETY: the handle is the box from `create`, and only `&mut self` calls into it.
        unsafe { &*handle.cast() }
    }

    /// Where frames are seen from.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.room.camera
    }

    /// The room's heights, light and sky.
    pub fn sector_mut(&mut self) -> &mut Sector {
        &mut self.room.sector
    }

    /// Puts an actor in the room, 16 units in radius and 56 high.
    pub fn add_actor(&mut self, kind: &str, position: [f32; 3]) {
        self.room.actors.push((kind.to_owned(), position));
    }

    /// Moves the backdrop, which hides sprites behind it.
    pub fn set_depth(&mut self, depth: u16) {
        self.depth = depth;
    }

    /// Presses and holds one of the plugin's actions, for the next frame.
    ///
    /// # Panics
    /// If it has no such action.
    #[track_caller]
    pub fn press(&mut self, action: &str) {
        let found = self.instance.declared.actions.iter_mut().find(|known| known.name == action);
        let Some(state) = found else { panic!("the plugin has no action {action:?}") };
        (state.level, state.presses) = (1.0, 1);
    }

    /// Tells the plugin of an event.
    #[track_caller]
    pub fn send(&mut self, event: Event<'_>) {
        succeed(self.instance.event(&self.room.stage(), &event));
    }

    /// Runs a frame of that size, `seconds` after the last.
    ///
    /// # Panics
    /// If the size is not one that a [`Frame`] can have.
    #[track_caller]
    pub fn frame(&mut self, width: usize, height: usize, seconds: f32) {
        (self.room.frame_size, self.room.delta_seconds) = ([width, height], seconds);
        self.room.seconds += f64::from(seconds);
        let (stage, instance) = (self.room.stage(), &mut self.instance);
        succeed(instance.input(&stage).and_then(|()| instance.update(&stage)));

        self.pixels = vec![self.colours.palette.nearest(BACKDROP); width * height];
        self.shown_in = *self.colours.palette.colours();
        let mut frame = Frame::new(&mut self.pixels, width, height, width);
        let sprites = instance.declared.sprites.iter().filter_map(|(look, at)| Some((look, stage.project(*at)?)));
        let mut sprites: Vec<_> = sprites.filter(|(_, seen)| seen.depth < self.depth.into()).collect();
        sprites.sort_by(|a, b| b.1.depth.total_cmp(&a.1.depth));
        for (look, seen) in sprites {
            let look = Look { scale: [0, 1].map(|axis| look.scale[axis] * seen.scale[axis]), ..*look };
            instance.declared.images[look.image].draw(&mut frame, &look, [seen.x, seen.y], &self.colours);
        }
        let depth = vec![self.depth; width * height];
        succeed(
            instance.draw(&stage, &mut Target { frame: &mut frame, depth: Some(&depth), colours: &mut self.shown_in }),
        );
        for action in &mut instance.declared.actions {
            (action.level, action.presses) = (0.0, 0);
        }
    }

    /// Saves the plugin, starts it afresh and restores it, as a rebuild does.
    #[track_caller]
    pub fn reload(&mut self) {
        let (state, settings) = (succeed(self.instance.save()), self.instance.declared.settings.written.clone());
        if P::EXCLUSIVE {
            succeed(self.instance.destroy());
        }
        let mut fresh = succeed(start::<P>(settings, &self.colours, &self.room));
        succeed(fresh.restore(&state));
        succeed(std::mem::replace(&mut self.instance, fresh).destroy());
    }

    /// The last frame's palette indices, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour of a pixel of the last frame, in that frame's palette.
    ///
    /// # Panics
    /// If the frame has no such pixel.
    #[track_caller]
    pub fn colour_at(&self, x: usize, y: usize) -> [u8; 3] {
        let width = self.room.frame_size[0];
        self.shown_in[usize::from(self.pixels[y * width..][..width][x])]
    }

    /// How many pixels of the last frame do not look like the backdrop.
    pub fn changed_pixels(&self) -> usize {
        self.pixels.iter().filter(|&&index| self.shown_in[usize::from(index)] != BACKDROP).count()
    }

    /// What the plugin did with its controls in the last frame. They count from 0, as they were declared.
    pub fn input(&self) -> &[InputEvent] {
        &self.instance.declared.input
    }

    /// What the plugin has logged since it was last started.
    pub fn log(&self) -> &[(Level, String)] {
        &self.instance.services.log
    }
}

#[track_caller]
fn succeed<T>(outcome: std::result::Result<T, impl std::fmt::Display>) -> T {
    match outcome {
        Ok(value) => value,
        Err(reason) => panic!("the plugin failed: {reason}"),
    }
}

fn start<P: Plugin>(written: Vec<Setting>, colours: &Arc<Colours>, room: &Room) -> Result<Instance<Recorder>> {
    let recorder = Recorder { log: Vec::new(), white: colours.palette.nearest([255; 3]) };
    let settings = Settings { written, asked: Vec::new() };
    let (mut instance, created) = Instance::new(&Code::of::<P>()?, recorder, Arc::clone(colours), settings);
    created?;
    if let Some(unread) = instance.declared.settings.unread().next() {
        return Err(format!("the plugin has no setting `{}`", unread.key).into());
    }
    instance.event(&room.stage(), &Event::new(EventKind::MapStart, Room::NAME, room.camera.position))?;
    Ok(instance)
}
