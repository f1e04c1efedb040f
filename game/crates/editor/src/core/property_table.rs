//! Every property of the map format, as the panels show it. docs/making/maps.md describes the same properties.

use super::model::{EntryId, EntryRole, MapModel, SKILLS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropertyKind {
    Number,
    /// A number that has no default.
    OptionalNumber,
    /// Two numbers, with the default of each.
    Pair(f64),
    /// The place of a thing or of the player start.
    Position,
    Text,
    /// A check box, with its default value.
    Flag(bool),
    Texture,
    Name(NameList),
    /// A list of any of these words. The default is all of them.
    Subset(&'static [&'static str]),
    /// A whole number from 0 to 65535.
    Count,
    TextPair,
    /// Text that other properties depend on, so that it cannot be changed.
    ReadOnly,
    /// A list of names that cannot be changed.
    ReadOnlyList,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameList {
    Things,
    Actions,
    Effects,
    Tags,
    Styles,
    Music,
    Maps,
    /// One of these words. The first is the default.
    Words(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Property {
    pub label: &'static str,
    /// The property's name in the map file.
    pub key: &'static str,
    pub kind: PropertyKind,
    pub help: &'static str,
}

pub struct PropertyGroup {
    /// Empty for the group that comes straight after the panel's heading.
    pub title: &'static str,
    pub properties: &'static [Property],
    /// Only a map that was imported from a WAD can have these properties.
    pub is_for_doom_maps: bool,
}

impl MapModel {
    /// Whether the map was imported from a WAD.
    pub fn came_from_wad(&self) -> bool {
        self.value(EntryId::HEADER, "doom_map").is_some()
    }
}

/// The properties of an entry. A style has the same ones as the defaults.
pub fn property_groups(role: EntryRole) -> &'static [PropertyGroup] {
    match role {
        EntryRole::Header => HEADER,
        EntryRole::Defaults => DEFAULTS,
        EntryRole::Start => START,
        EntryRole::Sector => SECTOR,
        EntryRole::Wall => WALL,
        EntryRole::Thing => THING,
    }
}

const fn row(label: &'static str, key: &'static str, kind: PropertyKind, help: &'static str) -> Property {
    Property { label, key, kind, help }
}

const fn number(label: &'static str, key: &'static str, help: &'static str) -> Property {
    row(label, key, PropertyKind::Number, help)
}

const fn pair(label: &'static str, key: &'static str, help: &'static str) -> Property {
    row(label, key, PropertyKind::Pair(0.0), help)
}

const fn flag(label: &'static str, key: &'static str, help: &'static str) -> Property {
    row(label, key, PropertyKind::Flag(false), help)
}

const fn texture(label: &'static str, key: &'static str, help: &'static str) -> Property {
    row(label, key, PropertyKind::Texture, help)
}

const fn name(label: &'static str, key: &'static str, list: NameList, help: &'static str) -> Property {
    row(label, key, PropertyKind::Name(list), help)
}

const fn group(title: &'static str, properties: &'static [Property]) -> PropertyGroup {
    PropertyGroup { title, properties, is_for_doom_maps: false }
}

const fn doom_group(properties: &'static [Property]) -> PropertyGroup {
    PropertyGroup { title: "From the WAD", properties, is_for_doom_maps: true }
}

const ACTION: Property =
    name("Action", "action", NameList::Actions, "What happens here. Doom's term is linedef special");
const TARGET: Property = name("Target", "target", NameList::Tags, "The tag of what the action works on");
const TAG: Property = row("Tag", "tag", PropertyKind::Text, "The name by which actions find this");
const EFFECT: Property =
    name("Effect", "effect", NameList::Effects, "A changing light or a harmful floor. Doom's term is sector special");
const POSITION: Property = row("Position", "at", PropertyKind::Position, "East and north, in map units");
const ANGLE: Property = number("Angle", "angle", "Degrees anticlockwise from east");
const SKILL_LEVELS: Property =
    row("Skills", "skills", PropertyKind::Subset(&SKILLS), "The skill levels on which the thing appears");
const AMBUSH: Property =
    flag("Ambush", "ambush", "A shot wakes this monster only if it can see the player. Doom's term is deaf");
const FRIENDLY: Property = flag("Friendly", "friendly", "The monster fights on the player's side");
const MODES: Property = row(
    "Modes",
    "modes",
    PropertyKind::Subset(&["single", "coop", "deathmatch"]),
    "The kinds of game in which the thing appears",
);
const EXTRA_FLAGS: Property = row("Extra flags", "extra_flags", PropertyKind::Count, "The flag bits that have no name");

const HEADER: &[PropertyGroup] = &[
    group(
        "",
        &[
            row("Title", "title", PropertyKind::Text, "Shown when the map starts, and on its tally"),
            name("Music", "music", NameList::Music, "The music that plays in this map"),
            texture("Sky", "sky", "Shown wherever a ceiling or floor is \"sky\""),
            name("Next map", "next", NameList::Maps, "Where the exit leads. Without one, the game ends"),
        ],
    ),
    doom_group(&[
        row("Doom map", "doom_map", PropertyKind::ReadOnly, "The map in a WAD that this file stands for"),
        row(
            "Imported with",
            "imported_with",
            PropertyKind::ReadOnlyList,
            "The WADs and patches that had the map's art, music and rules",
        ),
    ]),
];

const START: &[PropertyGroup] = &[
    group("", &[POSITION, ANGLE]),
    doom_group(&[
        SKILL_LEVELS,
        MODES,
        AMBUSH,
        FRIENDLY,
        EXTRA_FLAGS,
        row("After", "after", PropertyKind::Count, "How many things come before the start in a WAD"),
    ]),
];

const SECTOR_LOOK: PropertyGroup = group(
    "",
    &[
        number("Floor", "floor", "The floor's height"),
        number("Ceiling", "ceiling", "The ceiling's height"),
        number("Light", "light", "The light level, from 0 to 255"),
        texture("Wall texture", "wall_texture", "The walls that are seen from inside the sector"),
        texture("Floor texture", "floor_texture", "The floor's texture, or \"sky\""),
        texture("Ceiling texture", "ceiling_texture", "The ceiling's texture, or \"sky\""),
        texture("Lower texture", "step_texture", "The step up into the sector, seen from outside"),
        texture("Upper texture", "lintel_texture", "The wall above the sector's openings, seen from outside"),
        texture("Hole texture", "hole_texture", "The walls around the sector's holes"),
    ],
);

const SECTOR_ALIGNMENT: PropertyGroup = group(
    "Alignment",
    &[
        pair("Floor offset", "floor_offset", "Shifts the floor's texture east and north"),
        pair("Ceiling offset", "ceiling_offset", "Shifts the ceiling's texture east and north"),
        pair("Floor scroll", "flow", "How fast the floor's texture moves east and north, in texels per second"),
    ],
);

const DEFAULTS: &[PropertyGroup] =
    &[SECTOR_LOOK, group("Action", &[ACTION]), group("Effect", &[EFFECT]), SECTOR_ALIGNMENT];

const SECTOR: &[PropertyGroup] = &[
    group("", &[name("Style", "style", NameList::Styles, "Properties that several sectors share")]),
    SECTOR_LOOK,
    group(
        "Action",
        &[
            ACTION,
            TARGET,
            TAG,
            row(
                "Moves to",
                "moves_to",
                PropertyKind::OptionalNumber,
                "The height to which any action moves this sector",
            ),
        ],
    ),
    group("Effect", &[EFFECT, flag("Secret", "secret", "The player finds a secret by standing here")]),
    SECTOR_ALIGNMENT,
    doom_group(&[row("Name", "name", PropertyKind::Text, "The name by which a wall can choose this sector")]),
];

const WALL: &[PropertyGroup] = &[
    group(
        "",
        &[
            texture("Upper", "upper", "The texture above an opening"),
            texture("Middle", "texture", "The texture that covers a solid wall, or fills an opening"),
            texture("Lower", "lower", "The texture below an opening"),
        ],
    ),
    group("Action", &[ACTION, TARGET, TAG]),
    group(
        "Direction",
        &[
            flag(
                "Directed",
                "directed",
                "The line's front stays on this wall's right. A tagged wall is always directed",
            ),
            flag("One side", "one_side", "The textures, offset and action are on this wall's right side only"),
        ],
    ),
    group(
        "Alignment",
        &[
            pair("Offset", "offset", "Shifts the textures left and up, in texels"),
            row(
                "Scale",
                "scale",
                PropertyKind::Pair(1.0),
                "How many times the textures repeat, across and down, in the usual space",
            ),
            pair("Scroll", "scroll", "How fast the textures move left and up, in texels per second"),
            row("Tiled", "tiled", PropertyKind::Flag(true), "A middle texture in an opening repeats up and down"),
            flag("Unpeg upper", "upper_unpegged", "The upper texture starts at the ceiling"),
            flag(
                "Unpeg lower",
                "lower_unpegged",
                "The middle texture stands on the floor, and the lower one stays put",
            ),
        ],
    ),
    group(
        "Flags",
        &[
            flag("Blocking", "blocking", "Nobody can walk through. Doom's term is impassable"),
            flag("See through", "see_through", "Sight, sound, light and shots pass through the middle texture"),
            flag("Block players", "blocks_players", "The player and voodoo dolls cannot cross"),
            flag("Block monsters", "blocks_monsters", "Monsters cannot cross"),
            flag("Block walkers", "blocks_land_monsters", "Only the monsters that fly can cross"),
            flag("Block sound", "blocks_sound", "A noise passes one such line, but not two"),
            flag("Pass use", "passes_use", "Using this line also uses the line behind it"),
            flag("Secret", "secret", "The automap draws a solid wall here, and monsters do not use the line"),
            name(
                "Automap",
                "automap",
                NameList::Words(&["seen", "always", "never"]),
                "When the automap shows the line",
            ),
        ],
    ),
    doom_group(&[
        flag("Two-sided", "two_sided", "Doom's two-sided flag, where it differs from the line's real sides"),
        row("Sectors", "sectors", PropertyKind::TextPair, "The names of the sectors in front and behind"),
        EXTRA_FLAGS,
    ]),
];

const THING: &[PropertyGroup] = &[
    group("", &[name("Kind", "kind", NameList::Things, "The thing's type")]),
    group(
        "",
        &[
            POSITION,
            ANGLE,
            SKILL_LEVELS,
            AMBUSH,
            FRIENDLY,
            flag("Waits", "waits", "The thing appears only when an action summons its tag"),
        ],
    ),
    group("Action", &[ACTION, TARGET, TAG]),
    doom_group(&[MODES, EXTRA_FLAGS]),
];
