//! Writes graphs as ordinary cases, in a file that did not exist.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::yaml_text::{Writer, entry, is_word, list, scalar, section};
use crate::backend::Streams;
use crate::error::{Error, Result};
use crate::ir::{DEFAULT_OPSET, Dim, Graph, InputType, Names, edit};
use crate::tensor::npy;
use crate::text;

/// The longest stem of a file's name.
const MOST_STEM: usize = 80;

/// Names the file after the words of `title`. A file there that says the same is used again.
pub(crate) fn write_file(
    directory: &Path,
    title: &str,
    names: &Names,
    cases: impl Fn(&mut Writer) -> Vec<String>,
) -> Result<PathBuf> {
    let title = title.to_ascii_lowercase();
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    name.truncate(MOST_STEM);
    let attempt = |stem: &str| -> io::Result<_> {
        let (path, data) = (directory.join(format!("{stem}.yaml")), directory.join(stem));
        let mut writer = Writer { names, directory: stem, files: Vec::new() };
        let text = format!("{}\n", section("cases", &cases(&mut writer)).concat());
        if writer.files.is_empty()
            && path.is_file()
            && fs::read(&path).is_ok_and(|it| it == text.as_bytes())
        {
            return Ok(Some(path));
        } else if path.symlink_metadata().is_ok() || data.symlink_metadata().is_ok() {
            return Ok(None);
        }
        fs::create_dir_all(if writer.files.is_empty() { directory } else { &data })?;
        for (position, tensor) in writer.files.iter().enumerate() {
            let mut file = BufWriter::new(File::create_new(data.join(format!("{position}.npy")))?);
            npy::write(tensor, &mut file)?;
            file.flush()?;
        }
        File::create_new(&path)?.write_all(text.as_bytes())?;
        Ok(Some(path))
    };
    let mut stems =
        (1..).map(|copy| if copy == 1 { name.clone() } else { format!("{name}_{copy}") });
    let written = stems.find_map(|stem| attempt(&stem).transpose()).expect("an endless list");
    written.map_err(|error| {
        Error::invalid(format!("cannot write a case in {}: {error}", directory.display()))
    })
}

/// One item of `cases`. `keys` follow its name, and `expect` are the lines of its `expect`.
pub(crate) fn case_text(
    writer: &mut Writer,
    name: &str,
    keys: &[String],
    graph: &Graph,
    inputs: &Streams,
    expect: &[String],
) -> String {
    let mut keys = [keys, opsets(graph).as_slice()].concat();
    let mut run = writer.tensors("inputs", &edit::leaves(graph, inputs)[..graph.body.params.len()]);
    let has_symbols = graph.input_types.iter().any(|ty| ty.fixed().is_none());
    keys.extend(if has_symbols { declared_inputs(graph) } else { std::mem::take(&mut run) });
    keys.extend(writer.block(&graph.body));
    keys.push(format!("outputs: {}", writer.values(&graph.body.outputs)));
    run.extend(section("expect", expect));
    let item = format!("- {}", text::indented(&run.join("\n")).trim_start());
    keys.extend(if has_symbols { section("runs", &[item]) } else { run });
    format!("- name: {}\n{}", scalar(name), text::indented(&keys.join("\n")))
}

fn declared_inputs(graph: &Graph) -> Vec<String> {
    let declared = |(position, (name, ty)): (usize, (&str, &InputType))| {
        let extent = |(axis, dim): (usize, &Dim)| match dim {
            Dim::Fixed(extent) => extent.to_string(),
            Dim::Symbol(name) if is_word(name) => scalar(name),
            // A model's names need not be ones that a case may have.
            Dim::Symbol(_) => format!("input{position}_axis{axis}"),
        };
        if ty.dtype.is_container() {
            return entry(name, &format!("{{dtype: {}}}", ty.dtype));
        }
        let shape = list(ty.dims.iter().flatten().enumerate().map(extent));
        entry(name, &format!("{{dtype: {}, shape: {shape}}}", ty.dtype))
    };
    section("inputs", &graph.inputs().enumerate().map(declared).collect::<Vec<_>>())
}

/// The versions that the nodes use, which an inlined function's may have changed.
fn opsets(graph: &Graph) -> Option<String> {
    let nodes = graph.body.all_nodes();
    let domain = |op: &str| op.rsplit_once('.').map_or("", |(domain, _)| domain).to_owned();
    let used: std::collections::BTreeMap<_, _> =
        nodes.iter().map(|node| (domain(&node.op), node.opset)).collect();
    match (used.len(), used.get("")) {
        (0, _) | (1, Some(&DEFAULT_OPSET)) => None,
        (1, Some(version)) => Some(format!("opset: {version}")),
        _ => {
            let entries = used.iter().map(|(domain, version)| entry(domain, &version.to_string()));
            Some(format!("opset: {{{}}}", entries.collect::<Vec<_>>().join(", ")))
        }
    }
}
