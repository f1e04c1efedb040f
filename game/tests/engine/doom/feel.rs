use sim::Command;

use super::corridor::*;

#[test]
fn the_player_runs_at_583_units_a_second_and_sidesteps_at_467() {
    for (command, speed) in [
        (running(), 583.3),
        (Command { right: 127, ..Command::default() }, 466.7),
        (Command { forward: 64, ..running() }, 291.7),
    ] {
        let mut sim = Corridor::hall().begin();
        put(&mut sim, 100.0, if command.right > 0 { 90.0 } else { 0.0 });
        hold(&mut sim, command, 70);
        let before = x(&sim);
        hold(&mut sim, command, 35);
        assert!((x(&sim) - before - speed).abs() < 1.0, "{}", x(&sim) - before);
    }
}

fn gets_past(corridor: Corridor, command: Command) -> bool {
    let mut sim = corridor.cell(2048, [0, 256], "", "").begin();
    put(&mut sim, -950.0, 0.0);
    hold(&mut sim, command, 250);
    x(&sim) > 500.0
}

#[test]
fn a_step_of_24_is_climbed_and_a_gap_of_56_is_passed() {
    for (heights, passes) in [([24, 256], true), ([25, 256], false), ([0, 56], true), ([0, 55], false)] {
        assert_eq!(gets_past(Corridor::new().cell(64, heights, "", ""), running()), passes, "{heights:?}");
    }
}

/// In six ticks the player falls less than a step's height, and the player is 32 wide.
#[test]
fn a_pit_of_128_is_crossed_at_a_run_and_not_at_a_walk() {
    for (width, forward, passes) in [(128, 127, true), (160, 127, false), (128, 64, false), (64, 64, true)] {
        let corridor = Corridor::new().cell(width, [-128, 256], "", "");
        assert_eq!(gets_past(corridor, Command { forward, ..running() }), passes, "{width} at {forward}");
    }
}

#[test]
fn aim_assist_lifts_a_shot_to_a_ledge_only_when_it_is_on() {
    for aim_assist in [false, true] {
        let mut sim =
            Corridor::new().cell(300, [0, 256], "", "").cell(64, [100, 256], "", "").thing(2035, [345, 0]).begin();
        hold(&mut sim, Command { aim_assist, ..firing() }, 6);
        assert_eq!(one(&sim, "barrel").health < 20, aim_assist);
    }
}
