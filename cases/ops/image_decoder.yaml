defaults:
  tags: [image-decoder, house-rule]
  graph: [{op: ImageDecoder, in: [file], out: y}]
cases:
  - name: truncated_file_gives_an_empty_image
    doc: The header of a PPM of one pixel, "P6 1 1 255 ", and then one byte of the three.
    inputs: {file: {dtype: u8, data: [80, 54, 32, 49, 32, 49, 32, 50, 53, 53, 32, 7]}}
    expect: {outputs: {y: {dtype: u8, shape: [0, 0, 3], data: []}}}
