# A goal-driven brain for the arena. It pursues the option with the highest score.
# Try it with: wits compare FILE bt --matches 100
# All that it can name: wits schema --format markdown
wits: 1

constants:
  k: {value: 0.2, min: 0, max: 1, about: How much health matters.}

behaviors:
  bot:
    think:
      heal:
        score: k * (1 - health) / health distance
        do: fetch health
      arm:
        score: 0.2 * (1 - firepower) / weapon distance
        do: fetch weapon
      fight:
        score: "knows enemy and armed ? 3 * health : 0"
        do:
          goal: kill
          steps: [hunt, attack]
      roam:
        score: 0.05
        do: explore
    wake on: [sighted, hurt]
