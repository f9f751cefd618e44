//! A page that steps through frames.

use std::fmt::Write;

use super::{Frame, Words, escape, svg};
use crate::notation::sfen;

/// A page with `title` as its heading and `summary` below it, which shows one of `frames` at a
/// time. They must all have the same size of board.
pub fn html(title: &str, summary: &str, frames: &[Frame]) -> String {
    html_in(&Words::ENGLISH, title, summary, frames)
}

pub(crate) fn html_in(words: &Words, title: &str, summary: &str, frames: &[Frame]) -> String {
    let sizes = frames.iter().map(|frame| svg::size(&frame.setup));
    let (width, height) = sizes.max().unwrap_or_default();
    let grid = frames.first().map(|frame| svg::grid(&frame.setup, words));
    let (mut boards, mut steps) = (String::new(), String::new());
    for (index, frame) in frames.iter().enumerate() {
        let class = if index == 0 { "frame now" } else { "frame" };
        writeln!(
            boards,
            "<g class=\"{class}\">{}</g>",
            svg::contents(frame, words)
        )
        .ok();
        writeln!(
            steps,
            "<li style=\"--depth:{}\" data-caption=\"{}\" data-sfen=\"{}\">{}</li>",
            frame.depth,
            escape(&frame.caption),
            sfen::write(&frame.setup),
            escape(&frame.label)
        )
        .ok();
    }
    format!(
        include_str!("page.html"),
        lang = words.lang,
        board = words.board,
        first = words.buttons[0],
        back = words.buttons[1],
        next = words.buttons[2],
        last = words.buttons[3],
        title = escape(title),
        summary = escape(summary),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        width = width,
        height = height,
        text_style = svg::TEXT_STYLE,
        boards = svg::definitions(frames) + &grid.unwrap_or_default() + &boards,
        steps = steps,
    )
}
