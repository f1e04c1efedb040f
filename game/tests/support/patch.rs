//! Writes the blocks of a DeHackEd patch.

pub const UNIT: i32 = 1 << 16;
pub const FOR_EVER: i32 = -1;

/// `properties` has a `;` between each two.
pub fn block(header: &str, properties: &str) -> String {
    format!("{header}\n{}\n\n", properties.replace("; ", "\n"))
}

/// A frame with a code pointer, or with "NULL". The values go to `Unknown 1` and `2` for MBF's pointers, and to `Args1`
/// and onwards for the others.
pub fn frame(number: i32, pointer: &str, values: &[i32], duration: i32, next: i32) -> String {
    let is_from_mbf =
        "Mushroom Spawn Turn Face Scratch PlaySound RandomJump LineEffect".split(' ').any(|own| own == pointer);
    let key = if is_from_mbf { "Unknown " } else { "Args" };
    let values = String::from_iter((1..).zip(values).map(|(index, value)| format!("; {key}{index} = {value}")));
    block(&format!("Frame {number}"), &format!("Duration = {duration}; Next frame = {next}{values}"))
        + &block("[CODEPTR]", &format!("Frame {number} = {pointer}"))
}

/// Frames from `first` on that last one tick each, and then a last one that lasts for ever.
pub fn sequence(first: i32, pointers: &[(&str, &[i32])]) -> String {
    let frames =
        (first..).zip(pointers).map(|(number, (pointer, values))| frame(number, pointer, values, 1, number + 1));
    let last = first + pointers.len() as i32;
    String::from_iter(frames) + &frame(last, "NULL", &[], FOR_EVER, last)
}
