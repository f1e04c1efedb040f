//! `pilaster bench`: times the very drawing that play does.

use std::time::{Duration, Instant};

use anyhow::Result;
use pilaster_api::GraphicsBackend;
use raster::Expansion;
use serde::Serialize;
use world::{Angle, Camera};

use super::arguments::Bench;

#[derive(Serialize)]
struct Report<'a> {
    map: &'a str,
    renderer: &'a str,
    width: usize,
    height: usize,
    threads: usize,
    simd: &'a str,
    convert: bool,
    frame_ms: Vec<f64>,
}

pub fn run(options: Bench) -> Result<()> {
    let (mut game, kernels) = (options.drawing.open(true)?, options.drawing.kernels()?);
    let (mut backend, [width, height]) = super::drawing::headless(&game.config.presentation);
    let expansion = Expansion::new(game.level.palette());
    let mut expanded = vec![0; if options.convert { 4 * width * height } else { 0 }];
    let start = game.moment(&backend, Duration::ZERO).camera;
    let mut turn = || -> Vec<f64> {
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
    turn();
    let frame_ms = turn();
    let report = Report {
        map: &game.level.sim.map().name,
        renderer: game.config.renderer.name(),
        width,
        height,
        threads: game.config.threads.count(),
        simd: kernels.simd().name(),
        convert: options.convert,
        frame_ms,
    };
    let text = if options.json { serde_json::to_string(&report)? } else { summary(report) };
    super::print(text)
}

fn summary(Report { map, renderer, width, height, threads, simd, mut frame_ms, .. }: Report<'_>) -> String {
    frame_ms.sort_by(f64::total_cmp);
    let frames = frame_ms.len();
    let mean = frame_ms.iter().sum::<f64>() / frames as f64;
    let (median, worst, rate) = (frame_ms[frames / 2], frame_ms[frames - 1], 1000.0 / mean);
    format!(
        "{map}, {renderer}, {width}x{height}, {simd}, {threads} thread(s), {frames} frames\n\
         mean {mean:.3} ms ({rate:.0} frames a second), median {median:.3} ms, worst {worst:.3} ms"
    )
}
