use std::sync::Arc;

use pilaster_audio::{Mixer, RATE};
use world::{Angle, Sound};

/// A tenth of a second at one level.
fn tone(rate: u32) -> Arc<Sound> {
    Arc::new(Sound { rate, samples: vec![[4000; 2]; rate as usize / 10] })
}

fn second(mixer: &mut Mixer) -> Vec<[i16; 2]> {
    let mut samples = vec![1; 2 * RATE as usize];
    mixer.fill(&mut samples);
    samples.as_chunks().0.to_vec()
}

#[test]
fn a_sound_lasts_its_own_time_at_any_rate_and_music_goes_round() {
    for rate in [8000, 22_050, 96_000] {
        let mut mixer = Mixer::default();
        mixer.play(&tone(rate), None);
        assert!(second(&mut mixer).iter().filter(|pair| pair[0] != 0).count().abs_diff(4410) <= 2, "{rate}");
        mixer.set_music(Some(tone(rate)));
        let music = second(&mut mixer);
        assert!(music[300] != [0; 2] && music[300..].iter().all(|pair| pair[0].abs_diff(music[300][0]) <= 1));
    }
}

#[test]
fn it_is_fainter_from_afar_and_changes_ears_as_the_listener_turns() {
    let heard = |north: f64, degrees: f64| {
        let mut mixer = Mixer::default();
        mixer.listener.angle = Angle::from_degrees(degrees);
        mixer.play(&tone(RATE), Some([0.0, north, 0.0]));
        second(&mut mixer)[100]
    };
    let ([left, right], [ahead, also_ahead]) = (heard(200.0, 0.0), heard(200.0, 90.0));
    assert!(left > 3 * right && ahead == also_ahead && heard(200.0, 180.0) == [right, left]);
    assert!(heard(1000.0, 90.0)[0] < ahead / 2 && heard(5000.0, 90.0) == [0; 2]);
}

#[test]
fn a_crowd_of_one_sound_is_limited_and_an_empty_one_is_harmless() {
    let loudness = |count: usize| {
        let (mut mixer, tone, empty) =
            (Mixer::default(), tone(RATE), Arc::new(Sound { rate: RATE, samples: Vec::new() }));
        (0..count).for_each(|_| mixer.play(&tone, None));
        mixer.play(&empty, None);
        mixer.set_music(Some(empty));
        second(&mut mixer)[100][0]
    };
    assert!(loudness(1) < loudness(4) && loudness(500) == loudness(4));
}
