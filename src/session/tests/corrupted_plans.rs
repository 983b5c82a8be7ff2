//! A corrupted plan must be rejected by the checker, or else still give the right result.

use super::{layered_case, random_case, same_bits};
use crate::checker::check;
use crate::compile::{self, CompileOptions, Compiled, Unit};
use crate::device::Device;

use crate::ir::{GraphBuilder, NodeId, NodeSpec, Table};
use crate::limits::Limits;
use crate::ops::Access;
use crate::ops::TripPath;
use crate::panic::catch_panic;
use crate::plan::{Action, Decision, DeviceSpec, Placement, Plan, Step, View};
use crate::session::Program;
use crate::tensor::{DType, Rng, Tensor};

/// `None` if the plan offers nothing to corrupt in this way.
type Corruption = fn(&Compiled, &CompileOptions, &mut Rng) -> Option<Plan>;

fn rejects_or_is_harmless(corrupt: Corruption) {
    let (mut rejected, mut shown_wrong, limits) = (0, 0, Limits::default());
    for seed in 0..400 {
        let (sample, options, mut rng) =
            if seed < 300 { random_case(seed) } else { layered_case(seed) };
        let program = Program::compile(&sample.graph, &options).unwrap();
        let Some(compiled) = program.0.only_segment.as_ref().and_then(|segment| segment.compiled())
        else {
            continue;
        };
        let inputs = sample.graph.bind_inputs(&sample.inputs).unwrap();
        let run_twice = |plan: &Plan| {
            let mut device = Device::open(plan, &limits).ok()?;
            device.run(plan, &inputs, TripPath::default(), &limits, None).ok()?;
            Some(device.run(plan, &inputs, TripPath::default(), &limits, None).ok()?.outputs)
        };
        let Some(right) = run_twice(&compiled.plan) else { continue };
        for _ in 0..3 {
            let Some(plan) = corrupt(compiled, &options, &mut rng) else { continue };
            // A kernel may panic on operands that do not suit each other.
            let outputs = || catch_panic(|| Ok(run_twice(&plan))).ok().flatten();
            let unharmed = || outputs().is_some_and(|outputs| same_bits(&outputs, &right));
            if check(&plan, &options.limits).is_ok() {
                assert!(unharmed(), "seed {seed}: the checker accepted a plan that goes wrong");
            } else if has_no_loop(&plan.steps) {
                rejected += 1;
                shown_wrong += usize::from(!unharmed());
            }
        }
    }
    assert!(rejected >= 20, "only {rejected} plans were rejected");
    assert!(
        shown_wrong >= 10,
        "the device gave the right result for all but {shown_wrong} bad plans"
    );
}

/// A loop with a corrupted trip count might never end.
fn has_no_loop(steps: &[Step]) -> bool {
    steps.iter().all(|step| {
        !matches!(step.action, Action::Loop { .. })
            && step.action.bodies().iter().all(|body| has_no_loop(body))
    })
}

/// The top-level steps or, often, those of a subgraph.
fn some_steps<'a>(steps: &'a mut Vec<Step>, rng: &mut Rng) -> &'a mut Vec<Step> {
    let holders: Vec<_> =
        (0..steps.len()).filter(|&at| !steps[at].action.bodies().is_empty()).collect();
    if holders.is_empty() || rng.one_in(2) {
        return steps;
    }
    let bodies = steps[*rng.pick(&holders)].action.bodies_mut();
    some_steps(&mut bodies[rng.below(bodies.len())], rng)
}

fn some_view<'a>(plan: &'a mut Plan, rng: &mut Rng) -> Option<&'a mut View> {
    let mut views = Vec::new();
    for step in some_steps(&mut plan.steps, rng) {
        match &mut step.action {
            Action::Load { to: view, .. } | Action::Store { from: view, .. } => views.push(view),
            Action::Exchange(transfers)
            | Action::Yield { results: transfers, .. }
            | Action::Enter { carried: transfers, .. } => {
                views.extend(
                    transfers
                        .iter_mut()
                        .flat_map(|transfer| [&mut transfer.from, &mut transfer.to]),
                );
            }
            Action::Lookup { table, indices, to } => views.extend([table, indices, to]),
            Action::Compute { tasks, .. } => {
                views.extend(
                    tasks.iter_mut().flat_map(|task| {
                        task.operands.iter_mut().chain(&mut task.results).flatten()
                    }),
                );
            }
            _ => {}
        }
    }
    (!views.is_empty()).then(|| views.swap_remove(rng.below(views.len())))
}

#[test]
fn a_shifted_offset() {
    rejects_or_is_harmless(|compiled, _, rng| {
        let mut plan = compiled.plan.clone();
        let layout = &mut some_view(&mut plan, rng)?.layout;
        layout.offset = layout.offset.checked_add_signed(*rng.pick(&[-1, 1, 2]))?;
        Some(plan)
    });
}

