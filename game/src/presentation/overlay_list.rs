//! The one ordered list of overlays that are drawn between the world and the flip.

use pilaster_api::host::{DrawTarget, PluginContext};
use pilaster_api::plugin::Layer;
use pilaster_api::world::Phase;
use pilaster_api::{Overlay, OverlayContext, World};
use plugin_host::Plugins;
use raster::Kernels;
use session::Session;
use ui::menu::MenuOverlay;
use ui::{Automap, Captions, FrameCounter, Hud, Melt, Notices, PowerEffect, Style, WeaponOverlay};

use super::cards::Cards;
use super::screen_art::ScreenArt;
use super::screenshot::Screenshot;
use crate::input::devices::InputDevices;
use crate::menus::Menus;
use crate::settings::Config;

/// One of the game's own overlays. They are drawn in the order of this list, unless one says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuiltInOverlay {
    /// The map from above. It is drawn while the player has it open.
    Automap,
    /// The weapon in the player's hands. It is drawn in play and in the title's demos, but over the automap only if
    /// that lies over the view.
    Weapon,
    /// The colours that a power gives the view. It is drawn whenever the weapon is.
    PowerEffect,
    /// Health, ammunition, keys, the crosshair and messages. It is drawn while a map is played.
    Hud,
    /// The frame rate. It is drawn while the player has it turned on.
    FrameCounter,
    /// The title, the tally, the story, the ending and the words after a death. It is drawn in every frame.
    Cards,
    /// The menus. They are drawn while they are open.
    Menus,
    /// Errors and news, at the bottom of the frame. It is drawn in every frame.
    Notices,
    /// Words for sounds. They are drawn just after the HUD, while the player has them turned on.
    Captions,
}

/// Whose place in the list an entry has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OverlaySlot {
    BuiltIn(BuiltInOverlay),
    /// An overlay that a program has added.
    Program,
    /// The plugin with this index, and its layer.
    Plugin(usize, Layer),
    /// The last screen, while it melts away.
    Melt,
    /// Draws nothing, but saves the frame when a screenshot is due. So a screenshot has no notices.
    Screenshot,
}

struct Entry {
    slot: OverlaySlot,
    /// A program's overlay. In a built-in overlay's slot, it takes that overlay's place.
    custom: Option<Box<dyn Overlay>>,
}

/// The parts of the game that overlays are drawn from.
pub struct OverlayInputs<'a> {
    pub session: &'a Session,
    pub config: &'a Config,
    pub devices: &'a InputDevices,
    pub plugins: &'a mut Plugins,
    pub menus: &'a mut Menus,
    pub notices: &'a mut Notices,
}

pub struct OverlayList {
    entries: Vec<Entry>,
    pub is_automap_open: bool,
    pub automap: Automap,
    pub screen_art: ScreenArt,
    pub melt: Melt,
    captions: Captions,
    weapon: WeaponOverlay,
    power_effect: PowerEffect,
    pub hud: Hud,
    frame_counter: FrameCounter,
    kernels: Kernels,
}

impl OverlayList {
    pub fn new(config: &Config, kernels: Kernels) -> Self {
        let slots = [
            OverlaySlot::BuiltIn(BuiltInOverlay::Automap),
            OverlaySlot::BuiltIn(BuiltInOverlay::Weapon),
            OverlaySlot::BuiltIn(BuiltInOverlay::PowerEffect),
            OverlaySlot::BuiltIn(BuiltInOverlay::Hud),
            OverlaySlot::BuiltIn(BuiltInOverlay::Captions),
            OverlaySlot::BuiltIn(BuiltInOverlay::FrameCounter),
            OverlaySlot::BuiltIn(BuiltInOverlay::Cards),
            OverlaySlot::BuiltIn(BuiltInOverlay::Menus),
            OverlaySlot::Melt,
            OverlaySlot::Screenshot,
            OverlaySlot::BuiltIn(BuiltInOverlay::Notices),
        ];
        Self {
            entries: slots.into_iter().map(|slot| Entry { slot, custom: None }).collect(),
            is_automap_open: false,
            automap: Automap::new(config.automap, kernels),
            screen_art: ScreenArt::default(),
            melt: Melt::default(),
            captions: Captions::default(),
            weapon: WeaponOverlay::default(),
            power_effect: PowerEffect { kernels },
            hud: Hud::new(config.hud),
            frame_counter: FrameCounter::default(),
            kernels,
        }
    }

