# ONNX asks only for a refusal. The wording binds the built-in backends alone.
cases:
  - broadcast: {shapes: [[3], [4]]}
    expect: {error: "np broadcasting failed, frames [3] and [4] are not aligned"}
  - broadcast: {shapes: [[1, 3], [4]]}
    expect: {error: "np broadcasting failed, frames [1, 3] and [4] are not aligned"}
  - broadcast: {shapes: [[4, 3], [4]]}
    expect: {error: "np broadcasting failed, frames [4, 3] and [4] are not aligned"}
  - broadcast: {shapes: [[3], [4]], label: foo}
    expect: {error: "np broadcasting failed on 'foo', frames [3] and [4] are not aligned"}
  - broadcast: {shapes: [[1, 3], [4]], label: foo}
    expect: {error: "np broadcasting failed on 'foo', frames [1, 3] and [4] are not aligned"}
  - broadcast: {shapes: [[4, 3], [4]], label: foo}
    expect: {error: "np broadcasting failed on 'foo', frames [4, 3] and [4] are not aligned"}
  - broadcast: {shapes: [[3], [3, 4]]}
    expect: {error: "np broadcasting failed, frames [3] and [3, 4] are not aligned"}
  - broadcast: {shapes: [[3], [1, 4]]}
    expect: {error: "np broadcasting failed, frames [3] and [1, 4] are not aligned"}
  - broadcast: {shapes: [[3], [4]]}
    expect: {error: "np broadcasting failed, frames [3] and [4] are not aligned"}
  - broadcast: {shapes: [[3], [3, 4]], label: foo}
    expect: {error: "np broadcasting failed on 'foo', frames [3] and [3, 4] are not aligned"}
  - broadcast: {shapes: [[3], [1, 4]], label: foo}
    expect: {error: "np broadcasting failed on 'foo', frames [3] and [1, 4] are not aligned"}
  - broadcast: {shapes: [[3], [4]], label: foo}
    expect: {error: "np broadcasting failed on 'foo', frames [3] and [4] are not aligned"}
  - broadcast: {shapes: [[0], [2]]}
    expect: {error: "np broadcasting failed, frames [0] and [2] are not aligned"}
  - broadcast: {shapes: [[2, 1], [3], [4]]}
    expect: {error: "np broadcasting failed, frames [2, 3] and [4] are not aligned"}
