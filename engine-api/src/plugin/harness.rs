//! Runs a plugin in a test, with no game and no window.

use std::marker::PhantomData;
use std::sync::Arc;

use super::test_room::{TestRoom, TestServices, colours};
use super::{Camera, Event, EventKind, Level, Plugin, Result, Sector, Value};
use crate::abi::Descriptor;
use crate::host::{ColourTables, DrawTarget, Instance, PluginCode, PluginSetting, PluginSettings, ResolvedSprite};
use crate::{Frame, InputEvent};

const BACKDROP: [u8; 3] = [102; 3];

/// Runs a plugin through the game's own host code, on frames in memory.
///
/// The test world is a room 1024 units square and 128 high, fully lit and open to the sky. The camera is at
/// `[0, 0, 41]`, facing east. The room is not drawn: each frame starts as a grey backdrop 512 units away, with the
/// plugin's sprites in front of it. The palette has every combination of the channel values 0, 51, 102, 153, 204 and
/// 255, and some extra greys. The SDK has no image decoders, so every picture file loads as a white 8x8 square.
///
/// If the plugin panics or fails after it has started, the harness method that called the plugin panics.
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
    instance: Instance<TestServices>,
    colours: Arc<ColourTables>,
    room: TestRoom,
    depth: u16,
    pixels: Vec<u8>,
    frame_palette: [[u8; 3]; 256],
    plugin: PhantomData<P>,
}

impl<P: Plugin> Harness<P> {
    /// Starts the plugin with these settings. Returns an error if the plugin refuses a setting or never reads one.
    pub fn new(settings: &[(&str, Value)]) -> Result<Self> {
        let setting = |(key, value): &(&str, Value)| PluginSetting {
            key: (*key).into(),
            value: value.clone(),
            place: "test".into(),
        };
        let colours = Arc::new(colours());
        let room = TestRoom::default();
        let instance = start::<P>(settings.iter().map(setting).collect(), &colours, &room)?;
        let frame_palette = *colours.palette.colours();
        Ok(Self {
            instance,
            colours,
            room,
            depth: TestRoom::HALF_WIDTH as u16,
            pixels: Vec::new(),
            frame_palette,
            plugin: PhantomData,
        })
    }

    /// The plugin itself.
    pub fn plugin(&self) -> &P {
        let handle = self.instance.handle().expect("the plugin has started");
        // SAFETY: the handle is the box from `create`, and only `&mut self` methods call the plugin.
        unsafe { &*handle.cast() }
    }

