# Nearest Resize by `sizes`, at ratios that no float holds. ONNX's scale is the ratio of two whole
# numbers, so some coordinates are exactly whole or exactly a half, and one roundoff there picks the
# neighbour. Comments name the first such results. For each rule, up and down, the rows include a
# ratio that goes wrong in f32 and in f64, by dividing by the scale and by multiplying by its
# inverse, wherever extents up to 40 have one. The three rarer modes try only f32's division.
x-whole: &whole [floor, ceil]
x-half: &half [round_prefer_floor, round_prefer_ceil]
x-rules: &rules [round_prefer_floor, round_prefer_ceil, floor, ceil]
defaults:
  opset: 17
  tolerance: exact
  inputs: {x: {dtype: f32, shape: [1, 1, 1, $from], random: {seed: 1}}}
  constants: {sizes: {dtype: i64, data: [1, 1, 1, $to]}}
  graph: [{op: Resize, in: [x, "", "", sizes], out: y, attrs: {coordinate_transformation_mode: $how, nearest_mode: $rule}}]
  expect: {outputs: {y: {npz: ops/resize_nearest.npz, key: $case}}}
cases:
  - name: whole
    matrix: {how: [asymmetric], rule: *whole}
    each:
      8_to_28:  {from: 8, to: 28}    # 7 is at 2, 14 is at 4, 21 is at 6
      14_to_2:  {from: 14, to: 2}    # 1 is at 7
      14_to_16: {from: 14, to: 16}   # 8 is at 7
      14_to_18: {from: 14, to: 18}   # 9 is at 7
      14_to_34: {from: 14, to: 34}   # 17 is at 7
      22_to_26: {from: 22, to: 26}   # 13 is at 11
      26_to_22: {from: 26, to: 22}   # 11 is at 13
      28_to_18: {from: 28, to: 18}   # 9 is at 14
      28_to_26: {from: 28, to: 26}   # 13 is at 14
      30_to_22: {from: 30, to: 22}   # 11 is at 15
      36_to_28: {from: 36, to: 28}   # 7 is at 9, 14 is at 18, 21 is at 27

  - name: half
    matrix: {how: [asymmetric], rule: *half}
    each:
      7_to_2:   {from: 7, to: 2}     # 1 is at 3.5
      7_to_26:  {from: 7, to: 26}    # 13 is at 3.5
      13_to_22: {from: 13, to: 22}   # 11 is at 6.5
      14_to_16: {from: 14, to: 16}   # 4 is at 3.5, 12 is at 10.5
      15_to_22: {from: 15, to: 22}   # 11 is at 7.5
      18_to_28: {from: 18, to: 28}   # 7 is at 4.5, 21 is at 13.5
      23_to_14: {from: 23, to: 14}   # 7 is at 11.5
      25_to_14: {from: 25, to: 14}   # 7 is at 12.5
      29_to_22: {from: 29, to: 22}   # 11 is at 14.5
      29_to_30: {from: 29, to: 30}   # 15 is at 14.5
      33_to_18: {from: 33, to: 18}   # 3 is at 5.5, 9 is at 16.5, 15 is at 27.5
      34_to_28: {from: 34, to: 28}   # 7 is at 8.5, 21 is at 25.5
      35_to_30: {from: 35, to: 30}   # 3 is at 3.5, 9 is at 10.5, 15 is at 17.5, 21 is at 24.5

  - name: whole
    matrix: {how: [half_pixel], rule: *whole}
    each:
      7_to_13:  {from: 7, to: 13}    # 6 is at 3
      9_to_21:  {from: 9, to: 21}    # 3 is at 1, 10 is at 4, 17 is at 7
      9_to_39:  {from: 9, to: 39}    # 6 is at 1, 19 is at 4, 32 is at 7
      10_to_6:  {from: 10, to: 6}    # 1 is at 2, 4 is at 7
      13_to_23: {from: 13, to: 23}   # 11 is at 6
      15_to_29: {from: 15, to: 29}   # 14 is at 7
      29_to_15: {from: 29, to: 15}   # 7 is at 14
      31_to_29: {from: 31, to: 29}   # 14 is at 15
      35_to_15: {from: 35, to: 15}   # 1 is at 3, 4 is at 10, 7 is at 17, 10 is at 24

  - name: half
    matrix: {how: [half_pixel], rule: *half}
    each:
      4_to_14:  {from: 4, to: 14}    # 3 is at 0.5, 10 is at 2.5
      14_to_23: {from: 14, to: 23}   # 11 is at 6.5
      14_to_25: {from: 14, to: 25}   # 12 is at 6.5
      18_to_21: {from: 18, to: 21}   # 3 is at 2.5, 10 is at 8.5, 17 is at 14.5
      18_to_33: {from: 18, to: 33}   # 5 is at 2.5, 16 is at 8.5, 27 is at 14.5
      18_to_39: {from: 18, to: 39}   # 6 is at 2.5, 19 is at 8.5, 32 is at 14.5
      20_to_6:  {from: 20, to: 6}    # 1 is at 4.5, 4 is at 14.5
      22_to_13: {from: 22, to: 13}   # 6 is at 10.5
      30_to_11: {from: 30, to: 11}   # 5 is at 14.5
      30_to_23: {from: 30, to: 23}   # 11 is at 14.5
      30_to_29: {from: 30, to: 29}   # 14 is at 14.5

  - name: whole
    matrix: {how: [align_corners], rule: *whole}
    each:
      5_to_29:  {from: 5, to: 29}    # 7 is at 1, 14 is at 2, 21 is at 3
      8_to_2:   {from: 8, to: 2}     # the last is at the end
      8_to_9:   {from: 8, to: 9}     # the last is at the end
      8_to_10:  {from: 8, to: 10}    # the last is at the end
      8_to_24:  {from: 8, to: 24}    # the last is at the end
      14_to_12: {from: 14, to: 12}   # the last is at the end
      14_to_24: {from: 14, to: 24}   # the last is at the end
      15_to_10: {from: 15, to: 10}   # the last is at the end
      15_to_35: {from: 15, to: 35}   # 17 is at 7
      23_to_27: {from: 23, to: 27}   # 13 is at 11
      29_to_27: {from: 29, to: 27}   # 13 is at 14
      31_to_23: {from: 31, to: 23}   # 11 is at 15
      37_to_29: {from: 37, to: 29}   # 7 is at 9, 14 is at 18, 21 is at 27

  - name: half
    matrix: {how: [align_corners], rule: *half}
    each:
      3_to_29:  {from: 3, to: 29}    # 7 is at 0.5, 21 is at 1.5
      8_to_3:   {from: 8, to: 3}     # 1 is at 3.5
      8_to_9:   {from: 8, to: 9}     # 4 is at 3.5
      14_to_23: {from: 14, to: 23}   # 11 is at 6.5
      16_to_23: {from: 16, to: 23}   # 11 is at 7.5
      19_to_29: {from: 19, to: 29}   # 7 is at 4.5, 21 is at 13.5
      24_to_15: {from: 24, to: 15}   # 7 is at 11.5
      26_to_15: {from: 26, to: 15}   # 7 is at 12.5
      30_to_23: {from: 30, to: 23}   # 11 is at 14.5
      30_to_31: {from: 30, to: 31}   # 15 is at 14.5
      34_to_19: {from: 34, to: 19}   # 3 is at 5.5, 9 is at 16.5, 15 is at 27.5
      35_to_29: {from: 35, to: 29}   # 7 is at 8.5, 21 is at 25.5
      36_to_31: {from: 36, to: 31}   # 3 is at 3.5, 9 is at 10.5, 15 is at 17.5, 21 is at 24.5

  - name: whole
    opset: 19
    matrix: {how: [pytorch_half_pixel, half_pixel_symmetric], rule: *whole}
    each:
      7_to_39:  {from: 7, to: 39}    # 19 is at 3
      10_to_6:  {from: 10, to: 6}    # 1 is at 2, 4 is at 7
      11_to_13: {from: 11, to: 13}   # 6 is at 5
      23_to_7:  {from: 23, to: 7}    # 3 is at 11

  - name: half
    opset: 19
    matrix: {how: [pytorch_half_pixel, half_pixel_symmetric], rule: *half}
    each:
      14_to_19: {from: 14, to: 19}   # 9 is at 6.5
      14_to_39: {from: 14, to: 39}   # 19 is at 6.5
      20_to_6:  {from: 20, to: 6}    # 1 is at 4.5, 4 is at 14.5
      22_to_13: {from: 22, to: 13}   # 6 is at 10.5

  - name: whole
    opset: 11
    constants: {none: {dtype: f32, shape: [0], data: []}, sizes: {dtype: i64, data: [1, 1, 1, $to]}}
    graph: [{op: Resize, in: [x, none, none, sizes], out: y, attrs: {coordinate_transformation_mode: $how, nearest_mode: $rule}}]
    matrix: {how: [tf_half_pixel_for_nn], rule: *whole}
    each:
      14_to_19: {from: 14, to: 19}   # 9 is at 7
      14_to_39: {from: 14, to: 39}   # 19 is at 7
      20_to_6:  {from: 20, to: 6}    # 1 is at 5, 4 is at 15
      22_to_13: {from: 22, to: 13}   # 6 is at 11

  - name: half
    opset: 11
    constants: {none: {dtype: f32, shape: [0], data: []}, sizes: {dtype: i64, data: [1, 1, 1, $to]}}
    graph: [{op: Resize, in: [x, none, none, sizes], out: y, attrs: {coordinate_transformation_mode: $how, nearest_mode: $rule}}]
    matrix: {how: [tf_half_pixel_for_nn], rule: *half}
    each:
      7_to_39:  {from: 7, to: 39}    # 19 is at 3.5
      10_to_6:  {from: 10, to: 6}    # 1 is at 2.5, 4 is at 7.5
      11_to_13: {from: 11, to: 13}   # 6 is at 5.5
      23_to_7:  {from: 23, to: 7}    # 3 is at 11.5

  - name: cropped
    doc: The middle half of 29 elements runs from 7 to 21.
    matrix: {from: [29], to: [5, 13, 25], how: [tf_crop_and_resize], rule: *rules}
    constants: {roi: {dtype: f32, data: [0, 0, 0, 0.25, 1, 1, 1, 0.75]}, sizes: {dtype: i64, data: [1, 1, 1, $to]}}
    graph: [{op: Resize, in: [x, roi, "", sizes], out: y, attrs: {coordinate_transformation_mode: $how, nearest_mode: $rule}}]

  - name: both_axes
    doc: Rows and columns often have their own code, as do bytes.
    matrix: {t: [f32, u8], how: [asymmetric, half_pixel], rule: *rules}
    inputs: {x: {dtype: $t, shape: [1, 1, 14, 20], random: {seed: 1, high: 256}}}
    constants: {sizes: {dtype: i64, data: [1, 1, 16, 6]}}
