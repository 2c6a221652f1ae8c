wits: 1

constants:
  patience: 10s

behaviors:
  guard:
    machine:
      calm:
        do: patrol
        on: {alarm: alert}
      alert:
        enter: shout
        do: fight
        after: {patience: calm}

  patrol:
    repeat:
      - pick waypoint
      - walk
      - wait: 2s

  fight:
    reactive selector:
      - while: enemy distance < 2 and not wounded
        do: attack
      - chase: {speed: 4}
