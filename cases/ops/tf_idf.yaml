# The pool holds the 1-grams 2 and 3, and the 2-grams (2, 3) and (3, 3), in columns 1, 0, 3 and 2.
defaults:
  tolerance: exact
  graph:
    - op: TfIdfVectorizer
      in: x
      out: y
      attrs: &grams
        pool_int64s: [2, 3, 2, 3, 3, 3]
        ngram_counts: [0, 2]
        ngram_indexes: [1, 0, 3, 2]
        mode: $mode
        min_gram_length: $least
        max_gram_length: $most
        max_skip_count: $skips
        weights: $weights
cases:
  - name: counts
    each:
      singles:    {least: 1, most: 1, skips: 2, mode: TF, weights: null, want: [3, 2, 0, 0]}
      pairs:      {least: 2, most: 2, skips: 0, mode: TF, weights: null, want: [0, 0, 1, 2]}
      both:       {least: 1, most: 2, skips: 0, mode: TF, weights: null, want: [3, 2, 1, 2]}
      one_skip:   {least: 1, most: 2, skips: 1, mode: TF, weights: null, want: [3, 2, 1, 3]}
      many_skips: {least: 2, most: 2, skips: 9, mode: TF, weights: null, want: [0, 0, 3, 4]}
      presence:   {least: 2, most: 2, skips: 0, mode: IDF, weights: null, want: [0, 0, 1, 1]}
      idf:        {least: 1, most: 2, skips: 0, mode: IDF, weights: [0.5, 0.5, 4, 4], want: [0.5, 0.5, 4, 4]}
      tf_idf:     {least: 1, most: 2, skips: 0, mode: TFIDF, weights: [0.5, 0.5, 4, 4], want: [1.5, 1, 4, 8]}
    matrix: {t: [i32, i64]}
    inputs: {x: {dtype: $t, data: [2, 3, 3, 7, 2, 3]}}
    expect: {outputs: {y: {dtype: f32, data: $want}}}

  - name: rows_stay_apart
    each: {both: {least: 1, most: 2, skips: 0, mode: TF, weights: null}}
    inputs: {x: {dtype: i64, data: [[3, 2], [3, 3], [4294967298, 3]]}}
    expect: {outputs: {y: {dtype: f32, data: [[1, 1, 0, 0], [2, 0, 1, 0], [1, 0, 0, 0]]}}}

  - name: refused
    each:
      unknown_mode:    {least: 1, most: 2, skips: 0, mode: BM25, weights: [1, 1, 1, 1], why: mode must be}
      crossed_lengths: {least: 2, most: 1, skips: 0, mode: IDF, weights: [1, 1, 1, 1], why: from 2 to 1}
      too_few_weights: {least: 1, most: 2, skips: 0, mode: IDF, weights: [1], why: 1 weights}
    inputs: {x: {dtype: i64, shape: [3]}}
    control:
      graph:
        - op: TfIdfVectorizer
          in: x
          out: y
          attrs: {<<: *grams, mode: IDF, max_gram_length: 2, weights: [1, 1, 1, 1]}
    expect: {error: {stage: compile, contains: $why}}
