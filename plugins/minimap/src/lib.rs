//! A round map of what the player has seen. This plugin shows how to read the map and how to declare actions.

use pilaster_api::plugin::{Action, Canvas, Event, EventKind, Layer, Line, Plugin, Result, Setup, World};

struct Minimap {
    toggle: Action,
    is_shown: bool,
    /// The minimap's diameter, as a fraction of the frame's height.
    size: f32,
    /// The distance from the minimap's centre to its rim, in map units.
    range: f32,
    /// The map's lines. They are fetched once per map, because a map may have tens of thousands.
    lines: Vec<Line>,
    shade: [u8; 256],
    wall_colour: u8,
    step_colour: u8,
    marker_colour: u8,
}

impl Plugin for Minimap {
    const LAYER: Layer = Layer::OverHud;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let palette = setup.palette();
        let [wall_colour, step_colour, marker_colour] =
            [[240, 230, 200], [135, 125, 110], [255, 190, 70]].map(|colour| palette.nearest(colour));
        let size = setup.number("size", 0.26, 0.05..=1.0);
        let range = setup.number("range", 700.0, 64.0..=32768.0);
        setup.label("size", "Size", "The minimap's diameter, as a fraction of the picture's height.");
        setup.label("range", "Range", "How far the minimap reaches, in map units.");
        let toggle = setup.action("toggle", &["M"]);
        let shade = palette.tint([0; 3], 0.65);
        Ok(Self {
            toggle,
            is_shown: true,
            size,
            range,
            lines: Vec::new(),
            shade,
            wall_colour,
            step_colour,
            marker_colour,
        })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        if event.kind() == EventKind::MapStart {
            self.lines = world.lines().collect();
        }
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.is_shown ^= world.was_pressed(self.toggle);
        if !self.is_shown || world.is_automap_open() {
            return;
        }
        let radius = self.size * canvas.height() as f32 / 2.0;
        let radii = [radius * world.pixel_aspect(), radius];
        let middle = [canvas.width() as f32 - 1.12 * radii[0], 1.12 * radius];
        let thickness = (canvas.height() as u32 / 500).max(1);
        // Minimap coordinates are distances to the right of the player and ahead of the player. The rim is at distance
        // 1.
        let to_pixel =
            |[right, ahead]: [f32; 2]| [(middle[0] + right * radii[0]) as i32, (middle[1] - ahead * radii[1]) as i32];
        let camera = world.camera();
        let (sine, cosine) = camera.angle.sin_cos();
        let to_minimap = |[x, y]: [f32; 2]| {
            let [east, north] = [(x - camera.position[0]) / self.range, (y - camera.position[1]) / self.range];
            [east * sine - north * cosine, east * cosine + north * sine]
        };

        for row in -radius as i32..=radius as i32 {
            let half = (1.0 - (row as f32 / radius).powi(2)).sqrt() * radii[0];
            let left = (middle[0] - half) as i32;
            let y = middle[1] as i32 + row;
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
            if world.has_seen(line)
                && let Some([from, to]) = clip_to_circle(to_minimap(line.start), to_minimap(line.end))
                && let Some(colour) = self.colour(world, line)
            {
                canvas.draw_line(to_pixel(from), to_pixel(to), thickness, colour);
            }
        }
        let arrow = [[0.0, 0.07], [0.045, -0.05], [0.0, -0.02], [-0.045, -0.05], [0.0, 0.07]].map(to_pixel);
        for ends in arrow.windows(2) {
            canvas.draw_line(ends[0], ends[1], thickness, self.marker_colour);
        }
        let [x, y] = to_pixel([-cosine * 0.9, sine * 0.9]);
        canvas.draw_text(x - 2 * thickness as i32, y - 3 * thickness as i32, "N", thickness, self.marker_colour);
    }

    fn save(&self) -> Vec<u8> {
        vec![self.is_shown.into()]
    }

    fn restore(&mut self, state: &[u8]) {
        self.is_shown = state != [0];
    }
}

impl Minimap {
    /// The colour to draw a line in, or `None` if the line is neither an obstacle nor a step.
    fn colour(&self, world: &World<'_>, line: &Line) -> Option<u8> {
        let [Some(front), Some(back)] = world.sides(line) else { return Some(self.wall_colour) };
        let is_shut = front.ceiling.min(back.ceiling) <= front.floor.max(back.floor);
        if line.blocking || line.is_secret || is_shut {
            Some(self.wall_colour)
        } else {
            (front.floor != back.floor).then_some(self.step_colour)
        }
    }
}

/// Clips a line to the unit circle. The visible part lies between the roots of |from + t * run| = 1.
fn clip_to_circle(from: [f32; 2], to: [f32; 2]) -> Option<[[f32; 2]; 2]> {
    let dot = |a: [f32; 2], b: [f32; 2]| a[0] * b[0] + a[1] * b[1];
    let run = [to[0] - from[0], to[1] - from[1]];
    let a = dot(run, run);
    let b = dot(from, run);
    let c = dot(from, from) - 1.0;
    let discriminant = b * b - a * c;
    let root = if discriminant > 0.0 { discriminant.sqrt() } else { return None };
    let enters = ((-b - root) / a).max(0.0);
    let leaves = ((-b + root) / a).min(1.0);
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
    fn a_wall_that_the_player_has_not_seen_is_left_out() {
        let mut harness = Harness::<Minimap>::new(&[("size", 1.into()), ("range", 200.into())]).unwrap();
        harness.camera_mut().position[0] = 412.0;
        harness.set_seen_walls([true, true, false, true]);
        harness.frame(400, 200, 0.0);
        assert!(harness.colour_at(288, 62)[0] < 100);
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