#[test]
fn swapped_strides() {
    rejects_or_is_harmless(|compiled, _, rng| {
        let mut plan = compiled.plan.clone();
        some_view(&mut plan, rng)?.layout.strides.reverse();
        Some(plan)
    });
}

#[test]
fn a_view_that_is_one_short() {
    rejects_or_is_harmless(|compiled, _, rng| {
        let mut plan = compiled.plan.clone();
        let shape = &mut some_view(&mut plan, rng)?.layout.shape;
        let axis = rng.below(shape.len().max(1));
        *shape.get_mut(axis).filter(|extent| **extent > 1)? -= 1;
        Some(plan)
    });
}

#[test]
fn two_swapped_steps() {
    rejects_or_is_harmless(|compiled, _, rng| {
        let mut plan = compiled.plan.clone();
        let steps = some_steps(&mut plan.steps, rng);
        let second = rng.below(steps.len());
        steps.swap(second.checked_sub(1)?, second);
        Some(plan)
    });
}

#[test]
fn a_missing_step() {
    rejects_or_is_harmless(|compiled, _, rng| {
        let mut plan = compiled.plan.clone();
        let steps = some_steps(&mut plan.steps, rng);
        let at = rng.below(steps.len());
        steps[at].idle = true;
        Some(plan)
    });
}

#[test]
fn a_reused_live_buffer() {
    rejects_or_is_harmless(|compiled, _, rng| {
        let mut plan = compiled.plan.clone();
        let (victim, squatter) = (rng.pick(&plan.buffers).clone(), rng.below(plan.buffers.len()));
        for piece in &mut plan.buffers[squatter].pieces {
            let taken = victim.pieces.iter().find(|taken| taken.tile == piece.tile);
            piece.address = taken.map_or(piece.address, |taken| taken.address);
        }
        Some(plan)
    });
}

#[test]
fn a_forced_variant() {
    rejects_or_is_harmless(|compiled, options, rng| {
        let Plan { graph, facts, .. } = &compiled.plan;
        let mut refused = Vec::new();
        for node in graph
            .all_nodes()
            .into_iter()
            .filter(|node| facts.access(node.id) == Some(&Access::Elementwise))
        {
            let fits = |&slot: &usize| {
                facts.types[node.inputs[slot].unwrap()] == facts.types[node.output(0).unwrap()]
            };
            let own = compiled.decisions[node.id].placement == Placement::Own;
            refused.extend(
                (0..node.inputs.len()).filter(fits).filter(|_| own).map(|slot| (node.id, slot)),
            );
        }
        let &(node, slot) = (!refused.is_empty()).then(|| rng.pick(&refused))?;
        let mut decisions = compiled.decisions.clone();
        decisions.get_mut(node)?.placement = Placement::Over(slot);
        replanned(compiled, &decisions, options)
    });
}

/// The device reads a large input from the host's copy, which must not save a plan that writes over it.
#[test]
fn writing_over_an_input_that_is_still_to_be_read_gives_wrong_values() {
    let mut builder = GraphBuilder::new();
    builder.input("x", DType::I32, [64, 64]).unwrap();
    builder.node(NodeSpec::new("Transpose", &["x"], &["t"])).unwrap();
    builder.node(NodeSpec::new("Add", &["x", "t"], &["y"])).unwrap();
    let options = CompileOptions::default().device(DeviceSpec::new(1, 1 << 20).unwrap());
    let program = Program::compile(&builder.finish(&["y"]).unwrap(), &options).unwrap();
    let compiled = program.0.only_segment.as_ref().unwrap().compiled().unwrap();

    let mut decisions = compiled.decisions.clone();
    decisions.get_mut(compiled.plan.graph.nodes[1].id).unwrap().placement = Placement::Over(0);
    let forced = replanned(compiled, &decisions, &options).unwrap();

    let (x, limits) = (Tensor::from_bits(DType::I32, [64, 64], |i| i as u64), Limits::default());
    let run = |plan: &Plan| {
        let mut device = Device::open(plan, &limits).unwrap();
        device
            .run(plan, std::slice::from_ref(&x), TripPath::default(), &limits, None)
            .unwrap()
            .outputs
            .remove(0)
    };
    let sum = Tensor::from_bits(DType::I32, [64, 64], |i| (i + i % 64 * 64 + i / 64) as u64);
    assert_eq!(run(&compiled.plan), sum);
    assert_ne!(run(&forced), sum);
}

fn replanned(
    compiled: &Compiled,
    decisions: &Table<NodeId, Decision>,
    options: &CompileOptions,
) -> Option<Plan> {
    let Plan { names, graph, facts, .. } = compiled.plan.clone();
    let unit =
        Unit { names, block: graph, given: Vec::new(), facts, protected: Default::default() };
    Some(compile::plan(unit, decisions, options).ok()?.0)
}
