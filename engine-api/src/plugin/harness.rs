//! Runs a plugin in a test, with no game and no window.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use super::test_room::TestRoom;
use super::test_services::{TestServices, colours};
use super::{
    Camera, Decal, Event, HudPart, Level, Light, PlayedSound, Plugin, Result, SceneSprite, Sector, Surface, TestActor,
    TestFiles, TestPlayer, Value,
};
use crate::abi::Descriptor;
use crate::host::{
    Blit, DrawTarget, FrameInfo, Instance, PluginCode, PluginContext, PluginSetting, PluginSettings, SceneBuilder,
    to_abi,
};
use crate::world::{Phase, Picture, Progress};
use crate::{Frame, InputEvent, World};

const BACKDROP: [u8; 3] = [102; 3];

/// Runs a plugin through the game's own host code, on frames in memory.
///
/// The test world is a room 1024 units square and 128 high, fully lit and open to the sky. The camera is at
/// `[0, 0, 41]`, facing east. The room is not drawn: each frame starts as a grey backdrop 512 units away, with the
/// plugin's sprites in front of it. The palette has every combination of the channel values 0, 51, 102, 153, 204 and
/// 255, and some extra greys. The SDK has no decoders, so every picture file loads as a white 8x8 square.
///
/// The player stands under the camera. An actor is drawn, as a white block, only if the plugin changes its look. Lights,
/// decals and sounds are listed, but are not drawn or played. A second view is all backdrop.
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
    room: TestRoom,
    frame_info: FrameInfo,
    scene: SceneBuilder,
    shown_camera: Camera,
    uses_renderer: bool,
    is_menu_open: bool,
    depth: u16,
    pixels: Vec<u8>,
    frame_palette: [[u8; 3]; 256],
    plugin: PhantomData<P>,
}

/// Setting the scene.
impl<P: Plugin> Harness<P> {
    /// Starts the plugin with these settings. Returns an error if the plugin refuses a setting or never reads one.
    pub fn new(settings: &[(&str, Value)]) -> Result<Self> {
        Self::with_files(settings, TestFiles::default())
    }

    /// Like [`new`](Self::new), for a plugin that lists a folder, reads a file or cuts up a sprite sheet.
    pub fn with_files(settings: &[(&str, Value)], files: TestFiles) -> Result<Self> {
        let setting = |(key, value): &(&str, Value)| PluginSetting {
            key: (*key).into(),
            value: value.clone(),
            place: "test".into(),
        };
        let room = TestRoom::new(Arc::new(colours()));
        let frame_info = FrameInfo { size: [320, 200], flash_strength: 1.0, ..FrameInfo::default() };
        Ok(Self {
            instance: start::<P>(settings.iter().map(setting).collect(), files, None, &room, &frame_info)?,
            frame_info,
            scene: SceneBuilder::default(),
            shown_camera: room.camera,
            uses_renderer: false,
            is_menu_open: false,
            depth: TestRoom::HALF_WIDTH as u16,
            pixels: Vec::new(),
            frame_palette: *room.colours.palette.colours(),
            room,
            plugin: PhantomData,
        })
    }

    pub(crate) fn set_gameplay_bytes(&mut self, state: Vec<u8>) {
        self.room.gameplay_state = Some(state);
    }

    /// The plugin itself.
    pub fn plugin(&self) -> &P {
        let handle = self.instance.handle().expect("the plugin has started");
        // SAFETY: the handle is the box from `create`, and only `&mut self` methods call the plugin.
        unsafe { &*handle.cast() }
    }

