//! Graphs of one node, each of which asks a backend one question.

use std::collections::BTreeMap;

use crate::backend::Job;
use crate::error::{Error, Result};
use crate::ir::{GraphBuilder, NodeSpec};
use crate::noise::{Format, Precision};
use crate::ops::{OPSETS, signature};
use crate::panic::catch_panic;
use crate::run::Runner;
use crate::tensor::{DType, Tensor, Wide};

/// The first opset in which Add broadcasts as it does today.
const OLDEST_OPSET: u32 = 7;
/// Engines keep their lower precision for products of some size.
const SIDE: usize = 64;

pub(super) struct Prober<'a> {
    runner: &'a Runner,
    opset: u32,
}

fn filled<W: Wide>(dtype: DType, value: W) -> Tensor {
    Tensor::from_fn(dtype, [2, 8], |_| value)
}

impl<'a> Prober<'a> {
    /// Fails with what the backend said in the oldest.
    pub(super) fn in_newest_opset(runner: &'a Runner) -> Result<Self> {
        let (one, mut opset) = (filled(DType::F32, 1.0), *OPSETS.end());
        loop {
            match (Self { runner, opset }).ask("Add", &[&one, &one], 2) {
                Ok(_) => return Ok(Self { runner, opset }),
                Err(error) if opset == OLDEST_OPSET => return Err(error),
                Err(_) => opset -= 1,
            }
        }
    }

    pub(super) fn opset_limit(&self) -> Option<u32> {
        (self.opset < *OPSETS.end()).then_some(self.opset)
    }

    /// `None` if it reads them all.
    pub(super) fn oldest_opset(&self) -> Option<u32> {
        let one = filled(DType::F32, 1.0);
        let adds = |&opset: &u32| Self { opset, ..*self }.ask("Add", &[&one, &one], 2).is_ok();
        (*OPSETS.start()..=self.opset).find(adds).filter(|oldest| oldest > OPSETS.start())
    }

    /// The first `fed` operands are inputs, and the rest are constants.
    fn ask(&self, op: &str, operands: &[&Tensor], fed: usize) -> Result<Tensor> {
        catch_panic(|| {
            let mut builder =
                GraphBuilder::with_opsets(BTreeMap::from([(String::new(), self.opset)]));
            let (names, mut feeds) = (&["a", "b", "c"][..operands.len()], BTreeMap::new());
            for (position, (&name, &tensor)) in names.iter().zip(operands).enumerate() {
                if position < fed {
                    builder.input(name, tensor.dtype(), tensor.shape().to_vec())?;
                    feeds.insert(name.to_owned(), tensor.clone());
                } else {
                    builder.constant(name, tensor.clone())?;
                }
            }
            builder.node(NodeSpec::new(op, names, &["y"]))?;
            let job = Job::new(builder.finish(&["y"])?, Default::default());
            let mut outputs = self.runner.backend.outputs(&job, &feeds, self.runner.limits())?;
            outputs.remove("y").ok_or_else(|| Error::internal("it gave no output"))
        })
    }

    /// An integer dtype must keep all its bits, since no precision can say that it does not.
    pub(super) fn computes_on(&self, dtype: DType) -> bool {
        let add = signature::in_force("Add", self.opset).and_then(|it| it.input(0));
        let (op, a, b, want) = match dtype {
            // There is no arithmetic on these, so it is enough that they go in and come out.
            _ if !dtype.is_classic() => {
                let x = filled(dtype, 0);
                let goes_through = self.ask("Identity", &[&x], 1).is_ok_and(|got| got == x);
                return goes_through
                    || self
                        .ask("DequantizeLinear", &[&x, &Tensor::scalar(DType::F32, 1.0)], 1)
                        .is_ok();
            }
            DType::Bool => ("Xor", 1, 0, 1),
            _ if dtype.is_float() => ("Add", 1, 2, 3),
            // Before opset 14 there is no arithmetic on the small ones.
            _ if add.is_some_and(|slot| !slot.dtypes.contains(&dtype)) => ("Max", 3, 2, 3),
            _ => ("Add", *dtype.integer_range().end() - 2, 1, *dtype.integer_range().end() - 1),
        };
        self.ask(op, &[&filled(dtype, a), &filled(dtype, b)], 2)
            .is_ok_and(|got| got == filled(dtype, want))
    }

    pub(super) fn precision(&self) -> Precision {
        let lower = |dtype| Some((dtype, Format::named(self.lower_format(dtype)?)?));
        Precision([DType::F32, DType::F64].into_iter().filter_map(lower).collect())
    }

    /// Multiplies by the identity, and sees which digits come back.
    fn lower_format(&self, dtype: DType) -> Option<&'static str> {
        let identity = Tensor::from_fn(dtype, [SIDE, SIDE], |i| f64::from(i / SIDE == i % SIDE));
        let keeps = |value: f64| {
            let x = Tensor::from_fn(dtype, [SIDE, SIDE], |_| value);
            Some(self.ask("MatMul", &[&x, &identity], 1).ok()? == x)
        };
        let keeps_bits = |bits: i32| keeps(1.0 + 0.5f64.powi(bits - 1));
        Some(match () {
            _ if !keeps(1.0)? || keeps_bits(dtype.precision() as i32)? => return None,
            _ if keeps_bits(24)? => "f32",
            _ if !keeps_bits(11)? => "bf16",
            _ if keeps(2f64.powi(20))? => "tf32",
            _ => "f16",
        })
    }

    pub(super) fn flushes_subnormals(&self) -> bool {
        let tiny = filled(DType::F32, f64::from(f32::MIN_POSITIVE) / 4.0);
        self.ask("Add", &[&tiny, &tiny], 2)
            .is_ok_and(|sum| sum.len() > 0 && sum.at::<f64>(0) == 0.0)
    }

    pub(super) fn needs_constants(&self) -> bool {
        let x = filled(DType::F32, 1.0);
        let list = |items: &[i64]| Tensor::new([items.len()], items).expect("they fill it");
        let probes = [
            ("Reshape", list(&[4, 4])),
            ("ReduceSum", list(&[1])),
            ("Unsqueeze", list(&[0])),
            ("Pad", list(&[0, 1, 0, 1])),
            ("QuantizeLinear", Tensor::scalar(DType::F32, 0.5)),
        ];
        probes.iter().any(|(op, parameter)| {
            let [with_constant, when_fed] = [1, 2].map(|fed| self.ask(op, &[&x, parameter], fed));
            with_constant.is_ok() && when_fed.is_err()
        })
    }
}
