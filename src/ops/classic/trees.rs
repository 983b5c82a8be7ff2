//! An ensemble of decision trees, whose leaves vote for targets.

use std::f64::consts::{FRAC_2_SQRT_PI, SQRT_2};

use super::index;
use crate::ops::elementwise::sigmoid;
use crate::ops::extrema::{larger, smaller};
use crate::ops::nn::softmax;
use crate::ops::sum::sum;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, TensorType, work};

#[derive(Clone, Copy)]
enum Branch {
    TreeNode(usize),
    Leaf { target: usize, weight: f64 },
}

enum Test {
    Compare(fn(&f64, &f64) -> bool, f64),
    Member(Vec<f64>),
}

struct TreeNode {
    feature: usize,
    test: Test,
    nan_passes: bool,
    /// Where to go if the test fails, and if it passes.
    branches: [Branch; 2],
}

pub(super) fn ensemble(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let [rows, features] = x.shape[..] else { refuse!("X must have rank 2, but is {x}") };
    let Some(targets @ 1..) = call.int("n_targets") else { refuse!("n_targets must be 1 or more") };
    let (dtype, targets) = (x.dtype, targets as usize);
    let nodes = nodes(call, features, &leaves(call, targets)?)?;
    let roots = call.ints("tree_roots").unwrap_or(&[]).iter();
    let roots = roots.map(|&root| index("tree_roots", root, nodes.len()));
    let roots = roots.collect::<OpResult<Vec<_>>>()?;
    let aggregate: fn(Vec<f64>, usize) -> f64 = match call.int("aggregate_function").unwrap_or(1) {
        0 => |votes, trees| sum(votes) / trees as f64,
        1 => |votes, _| sum(votes),
        2 => |votes, _| votes.into_iter().reduce(smaller).unwrap_or(0.0),
        3 => |votes, _| votes.into_iter().reduce(larger).unwrap_or(0.0),
        other => refuse!("aggregate_function must be from 0 to 3, not {other}"),
    };
    let transform: fn(&mut [f64]) = match call.int("post_transform").unwrap_or(0) {
        0 => |_| {},
        1 => softmax,
        2 => |scores| scores.iter_mut().for_each(|x| *x = sigmoid(*x)),
        3 => softmax_of_non_zeros,
        4 => |scores| scores.iter_mut().for_each(|x| *x = probit(*x)),
        other => refuse!("post_transform must be from 0 to 4, not {other}"),
    };
    // A hint for speed, with no bearing on the result.
    call.attr("nodes_hitrates");

    Prepared::single(TensorType::new(dtype, [rows, targets]), move |operands| {
        let _scratch =
            (Claim::of::<f64>(rows * targets), Claim::of::<Vec<f64>>(targets * rows.min(1)));
        let mut scores = Vec::with_capacity(rows * targets);
        for row in 0..rows {
            let mut votes = vec![Vec::new(); targets];
            for &root in &roots {
                let (target, weight) = descend(&nodes, root, &operands[0], row * features)?;
                votes[target].push(weight);
            }
            scores.extend(votes.into_iter().map(|votes| aggregate(votes, roots.len())));
            transform(&mut scores[row * targets..]);
        }
        Ok(Tensor::from_fn(dtype, [rows, targets], |i| scores[i]))
    })
}

/// The target and weight of the leaf for the row of `x` that begins at `start`.
fn descend(nodes: &[TreeNode], root: usize, x: &Tensor, start: usize) -> OpResult<(usize, f64)> {
    let mut node = &nodes[root];
    for _ in nodes {
        work::spend(if let Test::Member(members) = &node.test { members.len() } else { 1 });
        let value: f64 = x.at(start + node.feature);
        let passes = match &node.test {
            _ if value.is_nan() => node.nan_passes,
            Test::Compare(holds, split) => holds(&value, split),
            Test::Member(members) => members.contains(&value),
        };
        match node.branches[usize::from(passes)] {
            Branch::TreeNode(next) => node = &nodes[next],
            Branch::Leaf { target, weight } => return Ok((target, weight)),
        }
    }
    refuse!("the tree whose root is node {root} has a cycle")
}

/// The elements of a tensor attribute, or none if it is absent.
fn numbers(call: &Call, name: &str, dtype: DType) -> OpResult<Vec<f64>> {
    let Some(tensor) = call.tensor(name) else { return Ok(Vec::new()) };
    let ty = tensor.ty();
    ensure!(ty.dtype == dtype && ty.rank() == 1, "{name} must be a list of {dtype}, but is {ty}");
    Ok(tensor.widen())
}

/// An attribute with `len` entries; zeros if it is absent.
fn column(call: &Call, name: &str, len: usize) -> OpResult<Vec<i64>> {
    let entries = call.ints(name).map_or_else(|| vec![0; len], <[i64]>::to_vec);
    ensure!(entries.len() == len, "{name} must have {len} entries, not {}", entries.len());
    Ok(entries)
}

