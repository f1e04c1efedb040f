//! What game controllers and joysticks share: several of them act as one, and their axes have a response.

use std::collections::BTreeMap;

use pilaster_api::InputEvent;

#[derive(Clone, Copy)]
pub struct Response {
    pub dead_zone: f32,
    pub curve: f32,
}

impl Response {
    /// Both halves of an axis, negative first. The dead zone is round, so `across` is the stick's other axis.
    pub fn halves(self, along: f32, across: f32) -> [f32; 2] {
        let reach = along.hypot(across);
        let past = ((reach.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
        let level = if past > 0.0 { along / reach * past.powf(self.curve) } else { 0.0 };
        [(-level).max(0.0), level.max(0.0)]
    }
}

/// From -1 to 1.
pub fn travel(value: i16) -> f32 {
    (f32::from(value) / f32::from(i16::MAX)).max(-1.0)
}

/// Those that are plugged in, by SDL's instance id. Each control stands at its highest among them.
pub struct Plugged<Handle> {
    pub handles: BTreeMap<u32, Handle>,
    pub response: Response,
    pub queue: Vec<InputEvent>,
    /// By instance id and control.
    levels: BTreeMap<(u32, usize), f32>,
}

impl<Handle> Plugged<Handle> {
    pub fn new() -> Self {
        let response = Response { dead_zone: 0.0, curve: 1.0 };
        Self { handles: BTreeMap::new(), response, queue: Vec::with_capacity(256), levels: BTreeMap::new() }
    }

    /// Sets the controls from `first` on.
    pub fn set(&mut self, id: u32, first: usize, levels: &[f32]) {
        for (control, &level) in (first..).zip(levels) {
            if self.levels.insert((id, control), level).unwrap_or(0.0) != level {
                self.report(control);
            }
        }
    }

    /// Lets go of all that it held.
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
