//! The shadows under monsters and items.

use pilaster::api::world::{DecalShape, DecalSurface};

use crate::shooting_range::{assert_near, fire, room, session, shadows, thing};

#[test]
fn only_monsters_and_items_that_do_not_shine_have_shadows() {
    let rules = "
        things.ghost = { like = 'scarab', shadow = true }
        things.ember = { like = 'flask', light = 'fire' }
        things.firefly = { like = 'scarab', light = 'fire' }
        things.pearl = { like = 'flask', bright = true }
    ";
    for (kind, count) in [
        ("scarab", 1),
        ("flask", 1),
        ("ghost", 0),
        ("firefly", 0),
        ("ember", 0),
        ("pearl", 0),
        ("javelin", 0),
        ("urn", 0),
    ] {
        let session = session(rules, &(room(-128, 256, "floor = 8") + &thing(kind, [100, 50])));
        let shadows = shadows(session.world());
        assert_eq!(shadows.len(), count, "{kind}");
        for shadow in shadows {
            assert_eq!(shadow.surface, DecalSurface::Floor);
            assert_eq!(shadow.colour, [0; 3]);
            assert_eq!(shadow.opacity, 0.5);
            assert_near(shadow.position, [100.0, 50.0, 8.0]);
        }
    }
}

#[test]
fn a_shadow_fades_with_height_and_with_distance() {
    let rules = "things.hanging = { like = 'flask', hangs = 32 }";
    let things =
        [("flask", 100), ("hanging", 200), ("flask", 896), ("flask", 1030)].map(|(kind, x)| thing(kind, [x, 0]));
    let session = session(rules, &(room(-128, 2048, "") + &things.concat()));
    let [near, high, far] = shadows(session.world())[..] else { panic!("expected three shadows") };
    assert!(high.opacity < near.opacity && high.radius < near.radius && high.position[2] == 0.0);
    assert!(far.opacity < near.opacity && far.radius == near.radius);
}

#[test]
fn a_shadow_stops_short_of_the_next_room() {
    let session = session("", &(room(-128, 100, "") + &room(102, 256, "") + &thing("aegis", [97, 0])));
    assert_eq!(shadows(session.world())[0].radius, 5.0);
}

#[test]
fn shadows_are_listed_after_the_marks() {
    let mut session = session("", &(room(-128, 256, "") + &thing("flask", [100, 64])));
    fire(&mut session, 0.0);
    let shapes = Vec::from_iter(session.world().decals().map(|decal| decal.shape));
    assert_eq!(shapes, [DecalShape::Hole, DecalShape::Shadow]);
}
