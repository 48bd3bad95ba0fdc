//! A benchmark's distributions as an SVG bar chart.

use std::collections::BTreeSet;

use super::escape_markup;
use crate::play::bench::Summary;
use crate::prose::count;

/// The Okabe-Ito colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555",
];
const WIDTH: f64 = 800.0;
const LEFT: f64 = 80.0;
const RIGHT: f64 = WIDTH - 30.0;
const CHART_HEIGHT: f64 = 320.0;
const LEGEND_LINE: f64 = 22.0;

/// The strategies' bars side by side, for each number of guesses or misses, which `unit` names.
pub fn plot(game: &str, unit: &str, summaries: &[&Summary]) -> String {
    let top = 70.0 + LEGEND_LINE * summaries.len() as f64;
    let bottom = top + CHART_HEIGHT;
    let costs: BTreeSet<u32> = summaries
        .iter()
        .flat_map(|summary| summary.distribution.keys().copied())
        .collect();
    let tallest = summaries
        .iter()
        .flat_map(|summary| summary.distribution.values().copied())
        .max()
        .unwrap_or(1);
    let step = axis_step(tallest);
    let ticks = tallest.div_ceil(step);
    let y_of = |games: u64| bottom - CHART_HEIGHT * games as f64 / (ticks * step) as f64;

    let title = format!("{game}, {}", count(summaries[0].games, "game"));
    let mut parts = vec![
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        label(LEFT, 34.0, r#"font-size="18" font-weight="bold""#, &title),
        label(
            (LEFT + RIGHT) / 2.0,
            bottom + 48.0,
            r#"text-anchor="middle""#,
            unit,
        ),
        label(
            -(top + bottom) / 2.0,
            24.0,
            r#"text-anchor="middle" transform="rotate(-90)""#,
            "Games",
        ),
    ];
    for games in (0..=ticks).map(|tick| tick * step) {
        let colour = if games == 0 { "#333" } else { "#ddd" };
        parts.push(format!(
            r#"<path d="M{LEFT} {:.1}H{RIGHT}" stroke="{colour}"/>"#,
            y_of(games)
        ));
        parts.push(label(
            LEFT - 8.0,
            y_of(games) + 5.0,
            r#"text-anchor="end""#,
            &games.to_string(),
        ));
    }
    let slot = (RIGHT - LEFT) / costs.len().max(1) as f64;
    let bar = slot * 0.8 / summaries.len() as f64;
    for (column, cost) in costs.iter().enumerate() {
        parts.push(label(
            LEFT + slot * (column as f64 + 0.5),
            bottom + 22.0,
            r#"text-anchor="middle""#,
            &cost.to_string(),
        ));
    }
    for (index, summary) in summaries.iter().enumerate() {
        // Once the colours run out, they come again paler.
        let opacity = 1.0 / (1 + index / COLOURS.len()) as f64;
        let colour = COLOURS[index % COLOURS.len()];
        let paint = &format!(r#"fill="{colour}" fill-opacity="{opacity:.2}""#);
        let line = 62.0 + LEGEND_LINE * index as f64;
        let lost = summary.games - summary.wins;
        parts.push(rectangle(LEFT, line - 12.0, 14.0, 14.0, paint));
        parts.push(label(
            LEFT + 22.0,
            line,
            "",
            &format!(
                "{}: mean {:.3}, {lost} lost",
                summary.strategy, summary.mean
            ),
        ));
        for (column, cost) in costs.iter().enumerate() {
            let games = summary.distribution.get(cost).copied().unwrap_or(0);
            let x = LEFT + slot * (column as f64 + 0.1) + bar * index as f64;
            parts.push(rectangle(x, y_of(games), bar, bottom - y_of(games), paint));
            if games > 0 && bar >= 7.0 * games.to_string().len() as f64 {
                parts.push(label(
                    x + bar / 2.0,
                    y_of(games) - 4.0,
                    r#"text-anchor="middle" font-size="11""#,
                    &games.to_string(),
                ));
            }
        }
    }
    let height = bottom + 70.0;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\" height=\"{height}\" \
         font-family=\"sans-serif\" font-size=\"14\">\n{}\n</svg>\n",
        parts.join("\n")
    )
}

/// A round distance between grid lines that gives at most six of them.
fn axis_step(tallest: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps
        .find(|step| tallest.div_ceil(*step) <= 6)
        .unwrap_or(tallest)
}

fn label(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#,
        escape_markup(text)
    )
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, paint: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {paint}/>"#)
}
