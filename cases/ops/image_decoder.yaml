defaults:
  tags: [image-decoder]
  graph: [{op: ImageDecoder, in: [file], out: y}]
cases:
  - name: truncated_file_gives_an_empty_image
    tags: [house-rule, shape-rule]
    doc: The header of a PPM of one pixel, "P6 1 1 255 ", and then one byte of the three.
    inputs: {file: {dtype: u8, data: [80, 54, 32, 49, 32, 49, 32, 50, 53, 53, 32, 7]}}
    expect: {outputs: {y: {dtype: u8, shape: [0, 0, 3], data: []}}}

  - name: lossless_formats
    doc: Two rows of three pixels, as Pillow encodes them. BMP stores its rows padded and bottom first.
    each:
      ppm: {file:
        [80, 54, 10, 51, 32, 50, 10, 50, 53, 53, 10, 255, 0, 0, 0, 200, 0, 0, 0, 255, 10, 20, 30,
        255, 255, 255, 0, 0, 0]}
      bmp: {file:
        [66, 77, 78, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0, 40, 0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 24,
        0, 0, 0, 0, 0, 24, 0, 0, 0, 196, 14, 0, 0, 196, 14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 30, 20,
        10, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 200, 0, 255, 0, 0, 0, 0, 0]}
      png: {file:
        [137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 3, 0, 0, 0, 2, 8, 2,
        0, 0, 0, 18, 22, 241, 77, 0, 0, 0, 28, 73, 68, 65, 84, 120, 156, 99, 248, 207, 192, 192,
        112, 130, 129, 129, 225, 63, 3, 151, 136, 220, 255, 255, 255, 25, 24, 24, 0, 58, 107, 6, 0,
        238, 87, 59, 8, 0, 0, 0, 0, 73, 69, 78, 68, 174, 66, 96, 130]}
      tiff: {file:
        [73, 73, 42, 0, 8, 0, 0, 0, 10, 0, 0, 1, 4, 0, 1, 0, 0, 0, 3, 0, 0, 0, 1, 1, 4, 0, 1, 0, 0,
        0, 2, 0, 0, 0, 2, 1, 3, 0, 3, 0, 0, 0, 134, 0, 0, 0, 3, 1, 3, 0, 1, 0, 0, 0, 1, 0, 0, 0, 6,
        1, 3, 0, 1, 0, 0, 0, 2, 0, 0, 0, 17, 1, 4, 0, 1, 0, 0, 0, 140, 0, 0, 0, 21, 1, 3, 0, 1, 0,
        0, 0, 3, 0, 0, 0, 22, 1, 4, 0, 1, 0, 0, 0, 2, 0, 0, 0, 23, 1, 4, 0, 1, 0, 0, 0, 18, 0, 0, 0,
        28, 1, 3, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 8, 0, 255, 0, 0, 0, 200, 0, 0,
        0, 255, 10, 20, 30, 255, 255, 255, 0, 0, 0]}
      webp: {file:
        [82, 73, 70, 70, 58, 0, 0, 0, 87, 69, 66, 80, 86, 80, 56, 76, 46, 0, 0, 0, 47, 2, 64, 0, 0,
        47, 64, 144, 109, 83, 192, 137, 159, 234, 26, 100, 210, 54, 233, 59, 255, 126, 39, 16, 32,
        24, 241, 127, 105, 254, 3, 50, 215, 109, 169, 5, 2, 1, 50, 68, 148, 1, 17, 253, 143, 13]}
    inputs: {file: {dtype: u8, data: $file}}
    expect:
      outputs: {y: {dtype: u8, data: [[[255, 0, 0], [0, 200, 0], [0, 0, 255]], [[10, 20, 30], [255, 255, 255], [0, 0, 0]]]}}

  - name: pixel_formats
    doc: A PPM of two pixels, and a PGM of two.
    each:
      bgr:         {format: BGR, file: [80, 54, 10, 50, 32, 49, 10, 50, 53, 53, 10, 1, 2, 3, 4, 5, 6], want: [[[3, 2, 1], [6, 5, 4]]]}
      grey:        {format: Grayscale, file: &grey [80, 53, 10, 50, 32, 49, 10, 50, 53, 53, 10, 7, 200], want: [[[7], [200]]]}
      grey_as_rgb: {format: RGB, file: *grey, want: [[[7, 7, 7], [200, 200, 200]]]}
    inputs: {file: {dtype: u8, data: $file}}
    graph: &as_format [{op: ImageDecoder, in: file, out: y, attrs: {pixel_format: $format}}]
    expect: {outputs: {y: {dtype: u8, data: $want}}}

  - name: refused
    each:
      unknown_format: {format: CMYK, shape: [14], why: pixel_format must be}
      matrix:         {format: RGB, shape: [2, 7], why: rank 1}
    # A PPM of one pixel.
    inputs: {file: {dtype: u8, shape: $shape, data: &pixel [80, 54, 10, 49, 32, 49, 10, 50, 53, 53, 10, 7, 8, 9]}}
    graph: *as_format
    control:
      inputs: {file: {dtype: u8, data: *pixel}}
      graph: [{op: ImageDecoder, in: file, out: y, attrs: {pixel_format: RGB}}]
    expect: {error: {stage: compile, contains: $why}}