fn leaves(call: &Call, targets: usize) -> OpResult<Vec<Branch>> {
    let weights = numbers(call, "leaf_weights", call.input(0).dtype)?;
    let leaf =
        |(id, weight)| Ok(Branch::Leaf { target: index("leaf_targetids", id, targets)?, weight });
    column(call, "leaf_targetids", weights.len())?.into_iter().zip(weights).map(leaf).collect()
}

fn nodes(call: &Call, features: usize, leaves: &[Branch]) -> OpResult<Vec<TreeNode>> {
    let tests = tests(call)?;
    let len = tests.len();
    let side = |side: &str| -> OpResult<Vec<Branch>> {
        let name = format!("nodes_{side}nodeids");
        let branch = |(id, is_leaf)| match is_leaf {
            0 => Ok(Branch::TreeNode(index(&name, id, len)?)),
            _ => Ok(leaves[index(&name, id, leaves.len())?]),
        };
        let are_leaves = column(call, &format!("nodes_{side}leafs"), len)?;
        column(call, &name, len)?.into_iter().zip(are_leaves).map(branch).collect()
    };
    let (failed, passed) = (side("false")?, side("true")?);
    let feature_ids = column(call, "nodes_featureids", len)?;
    let nan_passes = column(call, "nodes_missing_value_tracks_true", len)?;
    let node = |(i, test): (usize, Test)| {
        let feature = index("nodes_featureids", feature_ids[i], features)?;
        Ok(TreeNode {
            feature,
            test,
            nan_passes: nan_passes[i] != 0,
            branches: [failed[i], passed[i]],
        })
    };
    tests.into_iter().enumerate().map(node).collect()
}

fn tests(call: &Call) -> OpResult<Vec<Test>> {
    const COMPARISONS: [fn(&f64, &f64) -> bool; 6] =
        [f64::le, f64::lt, f64::ge, f64::gt, f64::eq, f64::ne];
    let dtype = call.input(0).dtype;
    let (modes, splits) =
        (numbers(call, "nodes_modes", DType::U8)?, numbers(call, "nodes_splits", dtype)?);
    let (needed, given) = (modes.len(), splits.len());
    ensure!(needed == given, "nodes_splits must have {needed} entries, not {given}");
    let members = numbers(call, "membership_values", dtype)?;
    // A NaN ends each set, and equals nothing.
    let mut sets = members.split_inclusive(|member| member.is_nan());
    let test = |(mode, split): (f64, f64)| match mode as usize {
        mode @ ..6 => Ok(Test::Compare(COMPARISONS[mode], split)),
        6 => match sets.next() {
            Some(set) => Ok(Test::Member(set.to_vec())),
            None => refuse!("membership_values has fewer sets than there are nodes of mode 6"),
        },
        other => refuse!("nodes_modes must be from 0 to 6, not {other}"),
    };
    let tests = modes.into_iter().zip(splits).map(test).collect::<OpResult<_>>()?;
    ensure!(
        sets.next().is_none(),
        "membership_values has more sets than there are nodes of mode 6"
    );
    Ok(tests)
}

/// Zeros stay, and the other scores share the whole probability.
fn softmax_of_non_zeros(scores: &mut [f64]) {
    let mut shares: Vec<_> = scores.iter().copied().filter(|&score| score != 0.0).collect();
    softmax(&mut shares);
    let non_zeros = scores.iter_mut().filter(|score| **score != 0.0);
    non_zeros.zip(shares).for_each(|(score, share)| *score = share);
}

/// The quantile of the standard normal distribution.
fn probit(p: f64) -> f64 {
    if p > 0.5 {
        return -probit(1.0 - p);
    }
    if p == 0.0 {
        return f64::NEG_INFINITY;
    }
    // Abramowitz and Stegun's 26.2.22 is within 0.003; Newton's method does the rest.
    let t = (-2.0 * p.ln()).sqrt();
    let guess = t - (2.30753 + 0.27061 * t) / (1.0 + 0.99229 * t + 0.04481 * t * t);
    let z = (0..6).fold(guess / SQRT_2, |z, _| {
        let excess = if p < 0.25 { libm::erfc(z) - 2.0 * p } else { 1.0 - 2.0 * p - libm::erf(z) };
        z + excess / (FRAC_2_SQRT_PI * (-z * z).exp())
    });
    0.0 - z * SQRT_2
}

#[cfg(test)]
mod tests {
    use super::probit;

    /// The quantiles are those of Python's `statistics.NormalDist`.
    #[test]
    fn probit_is_accurate_in_the_middle_and_the_tails() {
        for (p, quantile) in [
            (1e-300, -37.0470962993612),
            (0.01, -2.3263478740408408),
            (0.4999, -0.0002506628300880075),
            (0.975, 1.9599639845400536),
        ] {
            approx::assert_relative_eq!(probit(p), quantile, max_relative = 1e-15);
        }
        assert_eq!([0.0, 0.5, 1.0].map(probit), [f64::NEG_INFINITY, 0.0, f64::INFINITY]);
        assert!(probit(-0.1).is_nan() && probit(1.1).is_nan());
    }
}
