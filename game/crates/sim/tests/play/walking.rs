//! The player's own movement.

use pilaster_sim::{Command, Sim};
use proptest::prelude::*;
use world::{Angle, Edge};

use crate::arena::{CORRIDOR, begin, run, x};

fn sim(map: &str) -> Sim {
    begin(map, "")
}

fn after(ticks: u32, command: Command, map: &str) -> Sim {
    let mut sim = sim(map);
    for _ in 0..ticks {
        sim.tick(&command);
    }
    sim
}

/// The corridor, with its heights changed from x = 100 on.
fn with_stretch(heights: &str) -> String {
    format!("{CORRIDOR}[[sector]]\npoints = [[100, -64], [2048, -64], [2048, 64], [100, 64]]\n{heights}")
}

#[test]
fn a_step_of_24_is_climbed_and_one_of_25_is_not() {
    let low = after(35, run(), &with_stretch("floor = 24"));
    assert!(x(&low) > 300.0);
    assert_eq!(low.player_actor().feet(), 24.0);
    let high = after(35, run(), &with_stretch("floor = 25"));
    assert!((x(&high) - 84.0).abs() < 0.02, "{}", x(&high));
    assert_eq!(high.player_actor().feet(), 0.0);
}

#[test]
fn a_gap_of_56_is_entered_and_one_of_55_is_not() {
    assert!(x(&after(35, run(), &with_stretch("ceiling = 56"))) > 300.0);
    assert!(x(&after(35, run(), &with_stretch("ceiling = 55"))) < 85.0);
}

#[test]
fn a_fall_gathers_speed_and_ends_on_the_floor() {
    let mut sim = sim(&with_stretch("floor = -20\nceiling = 256"));
    let mut heights = Vec::new();
    for _ in 0..35 {
        sim.tick(&run());
        heights.push(sim.player_actor().feet());
    }
    heights.dedup();
    assert_eq!(heights, [0.0, -1.0, -3.0, -6.0, -10.0, -15.0, -20.0]);
}

#[test]
fn the_eye_rises_smoothly_up_a_step_to_41_above_it() {
    let mut sim = sim(&with_stretch("floor = 24"));
    let mut eyes = Vec::new();
    for _ in 0..70 {
        sim.tick(&run());
        eyes.push(sim.camera().height);
    }
    assert!(eyes.windows(2).all(|pair| (0.0..8.0).contains(&(pair[1] - pair[0]))), "{eyes:?}");
    assert!((eyes[69] - 65.0).abs() < 0.01);
}

#[test]
fn walls_and_things_stop_the_player_unless_they_should_not() {
    let wall = format!("{CORRIDOR}[[wall]]\npoints = [[100, -64], [100, 64]]\ntexture = 'a'\n");
    assert!(x(&after(35, run(), &wall)) < 85.0);
    assert!(x(&after(35, Command { no_clip: true, ..run() }, &wall)) > 300.0);
    assert!(x(&after(35, run(), &format!("{wall}blocking = false"))) > 300.0);
    assert!((x(&after(35, run(), &format!("{CORRIDOR}[[thing]]\nkind = 'post'\nat = [100, 0]"))) - 74.0).abs() < 0.02);
}

#[test]
fn a_player_who_starts_against_a_wall_can_walk_away() {
    assert!(x(&after(35, run(), "[[sector]]\npoints = [[0, -4], [999, -4], [999, 64], [0, 64]]")) > 300.0);
}

#[test]
fn overlapping_one_wall_lets_the_player_no_closer_to_another() {
    let room = "[[sector]]\npoints = [[-64, -4], [200, -4], [200, 99], [-64, 99]]\n";
    let slit = "[[sector]]\npoints = [[200, -4], [400, -4], [400, 6], [200, 6]]";
    assert!((180.0..190.0).contains(&x(&after(70, run(), &format!("{room}{slit}")))));
}

proptest! {
    #[test]
    fn the_player_slides_along_a_wall_at_any_angle(degrees in 5.0..85.0_f64) {
        // A wall of many short lines, 16 to the player's right, that leans across their path.
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let corner = |along: f64, out: f64| {
            format!("[{}, {}]", along * cosine - out * sine, along * sine + out * cosine)
        };
        let wall: Vec<String> = (-2..60).map(|step| corner(f64::from(step) * 24.0, -16.1)).collect();
        let wall = wall.join(", ");
        let map = format!("[[sector]]\npoints = [{wall}, {}, {}]", corner(1416.0, 200.0), corner(-48.0, 200.0));
        let [x, y] = after(70, run(), &map).player_actor().at().units();
        let unhindered = self::x(&after(70, run(), CORRIDOR));
        prop_assert!((y * cosine - x * sine).abs() < 0.2, "left the wall");
        prop_assert!((x * cosine + y * sine - unhindered * cosine).abs() < 0.02 * unhindered, "slid to {} {}", x, y);
    }

    #[test]
    fn no_run_passes_through_a_wall(
        reaches in prop::collection::vec(40.0..400.0_f64, 5..24),
        moves in prop::collection::vec((any::<i8>(), any::<u32>(), 1..40), 30),
    ) {
        // A star-shaped room with sharp convex and concave corners, and a thin wall standing inside.
        let corners: Vec<String> = reaches.iter().enumerate().map(|(index, reach)| {
            let (sine, cosine) = (index as f64 / reaches.len() as f64 * std::f64::consts::TAU).sin_cos();
            format!("[{}, {}]", reach * cosine, reach * sine)
        }).collect();
        let thin_wall = "[[wall]]\npoints = [[18, -20], [22, 14]]\ntexture = 'a'";
        let mut sim = sim(&format!("[[sector]]\npoints = [{}]\n{thin_wall}", corners.join(", ")));
        for (right, turn, ticks) in moves {
            for tick in 0..ticks {
                let start = sim.player_actor().at();
                sim.tick(&Command { right, turn: Angle(if tick == 0 { turn } else { 0 }), ..run() });
                let end = sim.player_actor().at();
                prop_assert!(sim.map().sector_at(sim.grid(), end).is_some());
                for line in &sim.map().lines {
                    let run = line.edge.direction();
                    let along = (end - line.edge.start).dot(run) as f64 / run.dot(run) as f64;
                    let [x, y] = line.edge.at(along.clamp(0.0, 1.0));
                    prop_assert!((x - end.units()[0]).hypot(y - end.units()[1]) > 15.98);
                    prop_assert!(line.edge.crossing(Edge { start, end }).is_none(), "crossed a wall");
                }
            }
        }
    }
}
