//! The player's input actions, and the inputs that each preset binds to them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputAction {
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
    MapFollow,
    MapDrag,
    MapRotate,
    MapOverlay,
    MapMark,
    MapClearMarks,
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

impl InputAction {
    /// The actions that the player can choose to hold or to toggle.
    pub const HELD: [Self; 12] = [
        Self::Run,
        Self::Fire,
        Self::Strafe,
        Self::Automap,
        Self::Forward,
        Self::Back,
        Self::StrafeLeft,
        Self::StrafeRight,
        Self::TurnLeft,
        Self::TurnRight,
        Self::LookUp,
        Self::LookDown,
    ];

    /// The actions that select weapon slots 1 to 9.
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

/// The context in which an action is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionGroup {
    Move,
    /// An action that changes how the player moves. Such an action may share an input with a movement action.
    Modifier,
    Play,
    /// An action of the open automap. Such an action may share an input with play, and then takes its place.
    Automap,
    Menu,
    Always,
}

impl ActionGroup {
    /// Whether binding one input to an action of each group is a conflict.
    pub fn clashes_with(self, other: Self) -> bool {
        match [self, other] {
            [Self::Always, _] | [_, Self::Always] | [Self::Menu, Self::Menu] => true,
            [Self::Menu, _] | [_, Self::Menu] => false,
            [Self::Automap, _] | [_, Self::Automap] => self == other,
            [Self::Modifier, Self::Move | Self::Modifier] | [Self::Move, Self::Modifier] => false,
            _ => true,
        }
    }
}

type InputNames = &'static [&'static str];

pub struct ActionInfo {
    /// The action's name in config.toml.
    pub name: &'static str,
    /// The action's label in the menus.
    pub title: &'static str,
    pub group: ActionGroup,
    /// The action's inputs in the modern preset.
    modern_inputs: InputNames,
}

const fn action(name: &'static str, title: &'static str, group: ActionGroup, modern_inputs: InputNames) -> ActionInfo {
    ActionInfo { name, title, group, modern_inputs }
}

/// One row for each [`InputAction`], in the same order.
#[rustfmt::skip]
pub const ACTIONS: [ActionInfo; 49] = [
    action("forward", "Forward", ActionGroup::Move, &["W", "Up", "PadLeftY-", "JoyAxis2-"]),
    action("back", "Back", ActionGroup::Move, &["S", "Down", "PadLeftY+", "JoyAxis2+"]),
    action("strafe_left", "Strafe left", ActionGroup::Move, &["A", "PadLeftX-"]),
    action("strafe_right", "Strafe right", ActionGroup::Move, &["D", "PadLeftX+"]),
    action("turn_left", "Turn left", ActionGroup::Move, &["Left", "MouseX-", "PadRightX-", "JoyAxis1-"]),
    action("turn_right", "Turn right", ActionGroup::Move, &["Right", "MouseX+", "PadRightX+", "JoyAxis1+"]),
    action("look_up", "Look up", ActionGroup::Move, &["PageUp", "MouseY-", "PadRightY-"]),
    action("look_down", "Look down", ActionGroup::Move, &["PageDown", "MouseY+", "PadRightY+"]),
    action("look_ahead", "Look ahead", ActionGroup::Move, &["End", "PadRightStick"]),
    action("run", "Run", ActionGroup::Modifier, &["Shift", "PadLeftTrigger", "Joy3"]),
    action("strafe", "Strafe, not turn", ActionGroup::Modifier, &[]),
    action("fire", "Fire", ActionGroup::Play, &["MouseLeft", "Ctrl", "PadRightTrigger", "Joy1"]),
    action("use", "Use", ActionGroup::Play, &["E", "Space", "PadA", "Joy2"]),
    action("next_weapon", "Next weapon", ActionGroup::Play, &["WheelDown", "PadRightShoulder"]),
    action("previous_weapon", "Previous weapon", ActionGroup::Play, &["WheelUp", "PadLeftShoulder"]),
    action("weapon_1", "Weapon 1", ActionGroup::Play, &["1"]),
    action("weapon_2", "Weapon 2", ActionGroup::Play, &["2"]),
    action("weapon_3", "Weapon 3", ActionGroup::Play, &["3"]),
    action("weapon_4", "Weapon 4", ActionGroup::Play, &["4"]),
    action("weapon_5", "Weapon 5", ActionGroup::Play, &["5"]),
    action("weapon_6", "Weapon 6", ActionGroup::Play, &["6"]),
    action("weapon_7", "Weapon 7", ActionGroup::Play, &["7"]),
    action("weapon_8", "Weapon 8", ActionGroup::Play, &["8"]),
    action("weapon_9", "Weapon 9", ActionGroup::Play, &["9"]),
    action("automap", "Automap", ActionGroup::Play, &["Tab", "PadBack"]),
    action("zoom_in", "Zoom the map in", ActionGroup::Automap, &["=", "WheelUp", "PadUp"]),
    action("zoom_out", "Zoom the map out", ActionGroup::Automap, &["-", "WheelDown", "PadDown"]),
    action("map_follow", "Pan the map, or follow", ActionGroup::Automap, &["Q", "MouseMiddle", "PadY"]),
    action("map_drag", "Drag the map", ActionGroup::Automap, &["MouseLeft"]),
    action("map_rotate", "Rotate the map", ActionGroup::Automap, &["R", "PadLeft"]),
    action("map_overlay", "Map over the view", ActionGroup::Automap, &["O", "PadRight"]),
    action("map_mark", "Mark the map", ActionGroup::Automap, &["X", "MouseRight", "PadX"]),
    action("map_clear_marks", "Clear the marks", ActionGroup::Automap, &["Backspace", "PadLeftStick"]),
    action("quick_save", "Quick save", ActionGroup::Play, &["F5"]),
    action("quick_load", "Quick load", ActionGroup::Play, &["F9"]),
    action("no_clip", "Walk through walls", ActionGroup::Play, &["F4"]),
    action("menu", "Open the menu", ActionGroup::Play, &["Escape", "PadStart", "Joy4"]),
    action("switch_renderer", "Switch renderer", ActionGroup::Always, &["F2"]),
    action("frame_counter", "Frame counter", ActionGroup::Always, &["F3"]),
    action("quit", "Quit", ActionGroup::Always, &["F10"]),
    action("fullscreen", "Fullscreen", ActionGroup::Always, &["F11"]),
    action("screenshot", "Screenshot", ActionGroup::Always, &["F12"]),
    action("menu_up", "Menu up", ActionGroup::Menu, &["Up", "WheelUp", "PadUp", "PadLeftY-", "JoyAxis2-"]),
    action("menu_down", "Menu down", ActionGroup::Menu, &["Down", "WheelDown", "PadDown", "PadLeftY+", "JoyAxis2+"]),
    action("menu_left", "Menu left", ActionGroup::Menu, &["Left", "PadLeft", "PadLeftX-", "JoyAxis1-"]),
    action("menu_right", "Menu right", ActionGroup::Menu, &["Right", "PadRight", "PadLeftX+", "JoyAxis1+"]),
    action("menu_select", "Menu select", ActionGroup::Menu, &["Enter", "Space", "MouseLeft", "PadA", "Joy1"]),
    action("menu_back", "Menu back", ActionGroup::Menu, &["Escape", "MouseRight", "PadB", "Joy2"]),
    action("menu_clear", "Menu clear", ActionGroup::Menu, &["Delete", "Backspace", "MouseMiddle", "PadX", "Joy3"]),
];

