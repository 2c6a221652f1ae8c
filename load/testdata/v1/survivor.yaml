wits: 1

constants:
  k: {value: 0.2, min: 0, max: 1, about: How much health matters.}
  boldness: {between: [0.4, 0.6]}

personalities:
  coward: {k: 0.9, boldness: 0.1}

behaviors:
  survivor:
    think:
      heal:
        score: k * (1 - health) / pack distance
        do: get health
      fight:
        for each: enemy
        in: enemies
        score:
          weight: boldness
          consider:
            - health
            - input: distance to(enemy)
              from: 20
              to: 0
              curve: polynomial(2)
        do:
          engage: enemy
      wander:
        score: 0.05
        do: walk
    wake on: alarm

  get health:
    goal: get health
    steps: [go to pack, use it]
    replans: 2
    deadline: 30s
