//! The calls that every running plugin gets in each frame, and the plugins as a renderer, overlays and a device.

use pilaster_api::host::{CameraRequest, DrawTarget, FrameInfo, PluginContext, SceneBuilder, ViewRequest};
use pilaster_api::plugin::{Event, HudPart, Layer};
use pilaster_api::world::Picture;
use pilaster_api::{Frame, InputDevice, InputEvent, Overlay, OverlayContext, RenderContext, WorldRenderer};

use crate::slot::{PluginSlot, RunningPlugin, SlotShared};
use crate::{Plugins, same_name};

/// A second view that one of the plugins has asked for.
pub struct PendingView {
    slot: usize,
    pub request: ViewRequest,
}

impl Plugins {
    /// Runs each plugin's `input` callback. [`InputDevice::poll`] then reports the results.
    pub fn gather_input(&mut self, context: &PluginContext<'_>) {
        for slot in &mut self.slots {
            slot.call(context, &mut self.shared, |instance| instance.input(context));
        }
    }

    pub fn send(&mut self, context: &PluginContext<'_>, event: &Event<'_>) {
        for slot in &mut self.slots {
            slot.call(context, &mut self.shared, |instance| instance.event(context, event));
        }
    }

    /// Sends the plugins all that has happened in the world since the last frame.
    pub fn send_world_events(&mut self, context: &PluginContext<'_>) {
        if self.slots.is_empty() {
            return;
        }
        for event in context.events() {
            self.send(context, &event);
        }
    }

    pub fn control_camera(&mut self, context: &PluginContext<'_>) {
        for slot in &mut self.slots {
            slot.call(context, &mut self.shared, |instance| instance.control_camera(context));
        }
    }

    /// The sum of what the running plugins asked for in their last `control_camera`.
    pub fn camera_request(&self) -> CameraRequest {
        let mut sum = CameraRequest::default();
        for (_, declared) in self.declared() {
            sum.add(&declared.camera);
        }
        sum
    }

    /// Calls each plugin's `update`, and gathers their requests in `scene`.
    pub fn update(&mut self, context: &PluginContext<'_>, scene: &mut SceneBuilder) {
        for slot in &mut self.slots {
            slot.call(context, &mut self.shared, |instance| instance.update(context));
        }
        scene.gather(self.declared_mut());
    }

    /// Fills `scene.sprites` for the context's camera. Call no plugin between [`update`](Self::update) and this.
    pub fn build_sprites(&self, context: &PluginContext<'_>, scene: &mut SceneBuilder) {
        scene.build_sprites(self.declared().map(|(_, declared)| declared), context, &self.shared.colours);
    }

    pub fn pending_views(&self) -> Vec<PendingView> {
        let mut views = Vec::new();
        for (slot, own) in self.slots.iter().enumerate() {
            let requests = own.running.iter().flat_map(|running| running.instance.declared.view_requests());
            views.extend(requests.map(|&request| PendingView { slot, request }));
        }
        views
    }

    pub fn store_view(&mut self, view: &PendingView, picture: Picture) {
        if let Some(running) = &mut self.slots[view.slot].running {
            running.instance.declared.store_view(&view.request, picture);
        }
    }

    /// Whether any running plugin reads the depth buffer.
    pub fn wants_depth(&self) -> bool {
        self.declared().any(|(_, declared)| declared.wants_depth())
    }

    /// The names of the running plugins that can draw the world.
    pub fn renderers(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().filter(|slot| slot.is_renderer()).map(|slot| slot.config.name.as_str())
    }

    pub fn has_renderer(&self, name: &str) -> bool {
        self.renderers().any(|own| same_name(own, name))
    }

    /// The plugin of this name as a renderer, for one frame. The renderer keeps its depth buffer in `depth`.
    pub fn renderer<'a>(
        &'a mut self,
        name: &str,
        frame_info: &'a FrameInfo,
        depth: &'a mut Vec<u16>,
        colours: &'a mut [[u8; 3]; 256],
    ) -> Option<impl WorldRenderer + use<'a>> {
        let slot = self.slots.iter_mut().find(|slot| slot.is_renderer() && same_name(&slot.config.name, name))?;
        Some(PluginRenderer { slot, shared: &mut self.shared, frame_info, depth, colours })
    }

    /// The layer of each plugin, in the order in which the plugins are drawn.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.slots.iter().map(|slot| slot.draw_order.layer)
    }

    /// One plugin as an overlay, for one frame. `index` counts through [`layers`](Self::layers).
    pub fn overlay<'a>(
        &'a mut self,
        index: usize,
        context: &'a PluginContext<'a>,
        depth: Option<&'a [u16]>,
        colours: &'a mut [[u8; 3]; 256],
    ) -> impl Overlay + 'a {
        PluginOverlay { slot: &mut self.slots[index], shared: &mut self.shared, context, depth, colours }
    }
}

/// A plugin, with all that it may read and change as it draws the world.
struct PluginRenderer<'a> {
    slot: &'a mut PluginSlot,
    shared: &'a mut SlotShared,
    frame_info: &'a FrameInfo,
    depth: &'a mut Vec<u16>,
    colours: &'a mut [[u8; 3]; 256],
}

impl WorldRenderer for PluginRenderer<'_> {
    fn name(&self) -> &str {
        &self.slot.config.name
    }

    fn draw(&mut self, frame: &mut Frame<'_>, request: &RenderContext<'_>) {
        self.depth.clear();
        if request.wants_depth() {
            self.depth.resize(frame.width() * frame.height(), 0);
        }
        let context =
            &PluginContext::new(request.world(), self.frame_info).with_effect_sprites(request.effect_sprites());
        self.slot
            .call(context, self.shared, |instance| instance.render_world(context, frame, self.depth, self.colours));
    }

    fn depth(&self) -> Option<&[u16]> {
        Some(self.depth.as_slice()).filter(|depth| !depth.is_empty())
    }
}

/// The plugins act as one input device, which has the controls of all of them.
impl InputDevice for Plugins {
    fn controls(&self) -> Vec<String> {
        self.declared().flat_map(|(_, declared)| declared.controls.clone()).collect()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        let mut first_control = 0;
        for (_, declared) in self.declared() {
            // Report every level again, because reloading any plugin renumbers all the controls.
            let levels =
                declared.levels.iter().enumerate().map(|(control, &level)| InputEvent::Level { control, level });
            for mut event in declared.input.iter().copied().chain(levels) {
                if let InputEvent::Level { control, .. } | InputEvent::Motion { control, .. } = &mut event {
                    *control += first_control;
                }
                report(event);
            }
            first_control += declared.controls.len();
        }
    }
}

/// A plugin, with all that it may read and change as it draws.
struct PluginOverlay<'a> {
    slot: &'a mut PluginSlot,
    shared: &'a mut SlotShared,
    context: &'a PluginContext<'a>,
    depth: Option<&'a [u16]>,
    colours: &'a mut [[u8; 3]; 256],
}

impl Overlay for PluginOverlay<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let may_be_hidden = self.slot.draw_order.layer == Layer::OverHud;
        let hides_others = |running: &RunningPlugin| running.instance.declared.hides(HudPart::OtherPlugins);
        if may_be_hidden
            && context.world().is_hidden(HudPart::OtherPlugins)
            && !self.slot.running.as_ref().is_some_and(hides_others)
        {
            return;
        }
        let mut target = DrawTarget { frame, depth: self.depth, colours: self.colours };
        self.slot.call(self.context, self.shared, |instance| instance.draw(self.context, &mut target));
    }
}
