# Think scores a goal for each weapon and each enemy, and pursues the most desirable.
# A dodge is pushed on top of whatever that is, which then carries on.
wits: 1

constants:
  k health: {value: 0.2, min: 0, max: 2, about: How much a health pack matters.}
  k attack: {value: 3, min: 0, max: 10, about: How much a fight matters.}

behaviors:
  bot:
    agenda: stay alive
    routine: strategy
    orders:
      incoming: {do: dodge, when: now, unique: true}

  strategy:
    think:
      get health:
        score: {need: k health, level: health, distance: health distance}
        do: fetch health
      get weapon:
        for each: item
        in: items
        score: "is weapon(item) ? (armed ? 0.1 : 0.3) * health * (1 - stock for(item)) / distance to(item) : 0"
        do: {fetch: item}
      attack:
        for each: enemy
        in: enemies
        score: "k attack * health * firepower * (2 - health of(enemy)) / (sees(enemy) ? 1 : 4)"
        do:
          plan: kill
          steps:
            - {add: {pursue: enemy}, if: not sees(enemy)}
            - {add: {engage: enemy}}
      investigate:
        score: "heard noise ? 0.5 * health * firepower : 0"
        do: investigate
      explore:
        score: 0.025
        do: explore
    every: 250ms
    cooldown: 0s
    wake on: [sighted, hurt]
