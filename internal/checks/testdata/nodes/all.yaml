wits: 1
include:
  - {file: all.xml, as: btcpp}
  - {file: all.b3, as: behavior3}
  - {file: all.scxml, as: scxml}
  - all.lua
events: [alarm, {noise: number}]
constants: {pause: 2s}
keys:
  count: 0
  level: 0.5
  ready: false
  next: {type: text, default: leaves}
behaviors:
  main: [composites, decorators, leaves, states, goals, arbiter, btcpp, behavior3, scxml, scripts]
  composites:
    sequence:
      - selector: [succeed, fail]
      - reactive sequence: [{if: ready}, idle]
      - reactive selector: [{if: count > 1}, idle]
      - random selector: [fail, idle]
      - shuffled sequence: [fail, idle]
      - weighted selector: [{do: fail, weight: 2}, {do: idle}]
      - race: [fail, idle]
      - parallel: [fail, idle]
      - {simple parallel: fail, background: idle}
      - {finally: fail, do: idle}
      - {choose: next, among: [leaves, decorators]}
  decorators:
    selector:
      - {observe: ready, aborts: both, do: idle}
      - invert: idle
      - repeat until failure: idle
      - uninterruptible: idle
      - resumable: idle
      - lazy: idle
      - transient: idle
      - succeed: idle
      - fail: idle
      - repeat: idle
      - {repeat: idle, times: 2}
      - {retry: 2, do: idle}
      - {limit: 2, do: idle}
      - {timeout: pause, do: idle}
      - {delay: 1s, do: idle}
      - {cooldown: 1s, do: idle}
      - {start if: ready, do: idle}
      - {while: ready, do: idle}
      - {service: {set: {count: 1}}, every: 1s, do: idle}
      - {local: {spare: 0}, do: idle}
  leaves:
    - wait: 1s
    - wait for: alarm
    - {wait for: noise, into: level}
    - send: alarm
    - {send: noise, with: 1}
    - set: {count: count + 1, ready: true}
    - {set: {count: 0}, name: reset}
    - unset: count
  states:
    machine:
      calm:
        enter: {set: {count: 1}}
        update: {set: {count: 2}}
        exit: {set: {count: 3}}
        states:
          patrol: {do: {wait: 1s}, on success: rest, on failure: end, after: {30s: rest}}
          rest: {do: {wait: 1s}, on done: patrol, when: {ready: patrol}}
        deep history: {again: patrol}
        on:
          alarm: [{to: alert, if: ready, do: {set: {count: 4}}}, {to: alert, force: true, do: {set: {count: 5}}}]
      alert:
        regions: {left: idle, right: idle}
        always: {to: again, if: {in state: left}}
      end: {final: success}
    do: idle
  goals:
    agenda: day
    routine:
      goal: trip
      steps:
        - {plan: prepare, steps: [{add: idle, if: ready}]}
        - {for each: item, in: [1, 2], do: idle}
      replans: 1
      replan on: noise
      deadline: 9s
      progress: {remaining: level, every: 1s}
      on: {alarm: {do: {set: {count: 6}}}}
      on activate: {set: {count: 7}}
      on terminate: {set: {count: 8}}
      on suspend: {set: {count: 9}}
      on resume: {set: {count: 10}}
    orders: {alarm: {do: idle, when: now}}
  arbiter:
    think:
      heal: {score: {need: 0.2, level: level, distance: 1}, rank: 1, do: idle}
      fight: {score: {consider: [{input: level, curve: "logistic(10, 0.5)"}, level]}, do: idle}
      wander: {score: lua score, do: idle}
      stand: {score: 0.1, do: idle}
  scripts: [lua action, lua goal, lua condition]
