wits: 1

behaviors:
  guard:
    - walk: 4
    - rest