pub const PRESETS: [&str; 3] = ["modern", "classic", "raycaster"];

/// The bindings in which each preset differs from the modern one. Gamepad bindings are the same in all presets.
const PRESET_OVERRIDES: [&[(InputAction, InputNames)]; PRESETS.len()] = [
    &[],
    &[
        (InputAction::Forward, &["Up", "PadLeftY-", "JoyAxis2-"]),
        (InputAction::Back, &["Down", "PadLeftY+", "JoyAxis2+"]),
        (InputAction::StrafeLeft, &[",", "PadLeftX-"]),
        (InputAction::StrafeRight, &[".", "PadLeftX+"]),
        (InputAction::TurnLeft, &["Left", "PadRightX-", "JoyAxis1-"]),
        (InputAction::TurnRight, &["Right", "PadRightX+", "JoyAxis1+"]),
        (InputAction::LookUp, &["PageUp", "PadRightY-"]),
        (InputAction::LookDown, &["PageDown", "PadRightY+"]),
        (InputAction::Strafe, &["Alt"]),
        (InputAction::Fire, &["Ctrl", "PadRightTrigger", "Joy1"]),
        (InputAction::Use, &["Space", "PadA", "Joy2"]),
    ],
    &[
        (InputAction::Forward, &["MouseLeft", "Up", "PadLeftY-", "JoyAxis2-"]),
        (InputAction::Back, &["MouseRight", "Down", "PadLeftY+", "JoyAxis2+"]),
        (InputAction::Fire, &["Ctrl", "MouseMiddle", "PadRightTrigger", "Joy1"]),
        (InputAction::LookUp, &["PageUp", "PadRightY-"]),
        (InputAction::LookDown, &["PageDown", "PadRightY+"]),
    ],
];

/// Returns an action's inputs in a preset. `preset` is an index into [`PRESETS`], and `action` into [`ACTIONS`].
pub fn preset_inputs(preset: usize, action: usize) -> InputNames {
    let overridden = PRESET_OVERRIDES[preset].iter().find(|(differing, _)| *differing as usize == action);
    overridden.map_or(ACTIONS[action].modern_inputs, |(_, inputs)| inputs)
}
