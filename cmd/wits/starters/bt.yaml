# A behavior tree for the arena. On each tick, the first branch that can act does.
# Try it with: wits compare FILE bt --matches 100
# All that it can name: wits schema --format markdown
wits: 1

constants:
  low health: 0.4

behaviors:
  bot:
    reactive selector:
      - while: health < low health
        do: fetch health
      - while: sees enemy
        do: attack
      - roam

  roam:
    reactive selector: [fetch weapon, explore]
