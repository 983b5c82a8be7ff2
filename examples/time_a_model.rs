//! Times an ONNX model on the simulated device, for `scripts/benchmark.sh`.
//!
//! usage: time_a_model MODEL DIRECTORY
//!
//! Each `NAME.npy` in the directory feeds the input of that name. For each line on standard input,
//! the model is run once and the seconds are printed. The first output of the last run is then
//! written to `output.raw` in the directory.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;
use std::time::Instant;

use tensorcase::{CompileOptions, Graph, Program, Session, Tensor};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [model, directory] = &arguments[..] else {
        return Err("usage: time_a_model MODEL DIRECTORY".into());
    };
    let mut inputs = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".npy")) {
            inputs.push((name.to_owned(), read(&path)?));
        }
    }
    let program = Program::compile(&Graph::read_onnx(model)?, &CompileOptions::default())?;
    let (mut session, mut last) = (Session::open(&program), None);
    for _ in io::stdin().lines() {
        let start = Instant::now();
        drop(last);
        last = session.run(inputs.clone())?.into_values().next();
        println!("{}", start.elapsed().as_secs_f64());
    }
    let last = last.ok_or("nothing was run")?;
    Ok(fs::write(Path::new(directory).join("output.raw"), last.as_bytes())?)
}

/// The benchmark's inputs are `i64` or `f32`.
fn read(path: &Path) -> Result<Tensor, Box<dyn Error>> {
    let file = npyz::NpyFile::new(BufReader::new(File::open(path)?))?;
    let shape: Vec<_> = file.shape().iter().map(|&extent| extent as usize).collect();
    Ok(match file.try_data::<i64>() {
        Ok(integers) => Tensor::new(shape, &integers.collect::<io::Result<Vec<_>>>()?)?,
        Err(file) => Tensor::new(shape, &file.into_vec::<f32>()?)?,
    })
}
