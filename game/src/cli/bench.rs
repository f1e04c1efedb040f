//! `pilaster bench`: times the same rendering code that `play` uses.

use std::time::{Duration, Instant};

use anyhow::Result;
use pilaster_api::GraphicsBackend;
use raster::Expansion;
use serde::Serialize;
use world::{Angle, Camera};

use super::arguments::BenchArgs;
use crate::settings::BUILT_IN_RENDERERS;

#[derive(Serialize)]
struct BenchReport<'a> {
    map: &'a str,
    renderer: &'a str,
    width: usize,
    height: usize,
    threads: usize,
    simd: &'a str,
    convert: bool,
    frame_ms: Vec<f64>,
}

pub fn run(options: BenchArgs) -> Result<()> {
    let mut game = options.drawing.headless_game(|gameplay| options.drawing.session(gameplay), true)?;
    let kernels = options.drawing.kernels()?;
    let (mut backend, [width, height]) = super::drawing::headless_backend(&game.settings.config.presentation);
    let expansion = Expansion::new(game.world().palette());
    let mut expanded = vec![0; if options.convert { 4 * width * height } else { 0 }];
    let start = game.viewpoint(&backend, Duration::ZERO).camera;
    let mut time_one_turn = || -> Vec<f64> {
        (1..=options.frames)
            .map(|frame| {
                let angle = start.angle + Angle::from_degrees(360.0 * f64::from(frame) / f64::from(options.frames));
                let began = Instant::now();
                game.draw_from(&mut backend, Camera { angle, ..start });
                if options.convert {
                    kernels.expand(&backend.back_buffer(), &expansion, std::hint::black_box(&mut expanded), 4 * width);
                }
                began.elapsed().as_secs_f64() * 1000.0
            })
            .collect()
    };
    // The first run only warms up.
    time_one_turn();
    let frame_ms = time_one_turn();
    let report = BenchReport {
        map: game.world().map_name(),
        renderer: if game.has_chosen_renderer() {
            &game.settings.config.renderer
        } else {
            BUILT_IN_RENDERERS[0].name()
        },
        width,
        height,
        threads: game.settings.config.threads.count(),
        simd: kernels.simd().name(),
        convert: options.convert,
        frame_ms,
    };
    let text = if options.json { serde_json::to_string(&report)? } else { summary(report) };
    super::print(text)
}

fn summary(BenchReport { map, renderer, width, height, threads, simd, mut frame_ms, .. }: BenchReport<'_>) -> String {
    frame_ms.sort_by(f64::total_cmp);
    let frames = frame_ms.len();
    let mean = frame_ms.iter().sum::<f64>() / frames as f64;
    let median = frame_ms[frames / 2];
    let worst = frame_ms[frames - 1];
    let rate = 1000.0 / mean;
    format!(
        "{map}, {renderer}, {width}x{height}, {simd}, {threads} thread(s), {frames} frames\n\
         mean {mean:.3} ms ({rate:.0} frames a second), median {median:.3} ms, worst {worst:.3} ms"
    )
}
