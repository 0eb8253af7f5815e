//! Between chances, odds and scores, by plain arithmetic. The library's functions differ between platforms.

use super::score::Score;

/// Close to `e` to this power, from -20 to 20.
#[inline(always)]
pub fn exp(power: f32) -> f32 {
    let small = power / 64.0;
    (0..6).fold(1.0 + small * (1.0 + small * (0.5 + small / 6.0)), |root, _| root * root)
}

/// The guess that stands for a chance. None is surer than about 999 in 1,000.
pub fn logit(chance: f32) -> Score {
    let is_above = |score: Score| chance * (1.0 + exp((-0.5 - score as f32) / 100.0)) > 1.0;
    let (mut low, mut high) = (-690, 690);
    while low < high {
        let middle = (low + high) >> 1;
        (low, high) = if is_above(middle) { (middle + 1, high) } else { (low, middle) };
    }
    low
}
