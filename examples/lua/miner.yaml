wits: 1
include: miner.lua

keys:
  gold: {type: integer, default: 0}

behaviors:
  miner:
    think:
      work: {score: eagerness, do: dig for gold}
      nap: {score: 0.3, do: nap, to completion: true}
    every: 0s

  nap: [wait: 1s, sleep, daydream]
