//! Every execution of a random graph must give the same bits, or meet a fault like the others.

use std::collections::BTreeMap;

use super::{random_case, same_bits};
use crate::error::{ErrorKind, Result, Stage};
use crate::limits::Limits;
use crate::ops::InPlace;
use crate::plan::Placement;
use crate::reference::Interpreter;
use crate::session::{Program, Session};
use crate::tensor::Tensor;

type Outputs = Result<BTreeMap<String, Tensor>>;

/// Both give the same bits, or both meet a fault such as a division by zero.
fn agree(a: &Outputs, b: &Outputs) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => same_bits(a.values(), b.values()),
        (Err(a), Err(b)) => {
            [a, b].iter().all(|error| error.kind() == ErrorKind::Rejected(Stage::Run))
        }
        _ => false,
    }
}

/// Set `TENSORCASE_RANDOM_GRAPHS` to try more.
#[test]
fn no_pass_changes_a_bit_and_the_checker_accepts_every_plan() {
    let graphs =
        std::env::var("TENSORCASE_RANDOM_GRAPHS").map_or(1000, |count| count.parse().unwrap());
    let (mut candidates, mut taken, mut faults) = (0, 0, 0);
    for seed in 0..graphs {
        let (sample, options, _) = random_case(seed);
        let describe = || {
            format!(
                "seed {seed}, {options:?}\n{}",
                sample.graph.body.print(&sample.graph.names, &|_| None)
            )
        };
        let open = |options| {
            Session::open(
                &Program::compile(&sample.graph, options)
                    .unwrap_or_else(|error| panic!("{error}\n{}", describe())),
            )
        };
        let unoptimised = options.unoptimised();
        let plain = open(&unoptimised).run(sample.inputs.clone());
        let mut session = open(&options);
        for _ in 0..2 {
            let optimised = session.run(sample.inputs.clone());
            assert!(agree(&plain, &optimised), "{plain:?}\n{optimised:?}\n{}", describe());
        }
        // The reference sums floats in another order, so only integers must match it exactly.
        if sample.inputs.values().all(|input| !input.dtype().is_float()) {
            let reference =
                Interpreter::new(&sample.graph).unwrap().run(&sample.inputs, &Limits::default());
            assert!(agree(&plain, &reference), "{plain:?}\n{reference:?}\n{}", describe());
        }

        faults += usize::from(plain.is_err());
        for compiled in
            session.segments.loaded.iter().filter_map(|loaded| loaded.segment.compiled())
        {
            let nodes = compiled.plan.graph.all_nodes().into_iter();
            for node in nodes
                .filter(|node| compiled.plan.facts.nodes[node.id].op.in_place != InPlace::Never)
            {
                candidates += 1;
                taken += usize::from(compiled.decisions[node.id].placement != Placement::Own);
            }
        }
    }
    println!(
        "{graphs} graphs, {faults} of which fault; {taken} of {candidates} candidates went in place"
    );
    assert!(
        taken * 2 > candidates && taken < candidates,
        "the graphs no longer exercise inplacing"
    );
}
