//! What the player can ask for, and what each preset binds it to.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    StrafeLeft,
    StrafeRight,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    LookAhead,
    Run,
    Strafe,
    Fire,
    Use,
    NextWeapon,
    PreviousWeapon,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Weapon5,
    Weapon6,
    Weapon7,
    Weapon8,
    Weapon9,
    Automap,
    ZoomIn,
    ZoomOut,
    QuickSave,
    QuickLoad,
    NoClip,
    Menu,
    SwitchRenderer,
    FrameCounter,
    Quit,
    Fullscreen,
    Screenshot,
    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    MenuSelect,
    MenuBack,
    MenuClear,
}

impl Action {
    /// For the slots from 1 to 9.
    pub const WEAPONS: [Self; 9] = [
        Self::Weapon1,
        Self::Weapon2,
        Self::Weapon3,
        Self::Weapon4,
        Self::Weapon5,
        Self::Weapon6,
        Self::Weapon7,
        Self::Weapon8,
        Self::Weapon9,
    ];
}

/// When an action counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Move,
    /// Changes how the player moves, so it may share an input with moving.
    Modifier,
    Play,
    Menu,
    Always,
}

impl Group {
    /// Whether one input for two such actions is a mistake.
    pub fn clashes_with(self, other: Self) -> bool {
        match [self, other] {
            [Self::Always, _] | [_, Self::Always] | [Self::Menu, Self::Menu] => true,
            [Self::Menu, _] | [_, Self::Menu] => false,
            [Self::Modifier, Self::Move | Self::Modifier] | [Self::Move, Self::Modifier] => false,
            _ => true,
        }
    }
}

type Names = &'static [&'static str];

/// In the order of [`Action`]: its name in config.toml, its title, its group, and its inputs in the modern preset.
#[rustfmt::skip]
pub const ACTIONS: [(&str, &str, Group, Names); 43] = [
    ("forward", "Forward", Group::Move, &["W", "Up", "PadLeftY-", "JoyAxis2-"]),
    ("back", "Back", Group::Move, &["S", "Down", "PadLeftY+", "JoyAxis2+"]),
    ("strafe_left", "Strafe left", Group::Move, &["A", "PadLeftX-"]),
    ("strafe_right", "Strafe right", Group::Move, &["D", "PadLeftX+"]),
    ("turn_left", "Turn left", Group::Move, &["Left", "MouseX-", "PadRightX-", "JoyAxis1-"]),
    ("turn_right", "Turn right", Group::Move, &["Right", "MouseX+", "PadRightX+", "JoyAxis1+"]),
    ("look_up", "Look up", Group::Move, &["PageUp", "MouseY-", "PadRightY-"]),
    ("look_down", "Look down", Group::Move, &["PageDown", "MouseY+", "PadRightY+"]),
    ("look_ahead", "Look ahead", Group::Move, &["End", "PadRightStick"]),
    ("run", "Run", Group::Modifier, &["Shift", "PadLeftTrigger", "Joy3"]),
    ("strafe", "Strafe, not turn", Group::Modifier, &[]),
    ("fire", "Fire", Group::Play, &["MouseLeft", "Ctrl", "PadRightTrigger", "Joy1"]),
    ("use", "Use", Group::Play, &["E", "Space", "PadA", "Joy2"]),
    ("next_weapon", "Next weapon", Group::Play, &["WheelDown", "PadRightShoulder"]),
    ("previous_weapon", "Previous weapon", Group::Play, &["WheelUp", "PadLeftShoulder"]),
    ("weapon_1", "Weapon 1", Group::Play, &["1"]),
    ("weapon_2", "Weapon 2", Group::Play, &["2"]),
    ("weapon_3", "Weapon 3", Group::Play, &["3"]),
    ("weapon_4", "Weapon 4", Group::Play, &["4"]),
    ("weapon_5", "Weapon 5", Group::Play, &["5"]),
    ("weapon_6", "Weapon 6", Group::Play, &["6"]),
    ("weapon_7", "Weapon 7", Group::Play, &["7"]),
    ("weapon_8", "Weapon 8", Group::Play, &["8"]),
    ("weapon_9", "Weapon 9", Group::Play, &["9"]),
    ("automap", "Automap", Group::Play, &["Tab", "PadBack"]),
    ("zoom_in", "Zoom the map in", Group::Play, &["=", "PadUp"]),
    ("zoom_out", "Zoom the map out", Group::Play, &["-", "PadDown"]),
    ("quick_save", "Quick save", Group::Play, &["F5"]),
    ("quick_load", "Quick load", Group::Play, &["F9"]),
    ("no_clip", "Walk through walls", Group::Play, &["F4"]),
    ("menu", "Open the menu", Group::Play, &["Escape", "PadStart", "Joy4"]),
    ("switch_renderer", "Switch renderer", Group::Always, &["F2"]),
    ("frame_counter", "Frame counter", Group::Always, &["F3"]),
    ("quit", "Quit", Group::Always, &["F10"]),
    ("fullscreen", "Fullscreen", Group::Always, &["F11"]),
    ("screenshot", "Screenshot", Group::Always, &["F12"]),
    ("menu_up", "Menu up", Group::Menu, &["Up", "WheelUp", "PadUp", "PadLeftY-", "JoyAxis2-"]),
    ("menu_down", "Menu down", Group::Menu, &["Down", "WheelDown", "PadDown", "PadLeftY+", "JoyAxis2+"]),
    ("menu_left", "Menu left", Group::Menu, &["Left", "PadLeft", "PadLeftX-", "JoyAxis1-"]),
    ("menu_right", "Menu right", Group::Menu, &["Right", "PadRight", "PadLeftX+", "JoyAxis1+"]),
    ("menu_select", "Menu select", Group::Menu, &["Enter", "Space", "MouseLeft", "PadA", "Joy1"]),
    ("menu_back", "Menu back", Group::Menu, &["Escape", "MouseRight", "PadB", "Joy2"]),
    ("menu_clear", "Menu clear", Group::Menu, &["Delete", "Backspace", "MouseMiddle", "PadX", "Joy3"]),
];

