defaults:
  tags: [house-rule]
  tolerance: exact
cases:
  - name: meshgrid
    tags: [program-rule]
    graph:
      - {op: Linspace, out: x, attrs: {start: -1, stop: 1, count: 3}}
      - {op: Linspace, out: y, attrs: {start: -2, stop: 2, count: 2}}
      - {op: MeshGrid2d, in: [x, y], out: [grid_x, grid_y]}
      - {op: Copy, in: grid_x, out: xs}
      - {op: Copy, in: grid_y, out: ys}
    mapping: {xs: {tile: 0}, ys: {tile: 0}}
    expect:
      outputs:
        xs: {dtype: f32, shape: [2, 3], data: [-1, 0, 1, -1, 0, 1]}
        ys: {dtype: f32, shape: [2, 3], data: [-2, -2, -2, 2, 2, 2]}
      tiles: {xs: [0], ys: [0]}

  - name: every_dtype
    tags: [program-rule]
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [1, 2]}, y: {dtype: $t, data: [3, 4, 5]}}
    graph: [{op: MeshGrid2d, in: [x, y], out: [xs, ys]}]
    expect:
      outputs:
        xs: {dtype: $t, data: [[1, 2], [1, 2], [1, 2]]}
        ys: {dtype: $t, data: [[3, 3], [4, 4], [5, 5]]}

  - name: one_operand_twice
    tags: [program-rule]
    inputs: {x: {dtype: bool, data: [true, false]}}
    graph: [{op: MeshGrid2d, in: [x, x], out: [xs, ys]}]
    expect:
      outputs:
        xs: {dtype: bool, data: [[true, false], [true, false]]}
        ys: {dtype: bool, data: [[true, true], [false, false]]}

  - name: matrix_is_refused
    inputs: {x: {dtype: f32, shape: [2, 2]}, y: {dtype: f32, shape: [2]}}
    graph: [{op: MeshGrid2d, in: [x, y], out: [xs, ys]}]
    control: {inputs: {x: {dtype: f32, shape: [2]}}}
    expect: {error: {stage: compile, contains: rank 1}}