    /// The player's view in later frames. Moving it moves the player too.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.room.camera
    }

    /// The room's heights, light and sky.
    pub fn sector_mut(&mut self) -> &mut Sector {
        &mut self.room.sector
    }

    /// The player's health, weapon and the like.
    pub fn player_mut(&mut self) -> &mut TestPlayer {
        &mut self.room.player
    }

    /// Adds an actor to the room, with a radius of 16 units and a height of 56. Ids count from 0, in this order.
    pub fn add_actor(&mut self, kind: &str, position: [f32; 3]) {
        self.room.actors.push(TestActor::new(kind, position));
    }

    /// An actor that has been added.
    ///
    /// # Panics
    /// Panics if there is no actor with this id.
    #[track_caller]
    pub fn actor_mut(&mut self, id: u32) -> &mut TestActor {
        &mut self.room.actors[id as usize]
    }

    /// Renames the floor's texture, which begins as `floor`. The walls' is `wall`.
    pub fn set_floor_texture(&mut self, name: &str) {
        self.room.floor_texture_name = name.to_lowercase();
    }

    /// The room's floor, for an event.
    pub fn floor(&self) -> Surface {
        to_abi::floor_at(World::new(&self.room), [0.0; 2]).unwrap_or_default()
    }

    /// Sets whether the player has seen the west, north, east and south walls. At first, all have been seen.
    pub fn set_seen_walls(&mut self, are_seen: [bool; 4]) {
        self.room.seen_walls = are_seen;
    }

    /// Sets what the game is showing. It is [`Phase::Playing`] at first.
    pub fn set_phase(&mut self, phase: Phase) {
        self.room.phase = phase;
    }

    /// Sets the score. Each pair is the count so far, and the map's total.
    pub fn set_tally(&mut self, kills: [u32; 2], treasures: [u32; 2], secrets: [u32; 2]) {
        let progress = |[count, total]: [u32; 2]| Progress { count, total };
        self.room.tally.kills = progress(kills);
        self.room.tally.treasures = progress(treasures);
        self.room.tally.secrets = progress(secrets);
    }

    /// Opens or closes the game's menu. While it is open, the game is paused and its time stands still.
    pub fn set_menu_open(&mut self, is_open: bool) {
        self.is_menu_open = is_open;
    }

    /// Opens or closes the automap. It is not drawn.
    pub fn set_automap_open(&mut self, is_open: bool) {
        self.frame_info.is_automap_open = is_open;
    }

    /// Sets how far the player's controls ask to turn left and to look up, for the next frame.
    pub fn set_look_input(&mut self, radians: [f32; 2]) {
        self.frame_info.look_input = radians;
    }

    /// Makes later frames call the plugin's `render_world`, as if the player had chosen it as the renderer.
    pub fn use_renderer(&mut self) {
        self.uses_renderer = true;
    }

    /// Sets the backdrop's distance from the camera. The backdrop hides sprites that are behind it.
    pub fn set_depth(&mut self, depth: u16) {
        self.depth = depth;
    }

    /// Presses and holds an action for the next frame: one of the plugin's own, or one of the game's that it reads.
    ///
    /// # Panics
    /// Panics if the plugin has no such action.
    #[track_caller]
    pub fn press(&mut self, action: &str) {
        let declared = &mut self.instance.declared;
        let found = declared.actions.iter_mut().chain(&mut declared.game_actions).find(|known| known.name == action);
        let Some(state) = found else { panic!("the plugin has no action {action:?}") };
        state.level = 1.0;
        state.presses = 1;
    }
}

/// Running the plugin.
impl<P: Plugin> Harness<P> {
    /// Sends an event to the plugin.
    #[track_caller]
    pub fn send(&mut self, event: Event<'_>) {
        expect_success(self.instance.event(&context(&self.room, &self.frame_info), &event));
    }

    /// Runs one frame of the given size, `seconds` after the previous frame.
    ///
    /// # Panics
    /// Panics if the size is not valid for a [`Frame`].
    #[track_caller]
    pub fn frame(&mut self, width: usize, height: usize, seconds: f32) {
        self.frame_info.size = [width, height];
        self.frame_info.real_elapsed = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        self.frame_info.is_paused = self.is_menu_open || self.is_paused();
        self.room.begin_frame(if self.frame_info.is_paused { 0.0 } else { seconds });
        expect_success(self.build_scene());
        expect_success(self.draw());

        self.room.plugin_camera = None;
        self.frame_info.look_input = [0.0; 2];
        let declared = &mut self.instance.declared;
        for action in declared.actions.iter_mut().chain(&mut declared.game_actions) {
            action.level = 0.0;
            action.presses = 0;
        }
    }

    fn build_scene(&mut self) -> std::result::Result<(), String> {
        let instance = &mut self.instance;
        instance.input(&context(&self.room, &self.frame_info))?;
        instance.control_camera(&context(&self.room, &self.frame_info))?;
        self.room.plugin_camera = instance.declared.camera.camera(World::new(&self.room));
        self.shown_camera = to_abi::camera(World::new(&self.room).camera());
        instance.update(&context(&self.room, &self.frame_info))?;

        self.scene.gather(std::iter::once(&mut instance.declared));
        self.room.apply_changes(&self.scene.changes);
        let backdrop = self.room.colours.palette.nearest(BACKDROP);
        for request in instance.declared.view_requests().to_vec() {
            instance.declared.store_view(&request, Picture::from_fn(request.size[0], request.size[1], |_, _| backdrop));
        }
        let context = context(&self.room, &self.frame_info);
        self.scene.build_sprites(std::iter::once(&instance.declared), &context, &self.room.colours);
        Ok(())
    }

