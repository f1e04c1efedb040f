//! A round map that turns with the player. It shows how to read the map, and how to have actions.

use pilaster_api::plugin::{Action, Canvas, Event, EventKind, Layer, Line, Plugin, Result, Setup, World};

struct Minimap {
    toggle: Action,
    is_shown: bool,
    /// Of the frame's height.
    size: f32,
    /// Map units from the middle to the rim.
    range: f32,
    /// Fetched once, since a map may have tens of thousands.
    lines: Vec<Line>,
    shade: [u8; 256],
    wall: u8,
    step: u8,
    marker: u8,
}

impl Plugin for Minimap {
    const LAYER: Layer = Layer::OverHud;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let palette = setup.palette();
        let [wall, step, marker] =
            [[240, 230, 200], [135, 125, 110], [255, 190, 70]].map(|colour| palette.nearest(colour));
        let (size, range) = (setup.number("size", 0.26, 0.05..=1.0), setup.number("range", 700.0, 64.0..=32768.0));
        let (toggle, shade) = (setup.action("toggle", &["M"]), palette.tint([0; 3], 0.65));
        Ok(Self { toggle, is_shown: true, size, range, lines: Vec::new(), shade, wall, step, marker })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        if event.kind() == EventKind::MapStart {
            self.lines = world.lines().collect();
        }
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.is_shown ^= world.was_pressed(self.toggle);
        if !self.is_shown {
            return;
        }
        let radius = self.size * canvas.height() as f32 / 2.0;
        let radii = [radius * world.pixel_aspect(), radius];
        let middle = [canvas.width() as f32 - 1.12 * radii[0], 1.12 * radius];
        let pen = (canvas.height() as u32 / 500).max(1);
        // Places on the map are right and ahead of the player, with the rim at 1.
        let pixel =
            |[right, ahead]: [f32; 2]| [(middle[0] + right * radii[0]) as i32, (middle[1] - ahead * radii[1]) as i32];
        let (camera, (sine, cosine)) = (world.camera(), world.camera().angle.sin_cos());
        let place = |[x, y]: [f32; 2]| {
            let [east, north] = [(x - camera.position[0]) / self.range, (y - camera.position[1]) / self.range];
            [east * sine - north * cosine, east * cosine + north * sine]
        };

        for row in -radius as i32..=radius as i32 {
            let half = (1.0 - (row as f32 / radius).powi(2)).sqrt() * radii[0];
            let (left, y) = ((middle[0] - half) as i32, middle[1] as i32 + row);
            canvas.recolour(left, y, ((middle[0] + half) as i32 - left) as u32, 1, &self.shade);
        }
        let is_near = |line: &&Line| {
            let reaches = |axis: usize| {
                let [start, end] = [line.start[axis], line.end[axis]].map(|along| along - camera.position[axis]);
                start.min(end) < self.range && start.max(end) > -self.range
            };
            reaches(0) && reaches(1)
        };
        for line in self.lines.iter().filter(is_near) {
            if let Some([from, to]) = within_rim(place(line.start), place(line.end))
                && let Some(colour) = self.colour(world, line)
            {
                canvas.draw_line(pixel(from), pixel(to), pen, colour);
            }
        }
        let arrow = [[0.0, 0.07], [0.045, -0.05], [0.0, -0.02], [-0.045, -0.05], [0.0, 0.07]].map(pixel);
        arrow.windows(2).for_each(|ends| canvas.draw_line(ends[0], ends[1], pen, self.marker));
        let [x, y] = pixel([-cosine * 0.9, sine * 0.9]);
        canvas.draw_text(x - 2 * pen as i32, y - 3 * pen as i32, "N", pen, self.marker);
    }

    fn save(&self) -> Vec<u8> {
        vec![self.is_shown.into()]
    }

    fn restore(&mut self, state: &[u8]) {
        self.is_shown = state != [0];
    }
}

impl Minimap {
    /// `None` for a line that nobody would notice in walking.
    fn colour(&self, world: &World<'_>, line: &Line) -> Option<u8> {
        let [Some(front), Some(back)] = world.sides(line) else { return Some(self.wall) };
        let is_shut = front.ceiling.min(back.ceiling) <= front.floor.max(back.floor);
        if line.blocking || is_shut { Some(self.wall) } else { (front.floor != back.floor).then_some(self.step) }
    }
}

/// The part of a line that is inside the unit circle: between the roots of |from + t * run| = 1.
fn within_rim(from: [f32; 2], to: [f32; 2]) -> Option<[[f32; 2]; 2]> {
    let dot = |a: [f32; 2], b: [f32; 2]| a[0] * b[0] + a[1] * b[1];
    let run = [to[0] - from[0], to[1] - from[1]];
    let (a, b, c) = (dot(run, run), dot(from, run), dot(from, from) - 1.0);
    let root = Some(b * b - a * c).filter(|&square| square > 0.0)?.sqrt();
    let (enters, leaves) = (((-b - root) / a).max(0.0), ((-b + root) / a).min(1.0));
    (enters < leaves).then(|| [enters, leaves].map(|t| [from[0] + t * run[0], from[1] + t * run[1]]))
}

pilaster_api::export_plugin!(Minimap);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    #[test]
    fn a_wall_ahead_is_above_the_middle_and_stops_at_the_rim() {
        let mut harness = Harness::<Minimap>::new(&[("size", 1.into()), ("range", 200.into())]).unwrap();
        harness.camera_mut().position[0] = 412.0;
        harness.frame(400, 200, 0.0);
        // The middle is at 288, 112, and a pixel is two units.
        let is_wall = |x: usize, y: usize| harness.colour_at(x, y)[0] > 200;
        assert!(is_wall(288, 62) && is_wall(288 + 80, 62));
        assert!(!is_wall(288 + 95, 62) && !is_wall(288, 162));
    }

    #[test]
    fn it_stays_hidden_over_a_reload() {
        let mut harness = Harness::<Minimap>::new(&[]).unwrap();
        harness.press("toggle");
        harness.frame(320, 200, 0.0);
        harness.reload();
        harness.frame(320, 200, 0.0);
        assert_eq!(harness.changed_pixels(), 0);
    }
}
