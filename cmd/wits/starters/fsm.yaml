# A state machine for the arena. It starts in its first state.
# Try it with: wits compare FILE bt --matches 100
# All that it can name: wits schema --format markdown
wits: 1

constants:
  low health: 0.4

behaviors:
  bot:
    machine:
      arm:
        do: fetch weapon
        on done: roam
      roam:
        do: explore
        when: {sees enemy: fight, not armed: arm}
      fight:
        do: attack
        when: {health < low health: heal}
        on done: roam
      heal:
        do: fetch health
        on done: roam
