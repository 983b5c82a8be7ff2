# Each form of a symptom. Later releases must open it unchanged.
format: 1
known:
  - status: failed
    reason: rounds twice
    cases:
      - a::neg: {symptom: wrong values, elements: 1, worst: 2}
      - b::*: refused
      - c::nan: {symptom: wrong values, elements: 3, not_finite: 3, worst: 0}