    fn draw(&mut self) -> std::result::Result<(), String> {
        let [width, height] = self.frame_info.size;
        let colours = &self.room.colours;
        let context = context(&self.room, &self.frame_info).with_effect_sprites(&self.scene.sprites);
        self.pixels = vec![colours.palette.nearest(BACKDROP); width * height];
        self.frame_palette = *colours.palette.colours();
        let mut frame = Frame::new(&mut self.pixels, width, height, width);
        let mut depth = vec![self.depth; width * height];
        if self.uses_renderer {
            depth.fill(0);
            self.instance.render_world(&context, &mut frame, &mut depth, &mut self.frame_palette)?;
        } else {
            let sprites = self.scene.sprites.iter();
            let projected =
                sprites.filter_map(|sprite| Some((sprite, context.project(to_abi::narrow(sprite.position))?)));
            let mut visible = Vec::from_iter(projected.filter(|(_, seen)| seen.depth < self.depth.into()));
            visible.sort_by(|(_, a), (_, b)| b.depth.total_cmp(&a.depth));
            for (sprite, seen) in visible {
                let scale = [0, 1].map(|axis| sprite.scale[axis] * seen.scale[axis]);
                let plain = Blit::new(sprite.animation.frame(sprite.frame), scale);
                let blit = Blit { anchor: sprite.anchor, light: sprite.light, opacity: sprite.opacity, ..plain };
                blit.draw(&mut frame, [seen.x, seen.y], colours);
            }
        }
        let mut target = DrawTarget { frame: &mut frame, depth: Some(&depth), colours: &mut self.frame_palette };
        self.instance.draw(&context, &mut target)
    }

    /// Saves the plugin's state, starts a new instance and restores the state, as the game does after a rebuild.
    #[track_caller]
    pub fn reload(&mut self) {
        let state = expect_success(self.instance.save());
        let game_data = self.save_game();
        let settings = self.instance.declared.settings.written.clone();
        if P::EXCLUSIVE {
            expect_success(self.instance.destroy());
        }
        let files = self.instance.services.files.clone();
        let game_data = (!game_data.is_empty()).then_some(game_data.as_slice());
        let mut fresh = expect_success(start::<P>(settings, files, game_data, &self.room, &self.frame_info));
        expect_success(fresh.restore(&state));
        expect_success(std::mem::replace(&mut self.instance, fresh).destroy());
    }

    /// The data that the plugin would keep in a saved game now.
    #[track_caller]
    pub fn save_game(&mut self) -> Vec<u8> {
        expect_success(self.instance.save_to_game())
    }

    /// Starts the map again and gives the plugin its data, as the game does after a load. `None` is a new game.
    #[track_caller]
    pub fn load_game(&mut self, data: Option<&[u8]>) {
        let context = context(&self.room, &self.frame_info);
        expect_success(self.instance.event(&context, &context.map_start_event()));
        expect_success(self.instance.load_from_game(data));
    }
}

/// Looking at the results.
impl<P: Plugin> Harness<P> {
    /// The camera that the last frame was seen from.
    pub fn shown_camera(&self) -> Camera {
        self.shown_camera
    }

    /// Whether the plugin paused the game in the last frame.
    pub fn is_paused(&self) -> bool {
        self.instance.declared.camera.pauses_game
    }

    /// Whether the plugin hid a part of the HUD in the last frame.
    pub fn is_hidden(&self, part: HudPart) -> bool {
        World::new(&self.room).is_hidden(part)
    }

    /// The sprites in front of the camera that the plugin added or changed in the last frame.
    pub fn sprites(&self) -> Vec<SceneSprite<'_>> {
        self.scene.sprites.iter().map(to_abi::effect_sprite).collect()
    }

    /// The lights that the plugin added to the last frame.
    pub fn lights(&self) -> Vec<Light> {
        World::new(&self.room).lights().map(to_abi::light).collect()
    }

    /// The decals that the plugin has left so far, and then those that it added to the last frame.
    pub fn decals(&self) -> Vec<Decal> {
        World::new(&self.room).decals().map(to_abi::decal).collect()
    }

    /// The sounds that started with the last frame, including those from events before it, and that frame's loops.
    pub fn sounds(&self) -> &[PlayedSound] {
        &self.scene.sounds
    }

    /// The cameras of the second views in the last frame.
    pub fn views(&self) -> Vec<Camera> {
        self.instance.declared.view_requests().iter().map(|request| to_abi::camera(request.camera)).collect()
    }

    /// The label of each of the plugin's settings in the Plugins menu.
    pub fn setting_labels(&self) -> Vec<&str> {
        self.instance.declared.declared_settings.iter().map(|setting| setting.label.as_str()).collect()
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
        let width = self.frame_info.size[0];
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

fn context<'a>(room: &'a TestRoom, frame_info: &FrameInfo) -> PluginContext<'a> {
    PluginContext::new(World::new(room), frame_info)
}

fn start<P: Plugin>(
    written: Vec<PluginSetting>,
    files: TestFiles,
    game_data: Option<&[u8]>,
    room: &TestRoom,
    frame_info: &FrameInfo,
) -> Result<Instance<TestServices>> {
    let services = TestServices { log: Vec::new(), files };
    let settings = PluginSettings { written, requested_keys: Vec::new() };
    let code = PluginCode::new(Descriptor::of::<P>("test", ""))?;
    let (mut instance, created) = Instance::new(&code, services, Arc::clone(&room.colours), settings);
    created?;
    if let Some(unread) = instance.declared.settings.unread().next() {
        return Err(format!("the plugin has no setting `{}`", unread.key).into());
    }
    let context = context(room, frame_info);
    instance.event(&context, &context.map_start_event())?;
    instance.load_from_game(game_data)?;
    Ok(instance)
}
