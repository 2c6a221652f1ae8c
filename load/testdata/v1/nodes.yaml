wits: 1
about: Every built-in node and setting.
main: sequences

events: [calm, door.open, changed, {order: Person}]

constants:
  pause: 2s
  tries: 2

keys:
  n: {type: integer, default: 0}
  x: number
  flag: false
  mood: {default: calm, notify: changed, shared: true, about: Seen by the team.}
  plan b: {type: text, default: b}
  home: [3, 4]
  route: {type: list of integer, default: [4, 5]}

behaviors:
  sequences: {sequence: [a, [b, c]]}
  selectors: {selector: [fail, {invert: a}, b, c]}
  reactive sequences: {reactive sequence: [{if: now() < 2s}, walk]}
  reactive selectors: {reactive selector: [[{if: now() >= 2s}, attack], walk]}
  random selectors: {random selector: [fail, a, fail]}
  shuffled sequences: {shuffled sequence: [a, a]}
  weighted selectors: {weighted selector: [{do: a, weight: n}, b]}
  races: {race: [walk, {wait: 1s}]}
  parallels: {parallel: [a, walk, fail, b], successes: 2, failures: 2}
  simple parallels: {simple parallel: a, background: walk}
  patient parallels: {simple parallel: {wait: 1s}, background: [{wait: 2s}, b], let finish: true}
  cleanups: {finally: c, do: {fail: a}}
  choices: {choose: plan b, among: [a, b]}
  repeats: {repeat: a, times: tries}
  loops: {repeat until failure: [{set: {n: n + 1}}, {if: n < 2}]}
  retries: {retry: tries, do: [a, fail]}
  limits: {limit: 1, do: {succeed: {fail: a}}}
  timeouts: {timeout: pause, do: idle}
  delays: {delay: pause / 2, do: succeed}
  cooldowns: {cooldown: 2s, do: a}
  entry guards: {start if: now() < 2s, do: walk}
  holds: {while: now() < 2s, do: {uninterruptible: {wait: 2s}}}
  pauses:
    while: now() != 2s
    do: {resumable: [a, walk]}
  memory: {lazy: {transient: {limit: 1, do: a}}}
  observers:
    service: {set: {flag: now() >= 2s}}
    every: 1s
    jitter: 0s
    do:
      selector:
        - {observe: flag, aborts: lower priority, do: attack}
        - walk
  locals:
    local: {count: 5}
    do: [{set: {count: count + 1}}, {say: count}]
  payloads: [{send: hit, with: 3 + 4}, {wait for: hit, into: n}, {say: n}]
  notifications: [{set: {mood: angry}}, {wait for: changed}, {go to: =mood}]
  signals: [{send: calm}, {wait for: calm}]
  unsets:
    - set: {x: 1}
    - unset: [x]
    - say: x ?? 9
    - say: x + 1
  vectors:
    - say: distance(home, [0, 0]) + home.y + len(route)
  conditions:
    - if: in range(10) and not in range and not wounded
    - in range: 10
    - if: {in range: {range: 20}}
    - if: mood in ["calm", "bored"]
    - {engage: boss, name: duel}

  count up:
    parameters: {counter: integer, by: {type: integer, default: 1}}
    do: {set: {counter: counter + by}}
  calls: [{count up: n}, {count up: {counter: n, by: n * 10}}, {say: n}]

  flat machines:
    machine:
      first:
        enter: a
        update: b
        exit: [c, {say: 1}]
        when: {now() >= 2s: second}
      second:
        on:
          hit:
            - {if: hit > 5, to: previous}
            - do: {say: hit}
      end: {final: failure}
    on: {"alarm, calm": end}
  results:
    machine:
      first: {do: a, on success: second}
      second: {together: [walk, fail], on failure: third}
      third: {do: b, on done: fourth}
      fourth: {always: [{if: flag, to: first}, end]}
      end: {final: success}
    initial: first
  door:
    machine:
      shut: {enter: a, on: {door.*: open}}
      open: {enter: b}
  histories:
    machine:
      inside:
        use: door
        history: {back: }
        deep history: {deep: shut}
        on: {alarm: away}
      away:
        on: {calm: back, "*": deep}
  regions:
    machine:
      both:
        regions:
          left:
            states:
              busy: {after: {1s: done}}
              done: {final: success}
            announce: calm
          right:
            states:
              waiting: {on: {calm: {to: glad, if: in state("done")}}}
              glad: {enter: a}
            enter: b
            on: {alarm: {to: glad, internal: true}}
  holding:
    machine:
      stuck:
        hold until: flag
        defer: door.open
        on: {calm: free, alarm: {to: free, force: true}}
      free:
        on: {door.open: {do: a}}

  goals:
    goal: try
    steps: [a, fail]
    replans: 1
    on activate: b
    on terminate: c
  deadlines: {goal: hurry, steps: walk, deadline: pause}
  watched: {goal: careful, steps: walk, while: now() < 2s}
  stuck:
    goal: approach
    steps: walk
    progress: {remaining: pack distance, by: 0.5, every: 2s}
  reactions:
    goal: listen
    steps: [a, walk]
    replan on: calm
    on:
      hit: {do: {say: hit}}
      alarm: success
  plans:
    plan: prepare
    steps:
      - {add: a, if: wounded}
      - {add: b, if: not wounded}
      - c
  rounds:
    - {for each: stop, in: route, do: {say: stop}}
    - {for each: place, in: [well, mill], do: {go to: =place}}
  agendas:
    agenda: day
    routine: {goal: rest, steps: walk, on suspend: b, on resume: c}
    orders:
      hit: {into: damage, do: {say: damage}}
      alarm: {do: shout, when: now, unique: true}
      calm: {do: a, when: instead}

  needs:
    think:
      heal:
        score: {need: 2, level: health / 2, distance: pack distance}
        do: a
      rest: {score: 0.24, do: b}
    once: true
  ranks:
    think:
      low: {score: 9, do: walk, minimum run: 2s, committed: true, resumable: true}
      high: {score: "now() >= 2s ? 1 : 0", rank: 1, do: attack, to completion: true}
    every: 0s
    margin: 0
  rests:
    think:
      hard: {score: 2, do: [a, fail], cooldown: 2s}
      easy: {score: 1, do: b}
    cooldown: 0s
    within: 0.1
  curves:
    think:
      flat:
        score: {input: 0.5, curve: "1 - piecewise(0, 0, 0.5, 0.9, 1, 1)"}
        do: a
      steep:
        score: {input: enemy distance, from: 0, to: 20, curve: "logistic(10, 0.5)"}
        do: b
    once: true