    /// The camera that later frames use.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.room.camera
    }

    /// The room's heights, light and sky.
    pub fn sector_mut(&mut self) -> &mut Sector {
        &mut self.room.sector
    }

    /// Adds an actor to the room, with a radius of 16 units and a height of 56.
    pub fn add_actor(&mut self, kind: &str, position: [f32; 3]) {
        self.room.actors.push((kind.to_owned(), position));
    }

    /// Sets the backdrop's distance from the camera. The backdrop hides sprites that are behind it.
    pub fn set_depth(&mut self, depth: u16) {
        self.depth = depth;
    }

    /// Presses and holds one of the plugin's actions, for the next frame.
    ///
    /// # Panics
    /// Panics if the plugin has no such action.
    #[track_caller]
    pub fn press(&mut self, action: &str) {
        let found = self.instance.declared.actions.iter_mut().find(|known| known.name == action);
        let Some(state) = found else { panic!("the plugin has no action {action:?}") };
        state.level = 1.0;
        state.presses = 1;
    }

    /// Sends an event to the plugin.
    #[track_caller]
    pub fn send(&mut self, event: Event<'_>) {
        expect_success(self.instance.event(&self.room.context(), &event));
    }

    /// Runs one frame of the given size, `seconds` after the previous frame.
    ///
    /// # Panics
    /// Panics if the size is not valid for a [`Frame`].
    #[track_caller]
    pub fn frame(&mut self, width: usize, height: usize, seconds: f32) {
        self.room.frame_size = [width, height];
        self.room.delta_seconds = seconds;
        self.room.seconds += f64::from(seconds);
        let context = self.room.context();
        let instance = &mut self.instance;
        expect_success(instance.input(&context).and_then(|()| instance.update(&context)));

        self.pixels = vec![self.colours.palette.nearest(BACKDROP); width * height];
        self.frame_palette = *self.colours.palette.colours();
        let mut frame = Frame::new(&mut self.pixels, width, height, width);
        let sprites = instance.declared.sprites.iter().filter_map(|(look, at)| Some((look, context.project(*at)?)));
        let mut sprites: Vec<_> = sprites.filter(|(_, projection)| projection.depth < self.depth.into()).collect();
        sprites.sort_by(|a, b| b.1.depth.total_cmp(&a.1.depth));
        for (look, projection) in sprites {
            let look = ResolvedSprite { scale: [0, 1].map(|axis| look.scale[axis] * projection.scale[axis]), ..*look };
            instance.declared.images[look.image].draw(&mut frame, &look, [projection.x, projection.y], &self.colours);
        }
        let depth = vec![self.depth; width * height];
        expect_success(instance.draw(
            &context,
            &mut DrawTarget { frame: &mut frame, depth: Some(&depth), colours: &mut self.frame_palette },
        ));
        for action in &mut instance.declared.actions {
            action.level = 0.0;
            action.presses = 0;
        }
    }

    /// Saves the plugin's state, starts a new instance and restores the state, as the game does after a rebuild.
    #[track_caller]
    pub fn reload(&mut self) {
        let state = expect_success(self.instance.save());
        let settings = self.instance.declared.settings.written.clone();
        if P::EXCLUSIVE {
            expect_success(self.instance.destroy());
        }
        let mut fresh = expect_success(start::<P>(settings, &self.colours, &self.room));
        expect_success(fresh.restore(&state));
        expect_success(std::mem::replace(&mut self.instance, fresh).destroy());
    }

    /// The last frame's palette indices, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour of a pixel of the last frame, in that frame's palette.
    ///
    /// # Panics
    /// Panics if the pixel is outside the frame.
    #[track_caller]
    pub fn colour_at(&self, x: usize, y: usize) -> [u8; 3] {
        let width = self.room.frame_size[0];
        self.frame_palette[usize::from(self.pixels[y * width..][..width][x])]
    }

    /// The number of pixels in the last frame whose colour differs from the backdrop's.
    pub fn changed_pixels(&self) -> usize {
        self.pixels.iter().filter(|&&index| self.frame_palette[usize::from(index)] != BACKDROP).count()
    }

    /// The input events that the plugin reported in the last frame. Controls are numbered from 0, in the order of their
    /// declaration.
    pub fn input(&self) -> &[InputEvent] {
        &self.instance.declared.input
    }

    /// The messages that the plugin has logged since it last started.
    pub fn log(&self) -> &[(Level, String)] {
        &self.instance.services.log
    }
}

#[track_caller]
fn expect_success<T>(outcome: std::result::Result<T, impl std::fmt::Display>) -> T {
    match outcome {
        Ok(value) => value,
        Err(reason) => panic!("the plugin failed: {reason}"),
    }
}

fn start<P: Plugin>(
    written: Vec<PluginSetting>,
    colours: &Arc<ColourTables>,
    room: &TestRoom,
) -> Result<Instance<TestServices>> {
    let services = TestServices { log: Vec::new(), white: colours.palette.nearest([255; 3]) };
    let settings = PluginSettings { written, requested_keys: Vec::new() };
    let code = PluginCode::new(Descriptor::of::<P>("test", ""))?;
    let (mut instance, created) = Instance::new(&code, services, Arc::clone(colours), settings);
    created?;
    if let Some(unread) = instance.declared.settings.unread().next() {
        return Err(format!("the plugin has no setting `{}`", unread.key).into());
    }
    instance.event(&room.context(), &Event::new(EventKind::MapStart, TestRoom::NAME, room.camera.position))?;
    Ok(instance)
}
