//! A palette's tables hold just what trying every entry would find.

use pilaster_api::Palette;
use proptest::prelude::*;

type Colours = [[u8; 3]; 256];

/// `min_by_key` keeps the first of those that tie.
fn plain_search(entries: &Colours, colour: [u8; 3]) -> u8 {
    let distance = |entry: [u8; 3]| entry.iter().zip(colour).map(|(&a, b)| (i32::from(a) - i32::from(b)).pow(2)).sum();
    (0..=255).min_by_key::<i32, _>(|&index| distance(entries[usize::from(index)])).unwrap()
}

/// Spread out or bunched, coloured or grey. The coarse ones are full of ties, and greys meet the search's bound exactly.
fn colours() -> impl Strategy<Value = Colours> {
    let mask = prop::sample::select(vec![0xff_u8, 0xfe, 0xf0, 0xc0, 0x80, 0x0f, 0]);
    (any::<Colours>(), mask, any::<bool>(), any::<bool>()).prop_map(|(colours, mask, is_grey, is_light)| {
        let shape = |channel: u8| if is_light { !(channel & mask) } else { channel & mask };
        colours.map(|colour| if is_grey { [colour[0]; 3] } else { colour }.map(shape))
    })
}

proptest! {
    #[test]
    fn a_table_of_any_colours_matches_the_plain_search(entries in colours(), sought in colours()) {
        let (palette, mut next) = (Palette::new(entries), sought.into_iter());
        let expected = sought.map(|colour| plain_search(&entries, colour));
        assert_eq!(palette.table(|_| next.next().unwrap()), expected);
        assert_eq!(sought.map(|colour| palette.nearest(colour)), expected);
    }

    #[test]
    fn a_tint_matches_the_plain_search(entries in colours(), towards in any::<[u8; 3]>(), sixteenths in 0..=16_u16) {
        let mix = |own: u8, other: u8| ((u16::from(own) * (16 - sixteenths) + u16::from(other) * sixteenths + 8) / 16) as u8;
        let expected = entries.map(|own| plain_search(&entries, [0, 1, 2].map(|at| mix(own[at], towards[at]))));
        assert_eq!(Palette::new(entries).tint(towards, f32::from(sixteenths) / 16.0), expected);
    }
}

#[test]
fn a_tie_at_the_very_edge_of_the_search_goes_to_the_lowest_index() {
    // The first entry is as near as the last, and many that are far away lie between them in brightness.
    for (first, last, between) in [(90, 110, [255, 30, 0]), (110, 90, [255, 60, 0])] {
        let mut entries = [between; 256];
        (entries[0], entries[255]) = ([first; 3], [last; 3]);
        assert_eq!(Palette::new(entries).table(|_| [100; 3]), [0; 256]);
    }
}
