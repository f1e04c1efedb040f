//! Composing actions, describing them, and finding what they need.

use pilaster_editor::core::{
    Document, EntryId, EntryRole, Family, action_needs, describe_action, describe_line, describe_trigger, find_kind,
    fix_fronts, flip_lines, read_families,
};
use world::Edge;

use super::doom_rules;
use crate::support::{HEADER, at, open};

const TWO_ROOMS: &str = "
[[sector]]
points = [[0, 0], [64, 0], [64, 64], [0, 64]]
[[sector]]
points = [[64, 0], [128, 0], [128, 64], [64, 64]]
tag = 'east'
";

/// Makes choices, each given by its field's title and its label, starting from a family's first member.
fn compose(family: &Family, choices: &[(&str, &str)]) -> u16 {
    let mut number = *family.numbers.start();
    for &(title, label) in choices {
        let field = family.fields.iter().find(|field| field.title == title).expect(title);
        let choices = field.choices(number);
        number = field.with_choice(number, choices.into_iter().find(|choice| choice.label == label).expect(label));
    }
    number
}

/// The expected numbers are added up from the masks and shifts in Boom's reference.
#[test]
fn booms_generalised_types_are_composed_from_their_fields() {
    let library = doom_rules();
    let actions = read_families(&library, "actions");
    let family = |name: &str| actions.iter().find(|family| family.name == name).unwrap();
    assert_eq!(actions.len(), 7);

    let door = [("Trigger", "use"), ("Kind", "door cycle fast"), ("Monsters", "monsters"), ("Wait", "4.3 s")];
    assert_eq!(compose(family("general_door"), &door), 0x3c00 + 3 + (2 << 3) + (1 << 7) + (1 << 8));
    let lift = [("Trigger", "shot, once"), ("Speed", "speed 16"), ("Destination", "lowest ceiling")];
    assert_eq!(compose(family("general_lift"), &lift), 0x3400 + 4 + (3 << 3) + (2 << 8));
    let floor = [("Destination", "up, offset 24"), ("Change", "texture from goal, effect copy")];
    assert_eq!(compose(family("general_floor"), &floor), 0x6000 + (1 << 5) + (1 << 6) + (6 << 7) + (3 << 10));

    // Each of the four kinds of door can be chosen at each of the four speeds.
    assert_eq!(family("general_door").fields[1].choices(0x3c00).len(), 16);
    assert_eq!(compose(family("general_door"), &[("Kind", "door close fast")]), 0x3c00 + (2 << 3) + (3 << 5));

    // A door that stays open has no wait to choose.
    let stays_open = compose(family("general_door"), &[("Kind", "door open")]);
    assert_eq!(family("general_door").fields[3].choices(stays_open).len(), 1);

    let effects = read_families(&library, "effects");
    let icy_secret = [("Damage", "usual"), ("Secret", "secret"), ("Friction", "friction")];
    assert_eq!(compose(&effects[0], &icy_secret), 0x80 + 0x100);
    // Doom's strobe keeps its meaning beside Boom's bits, and Doom's damaging floor does not.
    assert!(effects[0].extends_to(2) && !effects[0].extends_to(5));
}

#[test]
fn an_action_is_described_from_its_rule() {
    let rules = doom_rules().read_rules().unwrap();
    let action = |name: &str| find_kind(&rules.action_kinds, name).unwrap();
    assert_eq!(
        describe_action(&rules, action("26")),
        "Raises the ceiling to 4 below the lowest neighbouring ceiling, at speed 2. It goes back after 4.3 s."
    );
    assert_eq!(
        describe_trigger(&rules, action("26"), EntryRole::Wall),
        "Triggered by using it from the front, any number of times. Needs the blue key."
    );
    assert_eq!(describe_action(&rules, action("KINDLE")), "Sets the light level to 152. Makes waiting things appear.");
    assert_eq!(describe_trigger(&rules, action("253"), EntryRole::Wall), "Works from the start of the map.");
}

fn first_wall(document: &Document) -> EntryId {
    document.model.of_role(EntryRole::Wall).next().unwrap().0
}

