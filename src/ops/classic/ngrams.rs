//! Counts the n-grams of a fixed pool in rows of tokens.

use std::collections::BTreeMap;

use super::index;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, TensorType, strings, work};

/// For each length that counts, its n-grams and their numbers in the pool.
type Pool = BTreeMap<usize, BTreeMap<Vec<i64>, usize>>;

pub(super) fn tf_idf(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let (rows, tokens) = match x.shape[..] {
        [tokens] => (1, tokens),
        [rows, tokens] => (rows, tokens),
        _ => refuse!("X must have rank 1 or 2, but is {x}"),
    };
    let score: fn(f64, f64) -> f64 = match call.string("mode").unwrap_or_default() {
        "TF" => |count, _| count,
        "IDF" => |_, weight| weight,
        "TFIDF" => |count, weight| count * weight,
        other => refuse!("mode must be TF, IDF or TFIDF, not '{other}'"),
    };
    let skips = call.int("max_skip_count").unwrap_or(0);
    ensure!(skips >= 0, "max_skip_count must be 0 or more, not {skips}");
    let columns = call.ints("ngram_indexes").unwrap_or(&[]).to_vec();
    ensure!(columns.iter().all(|&column| column >= 0), "ngram_indexes has a negative entry");
    let pool = pool(call, columns.len())?;
    let weights = call.floats("weights").unwrap_or_else(|| vec![1.0; columns.len()]);
    let (given, needed) = (weights.len(), columns.len());
    ensure!(given == needed, "there are {given} weights for {needed} n-grams");
    let width = columns.iter().max().map_or(0, |&last| last as usize + 1);
    let shape = [&x.shape[..x.rank() - 1], &[width]].concat();

    Prepared::single(TensorType::new(DType::F32, &*shape), move |operands| {
        let _scratch = Claim::of::<f64>(rows * width + tokens * rows.min(1));
        let mut scores = vec![0.0; rows * width];
        for (row, scores) in scores.chunks_mut(width.max(1)).enumerate() {
            let token = |i| operands[0].at::<i128>(row * tokens + i) as i64;
            let text: Vec<_> = (0..tokens).map(token).collect();
            for (gram, count) in occurrences(&pool, &text, skips as usize) {
                scores[columns[gram] as usize] += score(count, weights[gram]);
            }
        }
        Ok(Tensor::from_fn(DType::F32, &*shape, |i| scores[i]))
    })
}

fn pool(call: &Call, expected: usize) -> OpResult<Pool> {
    let [least, most] = ["min_gram_length", "max_gram_length"].map(|n| call.int(n).unwrap_or(1));
    ensure!(1 <= least && least <= most, "n-grams cannot be from {least} to {most} long");
    let are_strings = call.input(0).dtype == DType::String;
    let tokens: Vec<_> = match (call.ints("pool_int64s"), call.strings("pool_strings")) {
        (Some(tokens), None) if !are_strings => tokens.to_vec(),
        (None, Some(texts)) if are_strings => texts
            .iter()
            .map(|it| strings::handle(it).map(|it| it as i64))
            .collect::<Result<_, _>>()?,
        _ if are_strings => refuse!("string tokens need pool_strings, and no pool_int64s"),
        _ => refuse!("integer tokens need pool_int64s, and no pool_strings"),
    };
    let starts = call.ints("ngram_counts").unwrap_or(&[]).iter();
    let starts = starts.map(|&start| index("ngram_counts", start, tokens.len() + 1));
    let bounds = starts.chain([Ok(tokens.len())]).collect::<OpResult<Vec<_>>>()?;
    let (mut pool, mut found) = (Pool::new(), 0);
    for (length, bounds) in (1..).zip(bounds.windows(2)) {
        let (start, end) = (bounds[0], bounds[1]);
        ensure!(
            start <= end && (end - start).is_multiple_of(length),
            "the pool does not hold whole {length}-grams from {start} to {end}"
        );
        for gram in tokens[start..end].chunks(length) {
            let earlier = pool.entry(length).or_default().insert(gram.to_vec(), found);
            ensure!(earlier.is_none(), "the pool holds {gram:?} twice");
            found += 1;
        }
    }
    ensure!(found == expected, "the pool has {found} n-grams, but ngram_indexes has {expected}");
    pool.retain(|&length, _| (least..=most).contains(&(length as i64)));
    Ok(pool)
}

/// How often each n-gram that occurs does so, by its number in the pool.
fn occurrences(pool: &Pool, text: &[i64], skips: usize) -> BTreeMap<usize, f64> {
    let (mut counts, mut gram) = (BTreeMap::new(), Vec::new());
    for (&length, grams) in pool {
        // A single token has no gaps, and counts once however many are allowed.
        let widest = if length == 1 { 1 } else { (skips + 1).min(text.len()) };
        for stride in 1..=widest {
            work::spend(1);
            for span in text.windows((length - 1) * stride + 1) {
                work::spend(length);
                gram.clear();
                gram.extend(span.iter().step_by(stride));
                if let Some(&number) = grams.get(&gram) {
                    *counts.entry(number).or_insert(0.0) += 1.0;
                }
            }
        }
    }
    counts
}