    /// Takes in changed settings. The camera depends on the HUD's, so they cannot wait until the HUD is drawn.
    pub fn configure(&mut self, config: &Config) {
        self.hud.options = config.hud;
        self.automap.options = config.automap;
    }

    /// Whether the automap is open, and does not lie over the view.
    fn is_view_hidden(&self) -> bool {
        self.is_automap_open && !self.automap.options.is_overlay
    }

    /// Adds a program's overlay, over the HUD and over those that were added before.
    pub fn add(&mut self, overlay: Box<dyn Overlay>) {
        let place = self.place_of(BuiltInOverlay::FrameCounter);
        self.entries.insert(place, Entry { slot: OverlaySlot::Program, custom: Some(overlay) });
    }

    pub fn replace(&mut self, built_in: BuiltInOverlay, overlay: Box<dyn Overlay>) {
        let place = self.place_of(built_in);
        self.entries[place].custom = Some(overlay);
    }

    /// The share of the frame's height that our status bar covers. A replaced HUD has no bar.
    pub fn status_bar_share(&self, world: World<'_>) -> f64 {
        let is_replaced = self.entries[self.place_of(BuiltInOverlay::Hud)].custom.is_some();
        if is_replaced { 0.0 } else { self.hud.status_bar_share(world) }
    }

    /// Draws each entry that shows in this frame, in order.
    pub fn draw(
        &mut self,
        target: &mut DrawTarget<'_, '_>,
        context: &OverlayContext<'_>,
        plugin_context: &PluginContext<'_>,
        inputs: &mut OverlayInputs<'_>,
        takes_screenshot: bool,
    ) {
        self.list_plugins(inputs.plugins);
        self.apply_settings(inputs);
        for place in 0..self.entries.len() {
            let slot = self.entries[place].slot;
            if !self.is_showing(slot, inputs, takes_screenshot) {
                continue;
            }
            self.refresh(slot, inputs);
            let style = Style { theme: &self.screen_art.theme, text_size: inputs.config.text_size };
            let overlay: &mut dyn Overlay = match (&mut self.entries[place].custom, slot) {
                (Some(custom), _) => custom.as_mut(),
                (None, OverlaySlot::Program) => continue,
                (None, OverlaySlot::Plugin(index, _)) => {
                    &mut inputs.plugins.overlay(index, plugin_context, target.depth, target.colours)
                }
                (None, OverlaySlot::Melt) => &mut self.melt,
                (None, OverlaySlot::Screenshot) => {
                    &mut Screenshot { config: inputs.config, colours: target.colours, notices: inputs.notices }
                }
                (None, OverlaySlot::BuiltIn(built_in)) => match built_in {
                    BuiltInOverlay::Automap => &mut self.automap,
                    BuiltInOverlay::Weapon => &mut self.weapon,
                    BuiltInOverlay::PowerEffect => &mut self.power_effect,
                    BuiltInOverlay::Hud => &mut self.hud,
                    BuiltInOverlay::FrameCounter => &mut self.frame_counter,
                    BuiltInOverlay::Cards => &mut Cards {
                        session: inputs.session,
                        art: &self.screen_art,
                        style,
                        devices: inputs.devices,
                        menus: inputs.menus,
                        kernels: self.kernels,
                    },
                    BuiltInOverlay::Menus => &mut MenuOverlay {
                        menu: &mut inputs.menus.view,
                        style,
                        is_over_title: inputs.session.is_at_title(),
                    },
                    BuiltInOverlay::Captions => &mut self.captions,
                    BuiltInOverlay::Notices => inputs.notices,
                },
            };
            overlay.draw(target.frame, context);
        }
    }

    fn place_of(&self, built_in: BuiltInOverlay) -> usize {
        let place = self.entries.iter().position(|entry| entry.slot == OverlaySlot::BuiltIn(built_in));
        place.expect("each built-in overlay has an entry")
    }

