//! The samples come from NumPy, by scripts/write_npy_samples.py.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::error::{ErrorKind, Result};
use crate::tensor::DType;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/npy").join(name)
}

fn sample_bytes(name: &str) -> Vec<u8> {
    fs::read(sample(name)).unwrap()
}

fn load(bytes: &[u8], key: Option<&str>, dtype: Option<DType>) -> Result<Tensor> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let source = Source { path: file.path(), key, dtype };
    let tensor = Reader::default().read(source, 1 << 20)?;
    assert_eq!(Reader::default().read_type(source).as_ref(), Ok(tensor.ty()));
    Ok(tensor)
}

/// What most samples hold.
fn counting(dtype: DType) -> Tensor {
    match dtype {
        DType::Bool => Tensor::from_bits(dtype, [2, 3, 4], |i| (i > 0).into()),
        _ if dtype.is_float() => Tensor::from_fn(dtype, [2, 3, 4], |i| i as f64),
        _ => Tensor::from_bits(dtype, [2, 3, 4], |i| i as u64),
    }
}

fn written(tensor: &Tensor) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(tensor, &mut bytes).unwrap();
    bytes
}

fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let dict =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': {shape}}}\n");
    [header::MAGIC, &[1, 0], &(dict.len() as u16).to_le_bytes(), dict.as_bytes(), data].concat()
}

