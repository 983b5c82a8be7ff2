cases:
  - name: large_negative
    doc: Acosh is undefined below 1, even where x + sqrt(x * x - 1) cancels and changes its sign.
    tags: [elementary]
    matrix: {t: [f16, f32, f64]}
    inputs:
      x: {dtype: $t, data: [-65504, -60000, -40000, -20000, -2]}
    graph:
      - {op: Acosh, in: x, out: y}
    expect:
      outputs:
        y: {dtype: $t, shape: [5], fill: .nan}