    /// Gives each plugin an entry: under the whole HUD or over it, as its layer says.
    fn list_plugins(&mut self, plugins: &Plugins) {
        self.entries.retain(|entry| !matches!(entry.slot, OverlaySlot::Plugin(..)));
        for (index, layer) in plugins.layers().enumerate() {
            let above = if layer == Layer::UnderHud { BuiltInOverlay::Automap } else { BuiltInOverlay::Cards };
            self.entries.insert(self.place_of(above), Entry { slot: OverlaySlot::Plugin(index, layer), custom: None });
        }
    }

    fn apply_settings(&mut self, inputs: &mut OverlayInputs<'_>) {
        let status_bar_share = self.status_bar_share(inputs.session.world());
        self.automap.status_bar_share = status_bar_share;
        self.weapon.lift = status_bar_share / 2.0;
        self.weapon.head_bob = inputs.config.head_bob;
        self.automap.marks = inputs.session.campaign().automap_marks;
        self.frame_counter.text_size = inputs.config.text_size;
        inputs.notices.text_size = inputs.config.text_size;
        inputs.notices.is_over_prompt = inputs.session.phase() != Phase::Playing;
        inputs.plugins.set_timing(inputs.config.frame_counter);
    }

    fn is_showing(&self, slot: OverlaySlot, inputs: &OverlayInputs<'_>, takes_screenshot: bool) -> bool {
        let is_playing = inputs.session.phase() == Phase::Playing;
        let is_in_title_demo = inputs.session.is_at_title() && inputs.session.playback().is_some();
        match slot {
            OverlaySlot::BuiltIn(BuiltInOverlay::Automap) => is_playing && self.is_automap_open,
            OverlaySlot::BuiltIn(BuiltInOverlay::Weapon | BuiltInOverlay::PowerEffect) => {
                (is_playing && !self.is_view_hidden()) || is_in_title_demo
            }
            OverlaySlot::BuiltIn(BuiltInOverlay::Hud) => is_playing,
            OverlaySlot::BuiltIn(BuiltInOverlay::Captions) => is_playing && inputs.config.captions,
            OverlaySlot::Melt => self.melt.is_running(),
            OverlaySlot::BuiltIn(BuiltInOverlay::FrameCounter) => inputs.config.frame_counter,
            OverlaySlot::BuiltIn(BuiltInOverlay::Menus) => inputs.menus.is_open(),
            OverlaySlot::BuiltIn(BuiltInOverlay::Cards | BuiltInOverlay::Notices) | OverlaySlot::Program => true,
            // A plugin that lies over the HUD comes and goes with the HUD.
            OverlaySlot::Plugin(_, layer) => layer == Layer::UnderHud || is_playing,
            OverlaySlot::Screenshot => takes_screenshot,
        }
    }

    /// Gives an overlay what has happened so far in this frame, just before it is drawn.
    fn refresh(&mut self, slot: OverlaySlot, inputs: &mut OverlayInputs<'_>) {
        match slot {
            OverlaySlot::BuiltIn(BuiltInOverlay::Hud) => {
                self.hud.is_aim_hidden = self.is_view_hidden() || (self.is_automap_open && !self.automap.is_following);
                self.hud.covered_top_share = if self.is_automap_open { self.automap.banner_share() } else { 0.0 };
            }
            OverlaySlot::BuiltIn(BuiltInOverlay::FrameCounter) => {
                self.frame_counter.add_plugin_times(inputs.plugins.take_times());
            }
            OverlaySlot::BuiltIn(BuiltInOverlay::Captions) => {
                self.captions.text_size = inputs.config.text_size;
                self.captions.update(inputs.session.world(), &inputs.session.library().interface().captions);
            }
            OverlaySlot::BuiltIn(BuiltInOverlay::Notices) => {
                for notice in inputs.plugins.take_notices() {
                    if notice.is_error {
                        inputs.notices.add_error(notice.plugin, notice.text);
                    } else {
                        inputs.notices.add_info(notice.plugin, notice.text);
                    }
                }
            }
            _ => {}
        }
    }
}