#[track_caller]
fn assert_refused(bytes: &[u8], key: Option<&str>, words: &str) {
    let error = load(bytes, key, None).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn reads_and_writes_the_same_bytes_as_numpy() {
    let names = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64";
    let dtypes = names.split(' ').map(|name| (name, counting(DType::from_name(name).unwrap())));
    let shapes = [
        ("rank_zero", Tensor::new([], &[7f32]).unwrap()),
        ("rank_one", Tensor::new([1], &[7f32]).unwrap()),
        ("no_elements", Tensor::zeros(DType::F32, [2, 0])),
    ];
    for (name, tensor) in dtypes.chain(shapes) {
        let bytes = sample_bytes(&format!("{name}.npy"));
        assert_eq!(written(&tensor), bytes, "{name}");
        assert_eq!(load(&bytes, None, None), Ok(tensor));
    }
}

#[test]
fn storage_changes_nothing() {
    for name in ["big_endian.npy", "fortran_order.npy", "header_v2.npy", "header_v3.npy"] {
        assert_eq!(load(&sample_bytes(name), None, None), Ok(counting(DType::F32)), "{name}");
    }
    for name in ["stored.npz", "deflated.npz"] {
        for (key, dtype) in [("x", DType::F32), ("y", DType::BF16)] {
            assert_eq!(load(&sample_bytes(name), Some(key), Some(dtype)), Ok(counting(dtype)));
        }
    }
    let python_2 = npy("|u1", "False", "(1L, 2L)", &[5, 6]);
    assert_eq!(load(&python_2, None, None), Tensor::new([1, 2], &[5u8, 6]));
}

#[test]
fn fortran_order_spans_blocks() {
    let data: Vec<u8> = (0..300 * 70u32).flat_map(u32::to_be_bytes).collect();
    let want = Tensor::from_bits(DType::U32, [300, 70], |i| (i / 70 + i % 70 * 300) as u64);
    assert_eq!(load(&npy(">u4", "True", "(300, 70)", &data), None, None), Ok(want));
}

#[test]
fn bf16_is_read_only_on_request() {
    let want = counting(DType::BF16);
    for bytes in [sample_bytes("bfloat16.npy"), sample_bytes("bfloat16_as_u2.npy"), written(&want)]
    {
        assert_eq!(load(&bytes, None, Some(DType::BF16)), Ok(want.clone()));
    }
    assert_refused(&written(&want), None, "bf16");
    let half = load(&sample_bytes("float16.npy"), None, Some(DType::BF16));
    assert_eq!(half, Ok(counting(DType::F16)));
}

#[test]
fn mistakes_name_their_cause() {
    let plain = |descr, shape: &str, data: &[u8]| npy(descr, "False", shape, data);
    for (bytes, words) in [
        (Vec::new(), "empty"),
        (b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "Git LFS"),
        (b"\x80\x04N.".to_vec(), "pickle"),
        (b"1, 2, 3\n".to_vec(), "not an .npy"),
        (b"\x93NUMPY\x04\0".to_vec(), "version"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff{}".to_vec(), "limit"),
        (sample_bytes("pickled.npy"), "pickled"),
        (sample_bytes("complex.npy"), "'<c8'"),
        (sample_bytes("structured.npy"), "structured"),
        (sample_bytes("stored.npz"), "needs a key"),
        (sample_bytes("int8.npy").repeat(2), "152 trailing bytes"),
        (plain("|b1", "(1,)", &[2]), "0 or 1"),
        (plain("<f1", "(1,)", &[0]), "a dtype such as f8e4m3fn"),
        (plain("|V99999999999", "()", &[]), "not supported"),
        (plain("<f4", "(-1,)", &[]), "negative"),
        (plain("<f4", "(1000000000000,)", &[]), "truncated"),
        (plain("<f4", "(4294967296, 4294967296)", &[]), "limit"),
        (plain("<f4", "(0, 4294967296, 4294967296)", &[]), "limit"),
        (plain("<f4", "(0x100000000, 0x100000000)", &[]), "decimal"),
        (plain("<f4", &"(".repeat(40), &[]), "nested"),
        (plain("|u1", &format!("({})", "1,".repeat(65)), &[0]), "rank"),
    ] {
        assert_refused(&bytes, None, words);
    }
    assert_refused(&sample_bytes("stored.npz"), Some("z"), "no key 'z'; the keys are 'x', 'y'");
    assert_refused(&sample_bytes("int8.npy"), Some("x"), "no keys");
}

#[test]
fn every_truncation_is_named() {
    for (name, key) in [("header_v2.npy", None), ("deflated.npz", Some("x"))] {
        let bytes = sample_bytes(name);
        (2..bytes.len()).for_each(|length| assert_refused(&bytes[..length], key, "truncated"));
    }
}

#[test]
fn a_damaged_archive_never_gives_other_values() {
    for name in ["stored.npz", "deflated.npz"] {
        let bytes = sample_bytes(name);
        for i in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[i] ^= 2;
            if let Ok(tensor) = load(&damaged, Some("x"), None) {
                assert_eq!(tensor, counting(DType::F32), "{name}, byte {i}");
            }
        }
    }
}

#[test]
fn the_callers_limit_caps_the_decompressed_size() {
    let source = Source { path: &sample("deflated.npz"), key: Some("x"), dtype: None };
    assert_eq!(Reader::default().read(source, 96), Ok(counting(DType::F32)));
    assert_eq!(Reader::default().read(source, 95).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn only_a_regular_file_is_opened() {
    let cause = |path: &Path| {
        Reader::default().read_type(Source { path, key: None, dtype: None }).unwrap_err()
    };
    assert!(cause(&sample("")).to_string().contains("directory"));
    assert!(cause(&sample("absent.npy")).to_string().contains("absent.npy: the file does not"));
    if cfg!(unix) {
        let directory = tempfile::tempdir().unwrap();
        let fifo = directory.path().join("x.npy");
        assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        assert!(cause(&fifo).to_string().contains("FIFO"));
    }
}

#[test]
fn one_reader_tells_apart_more_archives_than_it_keeps_open() {
    let (directory, reader) = (tempfile::tempdir().unwrap(), Reader::default());
    let path = |number: u8| directory.path().join(format!("{number}.npz"));
    let tensor = |number: u8| Tensor::new([1], &[number]).unwrap();
    for number in 0..40 {
        fs::write(path(number), archive_with(&path(number), "x", &tensor(number)).unwrap())
            .unwrap();
    }
    for number in (0..40).chain((0..40).rev()) {
        let source = Source { path: &path(number), key: Some("x"), dtype: None };
        assert_eq!(reader.read(source, 1), Ok(tensor(number)));
    }
}
