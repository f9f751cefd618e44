//! The parts of L as points with their intervals, on a scale of powers of ten.

use crate::estimate::{By, Estimate, Portion};
use crate::locale::Lang;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 400.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = HEIGHT - 55.0;

pub fn svg(lang: Lang, by: By, estimate: &Estimate) -> String {
    let parts = &estimate.by;
    let powers =
        || (parts.iter().filter(|part| part.estimate > 0.0)).map(|part| part.estimate.log10());
    let [least, most] = [f64::min, f64::max].map(|pick| powers().reduce(pick).unwrap_or(0.0));
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .find(|step| most - least <= 7.0 * step)
        .unwrap_or(10.0);
    let (first, last) = ((least / step).floor(), (most / step).floor() + 1.0);
    let y = |count: f64| {
        BOTTOM - (BOTTOM - TOP) * ((count.log10() / step - first) / (last - first)).clamp(0.0, 1.0)
    };
    let (title, across, centre) = (
        lang.split_title(estimate),
        lang.split_name(by),
        (LEFT + RIGHT) / 2.0,
    );

    let grid = (first as i32..=last as i32).map(|line| {
        let power = line * step as i32;
        let (x, y) = (LEFT - 6.0, y(10f64.powi(power)));
        format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/><text x="{x}" y="{y:.1}" dy="4" text-anchor="end">1e{power}</text>"##)
    });
    let is_crowded = parts.len() > 20;
    let point = |(index, part): (usize, &Portion)| {
        let x = LEFT + (RIGHT - LEFT) * (index as f64 + 0.5) / parts.len() as f64;
        let (name, below) = (lang.class(part.value), BOTTOM + 18.0);
        let mut marks = String::new();
        if !is_crowded || index % 2 == 0 {
            marks += &format!(r#"<text x="{x:.1}" y="{below}">{name}</text>"#);
        }
        if part.estimate > 0.0 {
            let (count, [low, y, high]) = (
                part.estimate,
                [part.interval.low, part.estimate, part.interval.high].map(y),
            );
            marks += &format!(
                r##"<path d="M{x:.1} {low:.1}V{high:.1}" stroke="#0072b2" stroke-width="2"/><circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="#0072b2"><title>{name}: {count:.3e}</title></circle>"##
            );
            let share = 100.0 * count / estimate.estimate;
            if share >= 1.0 {
                let (size, digits) = if is_crowded { (9, 0) } else { (12, 1) };
                marks += &format!(
                    r#"<text x="{x:.1}" y="{high:.1}" dy="-8" font-size="{size}">{share:.digits$}%</text>"#
                );
            }
        }
        marks
    };
    let (marks, foot) = (
        Vec::from_iter(grid.chain(parts.iter().enumerate().map(point))).join("\n"),
        HEIGHT - 12.0,
    );
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" text-anchor="middle" role="img">
<title>{title}</title>
<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>
<text x="{centre}" y="26" font-size="16">{title}</text>
<text x="{centre}" y="{foot}">{across}</text>
{marks}
</svg>
"#
    )
}
