# A hybrid brain for the arena: Think chooses between a need and a state machine,
# whose states run behavior trees.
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
      duty:
        score: 0.3
        do: duty
    wake on: hurt

  duty:
    machine:
      calm:
        do:
          reactive selector: [fetch weapon, explore]
        when: {knows enemy: combat}
      combat:
        do:
          reactive selector: [attack, hunt]
        when: {not knows enemy: calm}
