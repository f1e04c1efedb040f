//! The marks that attacks leave.

use pilaster::api::World;
use pilaster::api::world::{Decal, DecalShape, DecalSurface, SectorId};
use pilaster::{PlayerInput, Session};
use proptest::prelude::*;

use crate::shooting_range::{EYE_HEIGHT, assert_near, fire, marks, rig, room, rooms_with_door, session, thing, wait};

const WIDE_SHOT: &str = "attacks.shot = { like = 'bullet', mark = { shape = 'scorch', radius = 32 } }";

#[track_caller]
fn only_mark(session: &Session) -> Decal {
    let marks = marks(session.world());
    assert_eq!(marks.len(), 1, "{marks:?}");
    marks[0]
}

/// The sector from which a mark on a wall is seen.
fn sector_in_front(world: World<'_>, mark: Decal) -> SectorId {
    let DecalSurface::Wall { line, is_back } = mark.surface else { panic!("{mark:?} is not on a wall") };
    let line = world.line(line).unwrap();
    if is_back { line.back.unwrap().sector } else { line.front.sector }
}

#[test]
fn a_shot_marks_the_wall_floor_or_ceiling_that_it_hits() {
    let mut session = session("", &room(-128, 256, ""));
    fire(&mut session, 0.0);
    fire(&mut session, -0.5);
    fire(&mut session, 1.0);
    wait(&mut session, 100);
    let [wall, floor, ceiling] = marks(session.world())[..] else { panic!("expected three marks") };
    assert_eq!(sector_in_front(session.world(), wall), SectorId(0));
    assert_near(wall.position, [256.0, 0.0, EYE_HEIGHT]);
    assert_eq!((floor.surface, floor.shape, floor.radius), (DecalSurface::Floor, DecalShape::Hole, 4.0));
    assert_near(floor.position, [82.0, 0.0, 0.0]);
    assert_eq!(ceiling.surface, DecalSurface::Ceiling);
    assert_near(ceiling.position, [174.0, 0.0, 128.0]);
}

#[test]
fn the_sky_and_liquids_take_no_marks() {
    let mut session = session("", &room(-128, 256, "ceiling_texture = 'sky'\nfloor_texture = 'water'"));
    fire(&mut session, -0.5);
    fire(&mut session, 1.0);
    assert_eq!(marks(session.world()), []);
}

#[test]
fn a_mark_rises_with_a_door_in_every_frame() {
    let mut rig = rig("", &rooms_with_door(), "");
    rig.hold("MouseLeft", 1.0).frames(1, 30);
    rig.hold("MouseLeft", 0.0).hold("E", 1.0).frames(2, 30);
    for _ in 0..10 {
        rig.frames(1, 7);
        let world = rig.game.world();
        let door = world.sector(SectorId(1)).unwrap().ceiling;
        assert!(door > 0.0);
        assert_near(marks(world)[0].position, [48.0, 0.0, EYE_HEIGHT + door]);
    }
}

#[test]
fn a_mark_moves_only_if_its_texture_does() {
    for (pegging, drop) in [("lower_unpegged = false", 32.0), ("lower_unpegged = true", 0.0)] {
        let wall = format!("[[wall]]\npoints = [[48, -128], [48, 128]]\n{pegging}\n");
        let map = room(-128, 48, "") + &room(48, 256, "floor = 64\naction = 'lower'\nmoves_to = 32") + &wall;
        let mut session = session("", &map);
        fire(&mut session, 0.0);
        session.step(&[PlayerInput::default().with_use(true)]);
        wait(&mut session, 35);
        assert_eq!(session.world().sector(SectorId(1)).unwrap().floor, 32.0);
        assert_near(only_mark(&session).position, [48.0, 0.0, EYE_HEIGHT - drop]);
    }
}

#[test]
fn a_mark_on_the_floor_of_a_lift_rides_with_it() {
    let map = room(-128, 48, "") + &room(48, 256, "floor = 26\naction = 'lower'");
    let mut session = session("", &map);
    fire(&mut session, -0.125);
    assert_near(only_mark(&session).position, [120.0, 0.0, 26.0]);
    session.step(&[PlayerInput::default().with_use(true)]);
    wait(&mut session, 35);
    assert_near(only_mark(&session).position, [120.0, 0.0, 0.0]);
}

#[test]
fn a_wide_mark_continues_along_a_wall_and_round_a_corner() {
    let map = "[[sector]]\npoints = [[-64, -128], [100, -128], [100, -10], [100, 20], [-64, 20]]\n";
    let map = format!("{map}[[wall]]\npoints = [[100, -128], [100, -10]]\ntexture = 'brick'\n");
    let mut session = session(WIDE_SHOT, &map);
    fire(&mut session, 0.0);
    let mut positions = Vec::from_iter(marks(session.world()).iter().map(|mark| mark.position));
    positions.sort_by(|a, b| a[1].total_cmp(&b[1]));
    assert_eq!(positions.len(), 3);
    assert_near(positions[0], [100.0, 0.0, EYE_HEIGHT]);
    assert_near(positions[1], [100.0, 0.0, EYE_HEIGHT]);
    // On the north wall, the centre is as far beyond the corner as the shot was from it.
    assert_near(positions[2], [120.0, 20.0, EYE_HEIGHT]);
}

