wits: 1
include: leaves.lua
keys:
  gold: {type: integer, default: 0}
behaviors:
  main:
    sequence:
      - escort
      - selector: [{sequence: [is first run, a]}, b]
