//! Says why a plan does not fit.

use crate::error::{Error, ErrorKind, Stage};
use crate::ir::NodeId;
use crate::plan::{Action, DeviceSpec, Kernel, Plan, Role, Step};

/// How many of a full tile's tenants are named.
const NAMED: usize = 4;

/// `None` if every tile has room.
pub(super) fn first_full_tile(plan: &Plan, device: &DeviceSpec) -> Option<usize> {
    plan.tile_bytes.iter().position(|&bytes| bytes > device.tile_memory())
}

/// The first line is all that a case's `error` need give. The `detail` follows it.
pub(super) fn tile_full(tile: usize, needed: usize, device: &DeviceSpec, detail: &str) -> Error {
    let message = format!(
        "tile {tile} is full: it needs {needed} bytes and has {}\n{detail}",
        device.tile_memory()
    );
    Error::new(ErrorKind::TileFull(Stage::Compile), message)
}

/// Names the node at which the tile needs the most, and what lies there then.
pub(super) fn explained(plan: &Plan, tile: usize, device: &DeviceSpec) -> Error {
    let (tenants, needed, mut fullest) = (plan.tenants(), plan.tile_bytes[tile], None);
    let places = |id: usize| {
        plan.buffers[id].pieces_on(tile).map(move |piece| plan.buffers[id].bytes(piece))
    };
    plan.replay_memory(&tenants, &mut |moment| {
        if fullest.is_none()
            && moment.acquired.iter().flat_map(|id| places(id.0)).any(|it| it.end == needed)
        {
            let live = (0..tenants.len()).filter(|&id| moment.live[id]);
            let held = live.map(|id| (places(id).map(|it| it.len()).sum::<usize>(), id));
            fullest = Some((
                moment.step.map(|step| step.node),
                Vec::from_iter(held.filter(|it| it.0 > 0)),
            ));
        }
    });
    let (step, mut held) = fullest.unwrap_or_default();
    held.sort_by_key(|&(bytes, _)| std::cmp::Reverse(bytes));
    let mut lines = vec![format!("it is fullest {}, when it holds:", plan.describe_moment(step))];
    let others = held.split_off(held.len().min(NAMED));
    lines.extend(
        held.iter().map(|&(bytes, id)| {
            format!("  {bytes} bytes of {}", plan.describe_tenant(tenants[id]))
        }),
    );
    if !others.is_empty() {
        lines.push(format!(
            "  {} bytes of {} others",
            others.iter().map(|it| it.0).sum::<usize>(),
            others.len()
        ));
    }
    let kernel = step.flatten().and_then(|node| kernel_of(&plan.steps, node));
    let staged: usize =
        held.iter().filter(|it| tenants[it.1].role == Role::Staging).map(|it| it.0).sum();
    lines.extend(match kernel.filter(|_| device.tiles() > 1) {
        Some(Kernel::Whole) => Some(
            "this node was not split over the tiles, so all its operands and results must fit one"
                .to_owned(),
        ),
        Some(Kernel::Block | Kernel::MatMul) if staged > device.tile_memory() / 2 => {
            Some("this node cannot be cut into blocks that are much smaller".to_owned())
        }
        _ => None,
    });
    tile_full(tile, needed, device, &lines.join("\n"))
}

fn kernel_of(steps: &[Step], node: NodeId) -> Option<&Kernel> {
    steps.iter().find_map(|step| match &step.action {
        Action::Compute { kernel, .. } => (step.node == Some(node)).then_some(kernel),
        action => action.bodies().iter().find_map(|body| kernel_of(body, node)),
    })
}
