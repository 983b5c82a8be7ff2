//! The project's own ops, spelt out in standard ONNX of the model's opset.

use super::block::Exporter;
use crate::error::{Result, Stage};
use crate::ir::{Attr, Node};
use crate::ops::signature::Signature;
use crate::ops::{self, Access};
use crate::tensor::{DType, Tensor};

const FIRST_WITH_EXPAND: u32 = 8;
const FIRST_WITH_RANGE: u32 = 11;
/// Here `axes` became an operand, and the ops below began to take bf16.
const AXES_AS_OPERAND: u32 = 13;
/// Before it, a 0 in Reshape's shape always copies an extent.
const RESHAPE_ALLOWS_ZERO: u32 = 14;

impl Exporter<'_> {
    pub(super) fn own_op(&mut self, node: &Node, signature: &Signature) -> Result<()> {
        // The rule that such a node breaks is ours, and no standard op would break it alike.
        let dtype_of = |value| self.facts.dtypes.get(value).copied();
        let checked = ops::check_node(node, signature, &dtype_of)
            .map_err(|fault| fault.at(node, &self.graph.names, Stage::Compile));
        if let Some(error) = checked.as_ref().err().or(self.facts.deferred.get(node.id)) {
            return Err(self.no_onnx_form(node, &error.to_string()));
        }
        let is_bf16 = |value| dtype_of(value) == Some(DType::BF16);
        if self.opset() < AXES_AS_OPERAND && node.results().any(is_bf16) {
            return Err(self.no_onnx_form(node, "bf16 needs opset 13"));
        }

        let operands: Vec<_> = node.operands().map(|value| self.name(value)).collect();
        let result = self.name(node.results().next().expect("a checked node has a result"));
        match node.op.as_str() {
            "Copy" => self.emit("Identity", &[&operands[0]], &result, &[]),
            "Linspace" => self.linspace(node, &result)?,
            "MeshGrid2d" if self.opset() < FIRST_WITH_EXPAND => {
                return Err(self.no_onnx_form(node, "Expand needs opset 8"));
            }
            "MeshGrid2d" => self.mesh_grid(node, &operands[0], &operands[1]),
            "SumTo" => self.sum_to(node, &operands[0], &result)?,
            _ => return Err(self.no_onnx_form(node, "the exporter does not know this op")),
        }
        Ok(())
    }

    /// The inner points are computed in f64, the ends are joined on as written, and one Cast rounds.
    fn linspace(&mut self, node: &Node, result: &str) -> Result<()> {
        let Some(prepared) = self.facts.prepared(node.id) else {
            return Err(self.no_onnx_form(node, "it lies in a node that is refused"));
        };
        let (Attr::Float(start), Attr::Float(stop)) = (&node.attrs["start"], &node.attrs["stop"])
        else {
            unreachable!("checked attributes")
        };
        let ty = &prepared.outputs[0];
        // ONNX does not say what a Cast gives outside an integer dtype's range.
        let casts_exactly = |end: f64| {
            ty.dtype.is_float()
                || end.abs() < 2f64.powi(53)
                    && ty.dtype.integer_range().contains(&(end.floor() as i128))
        };
        let is_old = self.opset() < FIRST_WITH_RANGE;
        if is_old || ty.len() < 3 || !casts_exactly(*start) || !casts_exactly(*stop) {
            self.limits.check_size(ty)?;
            let evaluated = prepared.evaluate(&[]);
            let mut line = evaluated.map_err(|f| f.at(node, &self.graph.names, Stage::Compile))?;
            if is_old {
                // An initializer may hold integers in any opset, unlike a Constant.
                let stored = self.constant(&format!("{result}_value"), &line[0]);
                self.emit("Identity", &[&stored], result, &[]);
            } else {
                self.emit("Constant", &[], result, &[("value", Attr::Tensor(line.remove(0)))]);
            }
            return Ok(());
        }

        let (gaps, span) = (ty.len() as f64 - 1.0, stop - start);
        let mut number = |name: &str, shape: &[usize], value: f64| {
            self.constant(
                &format!("{result}_{name}"),
                &Tensor::from_fn(DType::F64, shape, |_| value),
            )
        };
        let (first, last) = (number("start", &[1], *start), number("stop", &[1], *stop));
        let (one, limit) = (number("one", &[], 1.0), number("gaps", &[], gaps));
        // As in the op itself, a step that underflows does not flatten the line.
        let underflows = span / gaps == 0.0;
        let scale = number("scale", &[], if underflows { span } else { span / gaps });

        let mut line = self.step(result, "Range", &[&one, &limit, &one], &[]);
        if underflows {
            line = self.step(result, "Div", &[&line, &limit], &[]);
        }
        line = self.step(result, "Mul", &[&line, &scale], &[]);
        line = self.step(result, "Add", &[&first, &line], &[]);
        line = self.step(result, "Concat", &[&first, &line, &last], &[("axis", Attr::Int(0))]);
        if !ty.dtype.is_float() {
            line = self.step(result, "Floor", &[&line], &[]);
        }
        self.emit("Cast", &[&line], result, &[("to", Attr::Int(ty.dtype.onnx_code()))]);
        Ok(())
    }

    fn mesh_grid(&mut self, node: &Node, x: &str, y: &str) {
        let [rows, columns] = [y, x].map(|line| self.step(line, "Shape", &[line], &[]));
        let grid = self.step("grid", "Concat", &[&rows, &columns], &[("axis", Attr::Int(0))]);
        if let Some(xs) = node.output(0) {
            self.emit("Expand", &[x, &grid], &self.name(xs), &[]);
        }
        if let Some(ys) = node.output(1) {
            let column = self.fresh(&format!("{y}_column"));
            self.along("Unsqueeze", y, vec![1], &column);
            self.emit("Expand", &[&column, &grid], &self.name(ys), &[]);
        }
    }

    fn sum_to(&mut self, node: &Node, x: &str, result: &str) -> Result<()> {
        let Attr::Ints(target) = &node.attrs["shape"] else { unreachable!("a checked attribute") };
        let Some(access) = self.facts.access(node.id) else {
            return self.sum_to_from_any_shape(node, x, target, result);
        };
        let Access::Reduce { axes, .. } = access else {
            // To ReduceSum, no axes would mean all of them.
            self.emit("Identity", &[x], result, &[]);
            return Ok(());
        };
        let rank = self.facts.types[node.input(0).expect("a required operand")].rank();
        let leading: Vec<_> = (0..(rank - target.len()) as i64).collect();
        let axes = axes.iter().map(|&axis| axis as i64).collect();
        if leading.is_empty() {
            self.along("ReduceSum", x, axes, result);
        } else {
            let sum = self.fresh(&format!("{result}_sum"));
            self.along("ReduceSum", x, axes, &sum);
            self.along("Squeeze", &sum, leading, result);
        }
        Ok(())
    }

    /// Finds the axes in the graph: those where the operand's shape differs from the target, once
    /// that is padded with an extent which no axis has.
    fn sum_to_from_any_shape(
        &mut self,
        node: &Node,
        x: &str,
        target: &[i64],
        result: &str,
    ) -> Result<()> {
        let has_zero = target.contains(&0);
        let needed = if has_zero { RESHAPE_ALLOWS_ZERO } else { AXES_AS_OPERAND };
        if target.iter().any(|&extent| extent < 0) {
            return Err(self.no_onnx_form(node, "its shape has a negative extent"));
        } else if self.opset() < needed {
            let why =
                format!("only a run can tell its operand's shape, which needs opset {needed}");
            return Err(self.no_onnx_form(node, &why));
        }
        let wanted = self.constant(&format!("{result}_target"), &integers(target));
        let kept = self.constant(&format!("{result}_rank"), &integers(&[target.len() as i64]));
        let flat = self.constant(&format!("{result}_flat"), &integers(&[-1]));

        let shape = self.step(result, "Shape", &[x], &[]);
        let rank = self.step(result, "Shape", &[&shape], &[]);
        let leading = self.step(result, "Sub", &[&rank, &kept], &[]);
        let fill = [("value", Attr::Tensor(integers(&[-1])))];
        let padding = self.step(result, "ConstantOfShape", &[&leading], &fill);
        let padded = self.step(result, "Concat", &[&padding, &wanted], &[("axis", Attr::Int(0))]);
        let difference = self.step(result, "Sub", &[&shape, &padded], &[]);
        let found = self.step(result, "NonZero", &[&difference], &[]);
        let axes = self.step(result, "Reshape", &[&found, &flat], &[]);
        let or_nothing = [("noop_with_empty_axes", Attr::Int(1))];
        let sum = self.step(result, "ReduceSum", &[x, &axes], &or_nothing);
        let allow_zero = has_zero.then_some(("allowzero", Attr::Int(1)));
        self.emit("Reshape", &[&sum, &wanted], result, allow_zero.as_slice());
        Ok(())
    }

    /// Adds a node on the way to `result`, and gives the name of what it makes.
    fn step(&mut self, result: &str, op: &str, inputs: &[&str], attrs: &[(&str, Attr)]) -> String {
        let name = self.fresh(&format!("{result}_{}", op.to_lowercase()));
        self.emit(op, inputs, &name, attrs);
        name
    }

    /// Adds a node that takes `axes`, in the form that the opset wants.
    fn along(&mut self, op: &str, input: &str, axes: Vec<i64>, output: &str) {
        if self.opset() < AXES_AS_OPERAND {
            return self.emit(op, &[input], output, &[("axes", Attr::Ints(axes))]);
        }
        let axes = self.constant(&format!("{output}_axes"), &integers(&axes));
        self.emit(op, &[input, &axes], output, &[]);
    }
}

fn integers(list: &[i64]) -> Tensor {
    Tensor::from_fn(DType::I64, [list.len()], |i| i128::from(list[i]))
}

/// The standard ops that do the work of one of ours, or else the op itself.
pub(crate) fn standard_ops(op: &str) -> Vec<&str> {
    match op {
        "Copy" => vec!["Identity"],
        "Linspace" => vec!["Range", "Mul", "Add", "Concat", "Cast"],
        "MeshGrid2d" => vec!["Shape", "Concat", "Unsqueeze", "Expand"],
        "SumTo" => vec!["ReduceSum", "Squeeze"],
        _ => vec![op],
    }
}
