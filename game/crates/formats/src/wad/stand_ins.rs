//! What is used in the place of MBF's dog and its beta plasma. Ports bring that art, and no base game has it.

/// Each sound, and the demon's sound that stands in for it.
const SOUNDS: [(&str, &str); 5] = [
    ("dsdgsit", "dssgtsit"),
    ("dsdgatk", "dssgtatk"),
    ("dsdgact", "dsdmact"),
    ("dsdgdth", "dssgtdth"),
    ("dsdgpain", "dsdmpain"),
];

/// The names are folded.
pub fn sound(name: &str) -> Option<&'static str> {
    SOUNDS.iter().find(|(own, _)| *own == name).map(|&(_, stand_in)| stand_in)
}

/// The names and letters are in upper case.
pub fn frame(sprite: &str, letter: char) -> Option<(&'static str, char)> {
    match (sprite, letter) {
        ("DOGS", _) => Some(("SARG", letter)),
        ("PLS1" | "PLS2", 'A' | 'B') => Some(("PLSS", letter)),
        ("PLS1" | "PLS2", 'C'..='G') => Some(("PLSE", char::from(letter as u8 - 2))),
        _ => None,
    }
}