#[test]
fn an_action_lists_what_the_map_lacks_for_it() {
    let library = doom_rules();
    let rules = library.read_rules().unwrap();
    let thing = |kind: &str| format!("target = 'east'\ndirected = true\n[[thing]]\nkind = '{kind}'\nat = [90, 30]");
    let other_line = "target = 'b'\ntag = 'a'\n[[wall]]\npoints = [[90, 8], [90, 40]]\ntag = 'b'";
    let cases: [(&str, &str, &[&str]); 11] = [
        ("exit", "", &[]),
        ("253", "", &["a target: a sector", "a fixed front"]),
        ("253", "target = 'east'\ndirected = true", &[]),
        ("223", "target = 'east'\ndirected = true", &["an Effect with Friction"]),
        ("226", &thing("urn"), &["the thing pusher or puller", "an Effect with Wind"]),
        ("97", &thing("urn"), &["a target: a thing"]),
        ("97", &thing("teleport_landing"), &[]),
        ("244", "target = 'a'\ntag = 'a'", &["a target: another line", "a target line with two"]),
        ("244", other_line, &[]),
        ("shift", "target = 'east'", &["\"Moves to\""]),
        ("door_open", "target = 'east'", &["to be set on a thing"]),
    ];
    for (action, rest, expected) in cases {
        let document = open(&format!("{HEADER}{TWO_ROOMS}[[wall]]\npoints = [[64, 0], [64, 64]]\n{rest}"));
        let id = find_kind(&rules.action_kinds, action).unwrap();
        let mut needs = action_needs(&rules, &document.build_map().unwrap(), first_wall(&document), id);
        needs.retain(|need| !need.is_met);
        let are_expected = needs.iter().zip(expected).all(|(need, start)| need.text.starts_with(start));
        assert!(are_expected && needs.len() == expected.len(), "{action} with {rest}: {needs:?}");
    }
}

#[test]
fn an_action_that_needs_a_fixed_front_gets_one() {
    let rules = doom_rules().read_rules().unwrap();
    let opening = "points = [[64, 0], [64, 64]]";
    let under_directed = format!("{opening}\n[[wall]]\npoints = [[64, 64], [64, 0]]\ndirected = true");
    let cases = [
        ("253", opening, true),
        ("244", opening, true),
        ("exit", opening, false),
        ("253", "points = [[0, 0], [0, 64]]", false),
        ("253", under_directed.as_str(), false),
    ];
    for (action, rest, is_directed) in cases {
        let mut document = open(&format!("{HEADER}{TWO_ROOMS}[[wall]]\naction = '{action}'\n{rest}"));
        let wall = first_wall(&document);
        let built = document.build_map().unwrap();
        fix_fronts(&mut document.model, &rules, &built, &[wall]);
        assert_eq!(document.model.value(wall, "directed").is_some(), is_directed, "{action} with {rest}");
        let id = find_kind(&rules.action_kinds, action).unwrap();
        let needs = action_needs(&rules, &document.build_map().unwrap(), wall, id);
        assert!(needs.iter().all(|need| need.is_met || !need.text.contains("front")), "{needs:?}");
    }
}

#[test]
fn flipping_a_line_turns_its_front_each_time() {
    let opening = Edge { start: at([64, 0]), end: at([64, 64]) };
    let walls =
        ["", "points = [[64, 0], [64, 64]]", "points = [[64, 64], [64, 0]]", "points = [[64, 0], [64, 64]]\ntag = 'a'"];
    for wall in walls {
        let heading = if wall.is_empty() { "" } else { "[[wall]]\n" };
        let mut document = open(&format!("{HEADER}{TWO_ROOMS}{heading}{wall}"));
        let mut descriptions = Vec::new();
        for _ in 0..3 {
            let map = document.build_map().unwrap().reading.map;
            descriptions.extend(describe_line(&map, opening));
            flip_lines(&mut document.model, &map, &[opening]).unwrap();
        }
        assert_eq!(descriptions[0], descriptions[2], "{wall}");
        descriptions[..2].sort();
        assert_eq!(descriptions[0], "The line runs north for 64 units. Its front faces east.");
        assert_eq!(descriptions[1], "The line runs south for 64 units. Its front faces west.");

        let map = document.build_map().unwrap().reading.map;
        assert!(flip_lines(&mut document.model, &map, &[Edge { start: at([0, 0]), end: at([0, 64]) }]).is_err());
    }
}