#[test]
fn a_mark_does_not_wrap_round_to_the_back_of_a_thin_wall() {
    let screen = "[[wall]]\npoints = [[100, -10], [100, 10]]\ntexture = 'brick'\n";
    let mut session = session(WIDE_SHOT, &(room(-128, 256, "") + screen));
    fire(&mut session, 0.0);
    assert_near(only_mark(&session).position, [100.0, 0.0, EYE_HEIGHT]);
}

#[test]
fn a_floor_mark_shrinks_only_to_keep_out_of_the_next_room() {
    for (next_room, radius) in [(92, 10.0), (200, 32.0)] {
        let mut session = session(WIDE_SHOT, &(room(-128, 90, "") + &room(next_room, 256, "")));
        fire(&mut session, -0.5);
        assert!((only_mark(&session).radius - radius).abs() < 0.1);
    }
}

#[test]
fn an_explosion_scorches_the_floor_and_the_wall_near_it() {
    let rules = "attacks.shot = { kind = 'hitscan', damage = 50 }\nthings.anchored = { like = 'keg', mass = 1e9 }";
    let mut session = session(rules, &(room(-128, 320, "") + &thing("anchored", [300, 0])));
    fire(&mut session, -0.0625);
    wait(&mut session, 20);
    let [floor, wall] = marks(session.world())[..] else { panic!("expected two marks") };
    assert_eq!([floor.shape, wall.shape], [DecalShape::Scorch; 2]);
    assert_near(floor.position, [300.0, 0.0, 0.0]);
    assert_near(wall.position, [320.0, 0.0, 18.0]);
}

#[test]
fn a_wound_stains_the_wall_behind_or_else_the_floor() {
    let rules = "
        attacks.shot = { like = 'bullet', count = 5 }
        things.dummy = { radius = 16, health = 100, wound_mark = { shape = 'stain', colour = '#800000', radius = 8 } }
    ";
    for (east, is_on_floor) in [(140, false), (512, true)] {
        let mut session = session(rules, &(room(-128, east, "") + &thing("dummy", [100, 0])));
        fire(&mut session, 0.0);
        let stain = only_mark(&session);
        assert_eq!((stain.shape, stain.colour), (DecalShape::Stain, [128, 0, 0]));
        assert_eq!(stain.surface == DecalSurface::Floor, is_on_floor);
        assert!((80.0..=140.0).contains(&stain.position[0]));
    }
}

#[test]
fn the_oldest_marks_go_at_the_limit_and_marks_do_not_pile_up() {
    let mut session = session("", "[[sector]]\npoints = [[-999, -999], [999, -999], [999, 999], [-999, 999]]");
    fire(&mut session, 0.0);
    fire(&mut session, 0.0);
    let first = only_mark(&session);
    for shot in 1..=600 {
        session.step(&[PlayerInput::default().with_turn(0.01)]);
        fire(&mut session, 0.0);
        let marks = marks(session.world());
        assert!(marks.len() <= 512);
        assert!(shot > 500 || marks[0] == first);
    }
    assert!(marks(session.world()).len() > 500 && !marks(session.world()).contains(&first));
}

#[test]
fn a_saved_state_keeps_the_marks_of_its_moment() {
    let mut session = session("", &rooms_with_door());
    fire(&mut session, 0.0);
    let saved = session.save_state();
    let before = only_mark(&session);
    fire(&mut session, 0.25);
    session.restore_state(&saved).unwrap();
    assert_eq!(only_mark(&session), before);
    session.reset(1).unwrap();
    assert_eq!(marks(session.world()), []);
}

#[test]
fn a_save_file_keeps_the_marks() {
    let mut rig = rig("", &rooms_with_door(), "");
    rig.hold("MouseLeft", 1.0).frames(1, 30);
    rig.hold("MouseLeft", 0.0).frames(2, 30);
    let saved = marks(rig.tap("F5").game.world());
    rig.nudge("MouseX+", 200.0).hold("MouseLeft", 1.0).frames(2, 30);
    rig.hold("MouseLeft", 0.0);
    assert_eq!([saved.len(), marks(rig.game.world()).len()], [1, 2]);
    assert_eq!(marks(rig.tap("F9").game.world()), saved);
    rig.hold("E", 1.0).frames(5, 30);
    assert!(marks(rig.game.world())[0].position[2] > EYE_HEIGHT, "the mark still moves with the door");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn no_mark_lands_behind_a_shut_door(aims in prop::collection::vec([-3.0..3.0, -0.7..0.7], 60)) {
        let mut session = session(WIDE_SHOT, &rooms_with_door());
        for [turn, look] in aims {
            session.step(&[PlayerInput::default().with_turn(turn)]);
            fire(&mut session, look);
        }
        prop_assert!(marks(session.world()).len() > 10);
        for mark in marks(session.world()) {
            match mark.surface {
                DecalSurface::Wall { .. } => prop_assert_eq!(sector_in_front(session.world(), mark), SectorId(0)),
                _ => prop_assert!(mark.position[0] + mark.radius <= 64.01),
            }
        }
    }
}
