//! Normalises the many ways in which people write the name of an input.

use formats::fold_name;

/// Alternative prefixes, each with its canonical form.
const PREFIXES: [(&str, &str); 10] = [
    ("gamepad", "pad"),
    ("controller", "pad"),
    ("dpad", "pad"),
    ("joystick", "joy"),
    ("joybutton", "joy"),
    ("mousebutton", "mouse"),
    ("mousewheel", "wheel"),
    ("scrollwheel", "wheel"),
    ("numpad", "keypad"),
    ("kp", "keypad"),
];

/// Each canonical name, with its aliases.
const ALIASES: [(&str, &[&str]); 47] = [
    ("wheelup", &["scrollup"]),
    ("wheeldown", &["scrolldown"]),
    ("mouseleft", &["mouse1", "leftmouse", "leftclick", "leftmousebutton", "lmb"]),
    ("mouseright", &["mouse2", "rightmouse", "rightclick", "rightmousebutton", "rmb"]),
    ("mousemiddle", &["mouse3", "middlemouse", "middleclick", "middlemousebutton", "mmb"]),
    ("return", &["enter"]),
    ("escape", &["esc"]),
    ("space", &["spacebar"]),
    ("delete", &["del"]),
    ("insert", &["ins"]),
    ("pageup", &["pgup"]),
    ("pagedown", &["pgdn"]),
    ("up", &["uparrow", "arrowup"]),
    ("down", &["downarrow", "arrowdown"]),
    ("left", &["leftarrow", "arrowleft"]),
    ("right", &["rightarrow", "arrowright"]),
    ("leftshift", &["lshift"]),
    ("rightshift", &["rshift"]),
    ("ctrl", &["control"]),
    ("leftctrl", &["lctrl", "leftcontrol"]),
    ("rightctrl", &["rctrl", "rightcontrol"]),
    ("alt", &["option"]),
    ("leftalt", &["lalt", "leftoption"]),
    ("rightalt", &["ralt", "altgr", "rightoption"]),
    ("gui", &["windows", "win", "super", "command", "cmd"]),
    ("leftgui", &["leftwindows", "leftcommand"]),
    ("rightgui", &["rightwindows", "rightcommand"]),
    (",", &["comma"]),
    (".", &["period", "dot"]),
    ("/", &["slash"]),
    ("\\", &["backslash"]),
    (";", &["semicolon"]),
    ("'", &["apostrophe", "quote"]),
    ("`", &["grave", "backquote", "tilde", "~"]),
    ("-", &["minus"]),
    ("=", &["equals"]),
    ("[", &["leftbracket"]),
    ("]", &["rightbracket"]),
    ("padleftshoulder", &["padlb", "padl1"]),
    ("padrightshoulder", &["padrb", "padr1"]),
    ("padlefttrigger", &["padlt", "padl2", "lefttrigger"]),
    ("padrighttrigger", &["padrt", "padr2", "righttrigger"]),
    ("padleftstick", &["padl3"]),
    ("padrightstick", &["padr3"]),
    ("padback", &["padselect"]),
    ("pada", &["padcross"]),
    ("padb", &["padcircle"]),
];

/// Modifier names that match both the left key and the right key.
const TWO_SIDED_KEYS: [&str; 4] = ["shift", "ctrl", "alt", "gui"];

/// An input's name in its canonical spelling.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputName(String);

impl InputName {
    pub fn new(typed: &str) -> Self {
        let folded = fold_name(typed);
        // A trailing `-` is kept, because it is the minus key or the negative half of an axis.
        let (body, sign) = folded.strip_suffix('-').map_or((folded.as_str(), ""), |body| (body, "-"));
        let mut name = body.replace([' ', '_', '-'], "") + sign;
        for (prefix, canonical) in PREFIXES {
            name = name.strip_prefix(prefix).map(|rest| format!("{canonical}{rest}")).unwrap_or(name);
        }
        let name = name.replace("paddpad", "pad").replace("padsquare", "padx").replace("padtriangle", "pady");
        let canonical = ALIASES.iter().find(|(_, aliases)| aliases.contains(&name.as_str()));
        Self(canonical.map_or(name, |(canonical, _)| (*canonical).to_owned()))
    }

    /// Whether a binding to this name includes `control`. For example, `Shift` includes `LeftShift`.
    pub fn covers(&self, control: &Self) -> bool {
        let is_side =
            |side: &str| TWO_SIDED_KEYS.contains(&self.0.as_str()) && control.0.strip_prefix(side) == Some(&self.0);
        !control.0.is_empty() && (self == control || is_side("left") || is_side("right"))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.covers(other) || other.covers(self)
    }

    pub fn is_mouse(&self) -> bool {
        self.0.starts_with("mouse")
    }

    pub fn is_wheel(&self) -> bool {
        self.0.starts_with("wheel")
    }

    pub fn is_pad(&self) -> bool {
        self.0.starts_with("pad") || self.0.starts_with("joy")
    }

    /// Whether this is one direction of a mouse or gamepad axis.
    pub fn is_axis(&self) -> bool {
        self.0.ends_with(['+', '-'])
    }
}
