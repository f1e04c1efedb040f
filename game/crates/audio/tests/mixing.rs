use std::sync::Arc;

use pilaster_api::AudioSource;
use pilaster_audio::{Mixer, MusicStream, PlayOptions};
use world::{Angle, SoundSamples};

/// A constant signal that lasts a tenth of a second.
fn tone(rate: u32) -> Arc<SoundSamples> {
    Arc::new(SoundSamples { rate, samples: vec![[4000; 2]; rate as usize / 10] })
}

fn looped(sound: Arc<SoundSamples>) -> Option<MusicStream> {
    let samples = Vec::from_iter(sound.samples.iter().map(|pair| pair.map(|sample| f32::from(sample) / 32768.0)));
    Some(MusicStream::start(sound.rate, move |more| more.extend_from_slice(&samples)).unwrap())
}

fn mix_one_second(mixer: &mut Mixer) -> Vec<[i16; 2]> {
    let mut samples = vec![1; 2 * AudioSource::RATE as usize];
    mixer.fill(&mut samples);
    samples.as_chunks().0.to_vec()
}

#[test]
fn a_sound_keeps_its_duration_at_any_sample_rate_and_music_loops() {
    for rate in [8000, 22_050, 96_000] {
        let mut mixer = Mixer::default();
        mixer.play(&tone(rate), PlayOptions::at(None));
        assert!(mix_one_second(&mut mixer).iter().filter(|pair| pair[0] != 0).count().abs_diff(4410) <= 2, "{rate}");
        mixer.set_music(looped(tone(rate)));
        let music = mix_one_second(&mut mixer);
        assert!(music[300] != [0; 2] && music[300..].iter().all(|pair| pair[0].abs_diff(music[300][0]) <= 1));
    }
}

#[test]
fn a_sound_fades_with_distance_and_pans_as_the_listener_turns() {
    let heard = |north: f64, degrees: f64| {
        let mut mixer = Mixer::default();
        mixer.listener.angle = Angle::from_degrees(degrees);
        mixer.play(&tone(AudioSource::RATE), PlayOptions::at(Some([0.0, north, 0.0])));
        mix_one_second(&mut mixer)[100]
    };
    let [left, right] = heard(200.0, 0.0);
    let [ahead, also_ahead] = heard(200.0, 90.0);
    assert!(left > 3 * right && ahead == also_ahead && heard(200.0, 180.0) == [right, left]);
    assert!(heard(1000.0, 90.0)[0] < ahead / 2 && heard(5000.0, 90.0) == [0; 2]);
}

#[test]
fn copies_of_one_sound_are_limited_and_an_empty_sound_is_harmless() {
    let loudness = |count: usize| {
        let mut mixer = Mixer::default();
        let tone = tone(AudioSource::RATE);
        let empty = Arc::new(SoundSamples { rate: AudioSource::RATE, samples: Vec::new() });
        for _ in 0..count {
            mixer.play(&tone, PlayOptions::at(None));
        }
        mixer.play(&empty, PlayOptions::at(None));
        mixer.set_music(looped(empty));
        mix_one_second(&mut mixer)[100][0]
    };
    assert!(loudness(1) < loudness(4) && loudness(500) == loudness(4));
}

#[test]
fn the_loudest_mix_stays_under_full_scale_and_keeps_its_shape() {
    let wave = |index: usize| (std::f64::consts::TAU * index as f64 / 100.0).sin();
    let samples = Vec::from_iter((0..22_000).map(|index| [(32_767.0 * wave(index)) as i16; 2]));
    let mut mixer = Mixer::default();
    for _ in 0..24 {
        mixer
            .play(&Arc::new(SoundSamples { rate: AudioSource::RATE, samples: samples.clone() }), PlayOptions::at(None));
    }
    let heard = Vec::from_iter(mix_one_second(&mut mixer).iter().map(|pair| f64::from(pair[0])));
    let peak = heard.iter().fold(0.0, |peak: f64, sample| peak.max(sample.abs()));
    assert!((28_000.0..29_300.0).contains(&peak), "{peak}");
    // A sine wave's peak is the square root of 2 times its mean level. Clipping would bring the two together.
    let mean_level = (heard[1000..21_000].iter().map(|sample| sample * sample).sum::<f64>() / 20_000.0).sqrt();
    assert!((peak / mean_level - 2.0_f64.sqrt()).abs() < 0.02, "{peak} {mean_level}");
}
