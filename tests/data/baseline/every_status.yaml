# The statuses and the short forms that format_1.yaml lacks. Later releases must open it unchanged.
format: 1
known:
  - {status: xpassed, reason: mended upstream, cases: a::mended}
  - {status: timeout, reason: it never ends, cases: [a::slow]}
  - {status: crashed, reason: it aborts, cases: ["a::odd"]}
