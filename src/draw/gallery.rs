//! Many small pictures in rows.

use crate::error::require;
use crate::figure::picture::Picture;
use crate::figure::style::{Font, NOTE, PAGE_WIDTH};
use crate::{Draw, Figure, Result, text};

const MAX_SHOWN: usize = 120;
const GAP: f64 = 12.0;

/// Captioned pictures in rows, sized to suit their number. Past 120, it says how many it left out.
///
/// ```
/// use boardwork::prelude::*;
///
/// let solutions = queens::solutions(6)?;
/// let all = draw::gallery(solutions.iter().map(|s| (queens::word(s), draw::queens(6, s))));
/// assert!(all.text().starts_with("4 pictures: 135024, 251403"));
/// # Ok::<(), boardwork::Error>(())
/// ```
pub fn gallery<C: ToString, D: Draw>(items: impl IntoIterator<Item = (C, D)>) -> Figure {
    let (mut shown, mut total) = (Vec::new(), 0);
    for (caption, drawing) in items {
        if total < MAX_SHOWN {
            shown.push((caption.to_string(), drawing.thumbnail()));
        }
        total += 1;
    }
    Figure::drawn(arranged(&shown, total))
}

fn arranged(items: &[(String, Figure)], total: usize) -> Result<Picture> {
    if items.is_empty() {
        return Ok(Picture::default().noted("There is nothing to show.", NOTE));
    }
    let columns = match items.len() {
        count @ ..=6 => count,
        count @ 7..=16 => count.div_ceil(2),
        17..=32 => 8,
        _ => 12,
    };
    let pictures: Vec<&Picture> = items.iter().map(|(_, f)| f.picture()).collect::<Result<_>>()?;
    let widest = pictures.iter().map(|picture| picture.width).fold(1.0, f64::max);
    let highest = pictures.iter().map(|picture| picture.height).fold(1.0, f64::max);
    let room = (PAGE_WIDTH - 24.0 + GAP) / columns as f64 - GAP;
    let scale = (room / widest).min(1.0);
    require!(scale > 0.05, "a picture is {widest} pixels wide, but must be small to fit a gallery");

    let font = Font::new(if columns > 8 { 12.0 } else { 14.0 }).mono();
    let longest = items.iter().map(|(caption, _)| font.width(caption)).fold(0.0, f64::max);
    let wide = (widest * scale).max(longest.min(room)) + GAP;
    let high = highest * scale + 20.0 + GAP;
    let fits = ((wide - 4.0) / font.width("x")) as usize;
    let rows = items.len().div_ceil(columns);
    let mut gallery = Picture::new(columns as f64 * wide - GAP, rows as f64 * high - GAP, "");
    let mut captions = Vec::new();
    for (index, ((caption, _), picture)) in items.iter().zip(pictures).enumerate() {
        let middle = ((index % columns) as f64 + 0.5) * wide - GAP / 2.0;
        let top = (index / columns) as f64 * high;
        let mut small = Picture::default();
        small.shapes.push(picture.shapes.concat());
        gallery.paste(&small, (middle - picture.width * scale / 2.0, top), scale);
        let caption = text::one_line(caption, fits);
        gallery.text((middle, top + highest * scale + 12.0), &caption, font);
        captions.push(caption);
    }
    let listed = text::one_line(&captions.join(", "), 300);
    gallery.alt = format!("{}: {listed}.", text::counted(total, "picture"));
    if total > items.len() {
        let note = format!("These are the first {} of {}.", items.len(), text::commas(total));
        return Ok(gallery.noted(&note, NOTE));
    }
    Ok(gallery)
}
