//! Finds the game's text in a picture.

use pilaster_api::{Frame, text_size};

/// The middle of the first place where the text stands, in one colour, with every dot `scale` pixels square.
pub fn find_text<Pixel: PartialEq>(picture: &[Pixel], width: usize, text: &str, scale: u32) -> Option<[usize; 2]> {
    let [across, down] = text_size(text, scale).map(|side| (side - scale) as usize);
    let mut mask = vec![0; across * down];
    Frame::new(&mut mask, across, down, across).draw_text(0, 0, text, scale, 1);
    let offsets = |wanted: u8| {
        Vec::from_iter((0..mask.len()).filter(|&at| mask[at] == wanted).map(|at| at / across * width + at % across))
    };
    let (ink, paper) = (offsets(1), offsets(0));
    let corner = (0..picture.len().saturating_sub(down * width + across)).find(|&corner| {
        let is_inked = |offset: &usize| picture[corner + offset] == picture[corner + ink[0]];
        !paper.iter().any(is_inked) && ink.iter().all(is_inked)
    })?;
    Some([corner % width + across / 2, corner / width + down / 2])
}