pub const PRESETS: [&str; 3] = ["modern", "classic", "raycaster"];

/// Where each preset differs from the modern one. The pad is the same in all.
const DIFFERENCES: [&[(Action, Names)]; PRESETS.len()] = [
    &[],
    &[
        (Action::Forward, &["Up", "PadLeftY-", "JoyAxis2-"]),
        (Action::Back, &["Down", "PadLeftY+", "JoyAxis2+"]),
        (Action::StrafeLeft, &[",", "PadLeftX-"]),
        (Action::StrafeRight, &[".", "PadLeftX+"]),
        (Action::TurnLeft, &["Left", "PadRightX-", "JoyAxis1-"]),
        (Action::TurnRight, &["Right", "PadRightX+", "JoyAxis1+"]),
        (Action::LookUp, &["PageUp", "PadRightY-"]),
        (Action::LookDown, &["PageDown", "PadRightY+"]),
        (Action::Strafe, &["Alt"]),
        (Action::Fire, &["Ctrl", "PadRightTrigger", "Joy1"]),
        (Action::Use, &["Space", "PadA", "Joy2"]),
    ],
    &[
        (Action::Forward, &["MouseLeft", "Up", "PadLeftY-", "JoyAxis2-"]),
        (Action::Back, &["MouseRight", "Down", "PadLeftY+", "JoyAxis2+"]),
        (Action::Fire, &["Ctrl", "MouseMiddle", "PadRightTrigger", "Joy1"]),
        (Action::LookUp, &["PageUp", "PadRightY-"]),
        (Action::LookDown, &["PageDown", "PadRightY+"]),
    ],
];

/// Both are indices: into [`PRESETS`], and into [`ACTIONS`].
pub fn preset_inputs(preset: usize, action: usize) -> Names {
    let own = DIFFERENCES[preset].iter().find(|(differing, _)| *differing as usize == action);
    own.map_or(ACTIONS[action].3, |(_, inputs)| inputs)
}
