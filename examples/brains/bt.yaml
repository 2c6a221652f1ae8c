# A list of priorities, checked from the top on every tick. A branch that cannot act
# fails, and the next one gets its turn.
wits: 1
include: conditions.yaml

behaviors:
  bot:
    reactive selector: [survive, fight, recover, search, roam]

  survive:
    reactive selector:
      - {while: in danger, do: dodge}
      - {while: must heal, do: fetch health}
      - {while: must arm, do: fetch weapon}

  fight: {while: sees enemy, do: attack}

  recover: {while: should heal, do: fetch health}

  search:
    reactive selector:
      - {while: knows enemy, do: hunt}
      - {while: heard noise, do: investigate}

  roam:
    reactive selector: [fetch weapon, explore]
