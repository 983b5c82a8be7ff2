# A baseline as the first release reads it. Later releases must open it unchanged.
format: 1
known:
  # Waiting for a kernel.
  - status: unsupported
    reason: "no Gelu: see #12"
    cases:
      - a::gelu_*

  - status: failed
    reason: rounds twice
    cases:
      # Only on x86.
      - a::star\*  # not a glob
      - a::wrong_?

  - status: passed
    cases:
      - a::gelu_folded
