//! What activates Doom's lines. Each expected value is what dsda-doom does at compatibility level 2.

use sim::{Outcome, Sim};
use world::TriggerId;

use super::corridor::*;

const OPEN: [i32; 2] = [0, 256];
const BARREL: u32 = 2035;

fn is_finished(sim: &Sim) -> bool {
    sim.outcome() == Some(Outcome::Finished)
}

fn use_once(sim: &mut Sim) {
    hold(sim, operating(), 1);
    wait(sim, 1);
}

#[test]
fn the_player_reaches_64_units() {
    for (distance, is_reached) in [(63.0, true), (66.0, false)] {
        let mut sim = Corridor::new().cell(8, [0, 0], "", "special = 11;").begin();
        put(&mut sim, 32.0 - distance, 0.0);
        use_once(&mut sim);
        assert_eq!(is_finished(&sim), is_reached);
    }
}

#[test]
fn any_action_stops_a_use_from_reaching_the_line_behind_until_it_is_used_up() {
    // The presses that it takes to reach the exit. Sector 9 is already as low as action 23 would move it.
    for (line, presses) in [
        ("", Some(1)),
        ("special = 2; id = 9;", None),
        ("special = 48;", None),
        ("special = 23; id = 5;", None),
        ("special = 23; id = 9;", Some(2)),
        ("special = 2; id = 9; passuse = true;", Some(1)),
    ] {
        let mut sim = Corridor::new().cell(16, OPEN, "id = 9;", line).cell(8, [0, 0], "", "special = 11;").begin();
        let reached = (1..4).find(|_| {
            use_once(&mut sim);
            is_finished(&sim)
        });
        assert_eq!(reached, presses, "{line}");
    }
}

#[test]
fn bullets_set_off_a_gun_line_and_projectiles_do_not() {
    for (weapon, opens) in [(2001, true), (2003, false), (2004, false), (2006, false)] {
        let door = Corridor::new().cell(400, OPEN, "", "").cell(16, [0, 0], "id = 1;", "special = 46; id = 1;");
        let mut sim = door.cell(64, OPEN, "", "").giving(&[weapon]).begin();
        wait(&mut sim, 40);
        hold(&mut sim, firing(), 2);
        wait(&mut sim, 100);
        assert_eq!(sector(&sim, 2).ceiling > 0.0, opens, "{weapon}");
    }
}

#[test]
fn a_gun_line_for_one_use_is_used_up_even_with_nothing_to_move() {
    let mut sim = Corridor::new().cell(64, OPEN, "", "special = 47; id = 9;").begin();
    hold(&mut sim, firing(), 10);
    assert!(sim.live_action(TriggerId(0)).is_none());
}

#[test]
fn a_barrel_or_a_corpse_that_is_blown_over_a_line_sets_off_what_a_monster_could() {
    for (victim, special, moves) in [(BARREL, 88, true), (5000, 88, true), (BARREL, 38, false)] {
        let line = format!("special = {special}; id = 1;");
        let corridor =
            Corridor::new().cell(368, OPEN, "", "").cell(400, OPEN, "", &line).cell(64, [64, 256], "id = 1;", "");
        let corridor = corridor.with(
            "things.victim = { number = 5000, radius = 16, health = 20, sprite = 'X', states.death.frames = 'A' }",
        );
        let mut sim = corridor.thing(BARREL, [340, 0]).thing(victim, [376, 0]).begin();
        until(&mut sim, firing(), 100, |sim| !all(sim, "barrel")[0].is_alive());
        wait(&mut sim, 50);
        assert_eq!(sector(&sim, 3).floor < 64.0, moves, "{victim} over {special}");
    }
}

#[test]
fn only_three_monsters_have_missiles_that_set_off_lines() {
    for (monster, sets_off) in [(66, true), (67, true), (68, true), (3001, false), (3003, false), (16, false)] {
        let corridor = Corridor::new().cell(200, OPEN, "", "").cell(16, OPEN, "", "special = 4; id = 1;");
        let corridor = corridor.cell(400, OPEN, "", "blocking = true;").cell(16, [0, 0], "id = 1;", "");
        let mut sim = corridor.thing(monster, [500, 0]).with(HARDY).begin();
        until(&mut sim, Default::default(), 1000, |sim| sim.player_actor().health < 1_000_000);
        assert_eq!(sim.live_action(TriggerId(0)).is_none(), sets_off, "{monster}");
    }
}

#[test]
fn passing_the_end_of_a_line_while_touching_it_crosses_it() {
    for (gap, is_crossed) in [(6, true), (14, true), (20, false)] {
        let line = format!(
            "vertex {{ x = -200.0; y = 60.0; }} vertex {{ x = -200.0; y = {gap}.0; }}
            linedef {{ v1 = 4; v2 = 5; sidefront = 1; sideback = 1; twosided = true; special = 52; }}"
        );
        let mut sim = Corridor::new().and_text(&line).begin();
        put(&mut sim, -400.0, 0.0);
        hold(&mut sim, running(), 60);
        assert_eq!(is_finished(&sim), is_crossed, "{gap}");
    }
}

#[test]
fn tag_0_works_on_every_sector_with_no_tag_unless_the_map_is_for_a_later_port() {
    for (last_line, untagged_floor) in [("", 0.0), ("special = 242;", 64.0)] {
        let corridor = Corridor::new().cell(64, [16, 256], "id = 5;", "special = 23;").cell(64, OPEN, "", "");
        let mut sim = corridor.cell(64, [64, 256], "", last_line).begin();
        use_once(&mut sim);
        wait(&mut sim, 70);
        assert_eq!([1, 3].map(|cell| sector(&sim, cell).floor), [16.0, untagged_floor]);
    }
    let corridor = Corridor::new().cell(64, OPEN, "id = 5;", "special = 97;").cell(400, OPEN, "", "");
    let mut sim = corridor.thing(14, [400, 0]).begin();
    until(&mut sim, running(), 20, |sim| x(sim) == 400.0);
}

#[test]
fn the_first_entry_of_texture1_is_no_texture_and_no_texture_has_its_height() {
    // STONE is the first entry, and is 40 high. TALL is 72 high.
    for (lower, rise, is_drawn) in [("TALL", 72.0, true), ("STONE", 40.0, false), ("-", 40.0, false)] {
        let corridor = Corridor::new().cell(64, OPEN, "id = 1;", "special = 30; id = 1;").cell(64, OPEN, "", "");
        let mut sim = corridor.with_lower_texture(lower).begin();
        hold(&mut sim, running(), 8);
        wait(&mut sim, 100);
        assert_eq!(sector(&sim, 1).floor, rise, "{lower}");
        let opening = sim.map().lines.iter().find(|line| line.back.is_some()).unwrap();
        assert_eq!(opening.front.lower.is_some(), is_drawn);
    }
}

#[test]
fn an_arch_viles_blast_reaches_any_depth() {
    let pit = Corridor::new().cell(48, [-200, 256], "", "").cell(600, OPEN, "", "");
    let mut sim = pit.thing(5000, [56, 0]).thing(64, [600, 0]).with(HARDY).with(&DUMMY.replace("200", "16")).begin();
    put(&mut sim, 16.0, 0.0);
    until(&mut sim, Default::default(), 1000, |sim| sim.player_actor().health < 1_000_000);
    assert!(one(&sim, "dummy").health < 1_000_000 - 60);
}
