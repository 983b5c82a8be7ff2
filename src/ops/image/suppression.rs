//! NonMaxSuppression: keeps the best boxes that do not overlap a better one. The result's shape
//! depends on the value of every operand.

use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, work};

/// A box's lower and upper end on each axis.
type BoundingBox = [(f64, f64); 2];

pub(super) fn non_max_suppression(call: &Call) -> OpResult<Prepared> {
    let (boxes, scores) = (call.input(0), call.input(1));
    let &[images, count, 4] = &boxes.shape[..] else {
        refuse!("boxes must have shape [batch, n, 4], but is {boxes}")
    };
    ensure!(
        scores.rank() == 3 && scores.shape[0] == images && scores.shape[2] == count,
        "boxes is {boxes}, so scores must have shape [{images}, classes, {count}], but is {scores}"
    );
    (2..5).try_for_each(|slot| call.expect_one_element(slot))?;
    let centred = call.flag("center_point_box", false)?;
    let most = call.optional_value(2)?.map_or(0, |most| most.at::<i128>(0).max(0) as usize);
    let overlap = call.optional_value(3)?.map_or(0.0, |threshold| threshold.at(0));
    ensure!((0.0..=1.0).contains(&overlap), "iou_threshold must be from 0 to 1, not {overlap}");
    let least = call.optional_value(4)?.map_or(f64::NEG_INFINITY, |threshold| threshold.at(0));

    let (classes, boxes, scores) = (scores.shape[1], call.value(0)?, call.value(1)?);
    let _scratch =
        (Claim::of::<f64>(scores.len()), Claim::of::<[usize; 2]>(count.min(scores.len())));
    let (mut selected, mut selections) = (Vec::new(), Claim::default());
    for (lane, scores) in scores.widen::<f64>().chunks(count.max(1)).enumerate() {
        let (image, class) = (lane / classes, lane % classes);
        let mut ranked: Vec<_> = (0..count).filter(|&i| scores[i] >= least).collect();
        ranked.sort_by(|&i, &j| {
            work::spend(1);
            scores[j].partial_cmp(&scores[i]).expect("NaN was left out")
        });
        let mut kept: Vec<BoundingBox> = Vec::new();
        for index in ranked {
            if kept.len() == most {
                break;
            }
            work::spend(kept.len() + 1);
            let candidate = bounds(&boxes, image * count + index, centred);
            // Rounded as the threshold was, so that an overlap of 1/3 does not exceed "1/3".
            if !kept.iter().any(|&better| iou(better, candidate) as f32 > overlap as f32) {
                selections.add::<[usize; 6]>(1);
                kept.push(candidate);
                selected.extend([image, class, index]);
            }
        }
    }
    let result = Tensor::from_bits(DType::I64, [selected.len() / 3, 3], |i| selected[i] as u64);
    Prepared::single(result.ty().clone(), move |_| Ok(result.clone()))
}

fn bounds(boxes: &Tensor, index: usize, centred: bool) -> BoundingBox {
    [0, 1].map(|axis| {
        let [a, b] = [axis, axis + 2].map(|i| boxes.at::<f64>(4 * index + i));
        let (a, b) = if centred { (a - b / 2.0, a + b / 2.0) } else { (a, b) };
        if a <= b { (a, b) } else { (b, a) }
    })
}

/// Intersection over union. It is NaN, which exceeds no threshold, if neither box has an area.
fn iou(a: BoundingBox, b: BoundingBox) -> f64 {
    let area = |sides: BoundingBox| sides.iter().map(|(low, high)| high - low).product::<f64>();
    let common = area([0, 1].map(|axis| {
        let low = a[axis].0.max(b[axis].0);
        (low, a[axis].1.min(b[axis].1).max(low))
    }));
    common / (area(a) + area(b) - common)
}
