//! What takes a program's memory, and when.

use super::Explanation;
use crate::compile::Compiled;
use crate::ir::NodeId;
use crate::plan::{Plan, Role, Tenant};
use crate::session::segments::Usage;
use crate::text::one_line;

/// How many buffers are named at the peak.
const NAMED: usize = 5;
/// The size of the chart.
const ROWS: usize = 40;
const COLUMNS: usize = 48;

/// The bytes of each role at each step.
struct Timeline {
    tenants: Vec<Tenant>,
    /// The first is for the constants alone.
    moments: Vec<(Option<Option<NodeId>>, [usize; 3])>,
}

impl Timeline {
    fn of(plan: &Plan) -> Self {
        let (tenants, mut moments) = (plan.tenants(), Vec::new());
        plan.replay_memory(&tenants, &mut |it| {
            moments.push((it.step.map(|step| step.node), it.bytes))
        });
        Self { tenants, moments }
    }

    /// The first of these moments at which the most bytes are live.
    fn peak(&self, moments: std::ops::Range<usize>) -> usize {
        moments.rev().max_by_key(|&at| self.moments[at].1.iter().sum::<usize>()).expect("a moment")
    }

    fn most(&self, role: Role) -> usize {
        self.moments.iter().map(|it| it.1[role as usize]).max().unwrap_or(0)
    }
}

impl Explanation {
    fn compiled(&self) -> impl Iterator<Item = &Compiled> {
        self.segments.iter().filter_map(|segment| segment.compiled())
    }

    /// That of the segment with the highest peak.
    fn fullest(&self) -> Option<(&Plan, Timeline)> {
        self.compiled().max_by_key(|it| it.peak_bytes).map(|it| (&it.plan, Timeline::of(&it.plan)))
    }

    pub(super) fn node_count(&self) -> usize {
        self.compiled().map(|it| it.plan.graph.node_count()).sum()
    }

    /// The most bytes of inputs and results that are live at once.
    pub(super) fn peak_activations(&self) -> usize {
        self.compiled().map(|it| Timeline::of(&it.plan).most(Role::Activations)).max().unwrap_or(0)
    }

    pub(super) fn summary(&self) -> Vec<String> {
        let Some((plan, timeline)) = self.fullest() else {
            return vec!["nothing runs on the device".to_owned()];
        };
        let (peak, capacity) =
            (timeline.peak(0..timeline.moments.len()), self.device.tile_memory());
        let (step, bytes) = timeline.moments[peak];
        let exchanged: usize = self.compiled().map(|it| Usage::planned(it).exchanged_bytes).sum();
        let fullest =
            self.compiled().flat_map(|it| &it.plan.tile_bytes).max().copied().unwrap_or(0);
        let mut lines = vec![
            format!("nodes: {}", self.node_count()),
            format!("exchanged between tiles: {exchanged} bytes"),
            format!(
                "the fullest tile: {fullest} of {capacity} bytes{}",
                if fullest > capacity { ", so it is full" } else { "" }
            ),
            format!(
                "the peak: {} bytes, at step {peak} of {}, {}",
                bytes.iter().sum::<usize>(),
                timeline.moments.len() - 1,
                plan.describe_moment(step)
            ),
        ];
        lines.extend(
            Role::ALL.map(|role| format!("  {}: {} bytes", role.name(), bytes[role as usize])),
        );
        let (mut at, mut largest) = (0, Vec::new());
        plan.replay_memory(&timeline.tenants, &mut |moment| {
            let live = (0..plan.buffers.len()).filter(|&id| moment.live[id]);
            largest.extend((at == peak).then_some(live).into_iter().flatten());
            at += 1;
        });
        largest.sort_by_key(|&id| std::cmp::Reverse(plan.buffers[id].total_bytes()));
        lines.push("the largest at the peak:".to_owned());
        let named = |&id: &usize| {
            format!(
                "  {}: {} bytes",
                plan.describe_tenant(timeline.tenants[id]),
                plan.buffers[id].total_bytes()
            )
        };
        lines.extend(largest.iter().take(NAMED).map(named));
        let activations = self.peak_activations();
        lines.push(format!("activations at their own peak: {activations} bytes"));
        lines.extend(self.activations_without_inplacing.map(|without| {
            match without.checked_sub(activations) {
                Some(saved) => format!("  without inplacing: {without} bytes, so it saved {saved}"),
                None => format!(
                    "  without inplacing: {without} bytes, so it cost {}",
                    activations - without
                ),
            }
        }));
        lines
    }

    /// Memory over time. Each row shows the peak of some steps.
    pub(crate) fn chart(&self) -> String {
        let Some((plan, timeline)) = self.fullest() else {
            return "nothing runs on the device\n".to_owned();
        };
        let (count, nodes) = (timeline.moments.len(), plan.nodes());
        let changing =
            |bytes: [usize; 3]| bytes[Role::Activations as usize] + bytes[Role::Staging as usize];
        let most = timeline.moments.iter().map(|it| changing(it.1)).max().unwrap_or(0).max(1);
        let mut lines = vec![
            format!(
                "# activations and + staging, beside {} bytes of weights\n",
                timeline.most(Role::Weights)
            ),
            format!("{:>7} {:>12}", "step", "bytes"),
        ];
        let per_row = count.div_ceil(ROWS);
        for first in (1..count).step_by(per_row) {
            let at = timeline.peak(first..count.min(first + per_row));
            let (step, bytes) = timeline.moments[at];
            let width = |bytes: usize| (bytes * COLUMNS).div_ceil(most);
            let bar = format!(
                "{:+<1$}",
                "#".repeat(width(bytes[Role::Activations as usize])),
                width(changing(bytes))
            );
            let node = step
                .flatten()
                .map_or("a stream".to_owned(), |node| one_line(&nodes[node].label(&plan.names)));
            lines.push(format!("{at:>7} {:>12}  {bar:COLUMNS$}  {node}", changing(bytes)));
        }
        lines.join("\n") + "\n"
    }
}
