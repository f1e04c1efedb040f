//! Code that game controllers and joysticks share: merging several devices into one, and applying the dead zone and
//! response curve to axes.

use std::collections::BTreeMap;

use pilaster_api::InputEvent;

#[derive(Clone, Copy)]
pub struct AxisResponse {
    pub dead_zone: f32,
    pub curve: f32,
}

impl AxisResponse {
    /// Returns the levels of an axis's negative and positive halves. `across` is the stick's other axis, which is
    /// needed because the dead zone is circular.
    pub fn halves(self, along: f32, across: f32) -> [f32; 2] {
        let magnitude = along.hypot(across);
        let beyond_dead_zone = ((magnitude.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
        let level = if beyond_dead_zone > 0.0 { along / magnitude * beyond_dead_zone.powf(self.curve) } else { 0.0 };
        [(-level).max(0.0), level.max(0.0)]
    }
}

/// Converts a raw axis value to the range from -1 to 1.
pub fn normalise_axis(value: i16) -> f32 {
    (f32::from(value) / f32::from(i16::MAX)).max(-1.0)
}

/// The connected devices of one kind, keyed by SDL's instance id. Each control reports its highest level on any of the
/// devices.
pub struct ConnectedDevices<Handle> {
    pub handles: BTreeMap<u32, Handle>,
    pub response: AxisResponse,
    pub queue: Vec<InputEvent>,
    /// The current levels, keyed by instance id and control index.
    levels: BTreeMap<(u32, usize), f32>,
}

impl<Handle> ConnectedDevices<Handle> {
    pub fn new() -> Self {
        let response = AxisResponse { dead_zone: 0.0, curve: 1.0 };
        Self { handles: BTreeMap::new(), response, queue: Vec::with_capacity(256), levels: BTreeMap::new() }
    }

    /// Sets the levels of one device's consecutive controls, starting at control `first`.
    pub fn set(&mut self, id: u32, first: usize, levels: &[f32]) {
        for (control, &level) in (first..).zip(levels) {
            if self.levels.insert((id, control), level).unwrap_or(0.0) != level {
                self.report(control);
            }
        }
    }

    /// Removes a device, and releases all the controls that it was holding.
    pub fn unplug(&mut self, id: u32) {
        self.handles.remove(&id);
        for ((_, control), _) in Vec::from_iter(self.levels.extract_if(.., |&(own, _), _| own == id)) {
            self.report(control);
        }
    }

    fn report(&mut self, control: usize) {
        let levels = self.handles.keys().filter_map(|&id| self.levels.get(&(id, control)));
        self.queue.push(InputEvent::Level { control, level: levels.copied().fold(0.0, f32::max) });
    }
}
