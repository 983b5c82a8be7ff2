//! A diagnosis as one HTML page, which plots each node's error against its bound. It has no script.

use std::fmt::Write;

use super::{Diagnosis, Verdict};
use crate::report::escaped;

const WIDTH: f64 = 900.0;
const LEFT: f64 = 60.0;
/// The plot spans this many powers of ten on each side of the bound.
const DECADES: i32 = 4;
const DECADE_HEIGHT: f64 = 35.0;
const MARGIN: f64 = 12.0;

const STYLE: &str = ":root { color-scheme: light dark; font: 15px system-ui, sans-serif }
body { max-width: 62em; margin: 2em auto; padding: 0 1em }
svg { width: 100%; font-size: 12px; fill: currentColor }
line { stroke: #8884 } line.bound { stroke: #d33 }
.right { fill: #287dcb } .wrong { fill: #d33 } .unjudged { fill: #888 }
pre { overflow-x: auto } td, th { padding: 0.1em 1em 0.1em 0; text-align: left; overflow-wrap: anywhere }";

pub(crate) fn page(diagnosis: &Diagnosis, title: &str) -> String {
    let title = escaped(title);
    let mut html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" \
         content=\"width=device-width\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n<p>The whole model: {}</p>\n",
        escaped(&diagnosis.whole.words())
    );
    if let Some(doubt) = &diagnosis.doubt {
        _ = writeln!(html, "<p><strong>Not all could be judged:</strong> {}</p>", escaped(doubt));
    }
    for finding in &diagnosis.findings {
        let case = finding.case.as_ref().map(|path| format!("\ncase: {}", path.display()));
        let text = escaped(&format!("{}{}", finding.message, case.unwrap_or_default()));
        _ = writeln!(html, "<h2>{}</h2>\n<pre>{text}</pre>", escaped(&finding.heading()));
    }
    html += "<h2>Each node's error, as a multiple of its bound</h2>\n<p>Nodes are in the model's order, \
        each on the backend's own operands. A fault that shows only while a value is no output is not plotted.</p>\n";
    html += &plot(diagnosis);
    html += "<details><summary>As a table</summary>\n<table>\n<tr><th>node<th>op<th>verdict\n";
    for (name, op, verdict) in &diagnosis.nodes {
        _ = writeln!(
            html,
            "<tr><td>{}<td>{}<td>{}",
            escaped(name),
            escaped(op),
            escaped(&verdict.words())
        );
    }
    html + "</table></details>\n</html>\n"
}

fn plot(Diagnosis { nodes, .. }: &Diagnosis) -> String {
    let most = f64::from(DECADES);
    let y = |decade: f64| MARGIN + (most - decade.clamp(-most, most)) * DECADE_HEIGHT;
    let mut svg = format!(
        "<svg viewBox=\"0 0 {WIDTH} {}\" role=\"img\" aria-label=\"errors by node\">\n",
        y(-most) + MARGIN
    );
    for decade in -DECADES..=DECADES {
        let (class, label) =
            if decade == 0 { ("bound", "bound".into()) } else { ("", format!("1e{decade}")) };
        let y = y(decade.into());
        _ = writeln!(
            svg,
            "<line class=\"{class}\" x1=\"{LEFT}\" x2=\"{WIDTH}\" y1=\"{y}\" y2=\"{y}\"/><text y=\"{}\">{label}</text>",
            y + 4.0
        );
    }
    for (position, (name, op, verdict)) in nodes.iter().enumerate() {
        let (class, radius, excess) = match verdict {
            Verdict::Right(excess) => ("right", 2, *excess),
            Verdict::Wrong(excess, _) => ("wrong", 5, *excess),
            Verdict::Vague(_) | Verdict::Unjudged(_) => ("unjudged", 3, 0.0),
        };
        let x = LEFT + (WIDTH - LEFT - MARGIN) * (position as f64 + 0.5) / nodes.len() as f64;
        let tip = escaped(&format!("{name} ({op}): {}", verdict.words()));
        _ = writeln!(
            svg,
            "<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{:.1}\" r=\"{radius}\"><title>{tip}</title></circle>",
            y(excess.log10())
        );
    }
    svg + "</svg>\n"
}
