//! Reads the numbers and the lists of bits in a patch.

use super::bits;
use super::fault::{Fault, quoted};
use super::source::{split_word, without_comment};

/// Reads the first word as a number, and takes any later words as a comment.
///
/// As in dsda-doom, `0x10` is hexadecimal and `010` is octal. A number from 2^31 up stands for a negative one.
pub fn number(text: &str) -> Result<i32, Fault> {
    let word = first_word(text);
    let (sign, unsigned) = match word.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    let (radix, digits) = match unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) {
        Some(digits) => (16, digits),
        None if unsigned.starts_with('0') && !unsigned.contains(['8', '9']) => (8, unsigned),
        None => (10, unsigned),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(format!("{} is not a whole number; give one, such as 10", quoted(word)).into());
    }
    match u32::from_str_radix(digits, radix).map(|size| sign * i64::from(size)) {
        Ok(value) if value >= i32::MIN.into() => Ok(value as i32),
        _ => Err(format!("{} does not fit in 32 bits; give a number nearer to 0", quoted(word)).into()),
    }
}

fn first_word(text: &str) -> &str {
    split_word(without_comment(text)).0.split(['(', ',']).next().unwrap_or_default()
}

/// Reads the number of an entry in a table.
pub fn index(text: &str) -> Result<u32, Fault> {
    let fault = || format!("{} cannot be used here; give a number from 0 to {}", first_word(text), i32::MAX);
    u32::try_from(number(text)?).map_err(|_| fault().into())
}

/// Reads numbers and names with `+`, `|`, `,` or spaces between them. A word that means nothing is left out.
pub fn set_bits(bits: &mut u32, text: &str, names: &'static [(&'static str, u32)]) -> Result<(), Fault> {
    let list = without_comment(text).split('(').next().unwrap_or_default();
    let words = list.split(|letter: char| "+|,".contains(letter) || letter.is_whitespace());
    let mut combined = None;
    let mut first_fault = None;
    for word in words.filter(|word| !word.is_empty()) {
        let mask = if starts_as_number(word) {
            number(word).map(i32::cast_unsigned)
        } else {
            bits::named(names, word).ok_or_else(|| Fault::unknown("bit", word, names.iter().map(|(name, _)| *name)))
        };
        match mask {
            Ok(mask) => *combined.get_or_insert(0) |= mask,
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    *bits = combined.unwrap_or(*bits);
    match (first_fault, combined) {
        (Some(fault), _) => Err(fault),
        (None, None) => Err("there are no bits here; give their names, or 0 for none".into()),
        (None, Some(_)) => Ok(()),
    }
}

pub fn starts_as_number(text: &str) -> bool {
    text.strip_prefix(['-', '+']).unwrap_or(text).starts_with(|letter: char| letter.is_ascii_digit())
}
