# Think weighs the bot's needs against its duty, a hierarchical machine knows what kind
# of trouble the bot is in, and a tree in each state deals with that.
wits: 1

constants:
  k health: {value: 0.2, min: 0, max: 2, about: How much a health pack matters.}
  k duty: {value: 2, min: 0, max: 10, about: How much fighting and patrolling matter.}

behaviors:
  bot:
    think:
      dodge:
        rank: 1
        score: "in danger ? 1 : 0"
        do: dodge
      get health:
        score: {need: k health, level: health, distance: health distance}
        do: fetch health
      get weapon:
        for each: item
        in: items
        score: "is weapon(item) ? (armed ? 0.1 : 0.3) * health * (1 - stock for(item)) / distance to(item) : 0"
        do: {fetch: item}
      duty:
        score:
          weight: k duty
          consider:
            - "sees enemy ? 1 : knows enemy or heard noise ? 0.2 : 0.04"
            - health
            # Nearly a step: what counts is having anything better than the blaster.
            - {input: firepower, from: 0.1, to: 0.12, curve: "linear(0.95, 0.05)"}
        do: duty
    every: 250ms
    cooldown: 0s
    wake on: [incoming, sighted, hurt]

  duty:
    machine:
      calm:
        when: {knows enemy: combat}
        states:
          patrol:
            do:
              reactive selector: [fetch weapon, explore]
            when: {heard noise: investigate}
          investigate:
            do:
              - investigate
              - {timeout: 1s, do: explore}
            on done: patrol
      combat:
        when: {not knows enemy: calm}
        states:
          fight:
            do:
              reactive selector: [finish off, attack]
            on failure: chase
          chase:
            do: hunt
            when: {sees enemy: fight}
