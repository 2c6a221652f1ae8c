# A flat state machine with one skill to each state. Each state lists its own ways out.
wits: 1
include: conditions.yaml

behaviors:
  bot:
    machine:
      arm:
        do: fetch weapon
        when: {must heal: heal}
        on success: stock up
        on failure: explore
      attack:
        do: attack
        when: {must heal: heal, must arm: arm}
        on success: stock up
        on failure: hunt
      hunt:
        do: hunt
        when: {sees enemy: attack, should heal: recover}
        on failure: stock up
      investigate:
        do: investigate
        when: {sees enemy: attack, knows enemy: hunt}
        on done: stock up
      heal:
        do: fetch health
        when: {health >= 0.5 or health distance > 0.3: stock up}
      recover:
        do: fetch health
        when:
          sees enemy: attack
          health >= 0.7 or health distance > 1: stock up
      stock up:
        do: fetch weapon
        when: &anything-better
          must arm: arm
          sees enemy: attack
          should heal: recover
          knows enemy: hunt
          heard noise: investigate
        on failure: explore
      explore:
        do: explore
        when: *anything-better
        after: {1s: stock up}
      # A dodge is a blip: afterwards the machine goes back to what it was doing.
      dodge:
        do: dodge
        on success: previous
    on: {incoming: dodge}
