wits: 1

keys:
  vegetables: {type: integer, default: 0}
  sandwiches: {type: integer, default: 0}
  served: {type: integer, default: 0}
  customer: Person

behaviors:
  worker:
    repeat:
      selector:
        - start if: vegetables > 0
          do: chop
        - start if: sandwiches > 0
          do: serve
        - wait: 1s

  chop:
    - work at: {place: board, time: 2s}
    - set: {vegetables: vegetables - 1, sandwiches: sandwiches + 1}

  serve:
    - work at: counter
    - find customer: customer
    - timeout: 10s
      do:
        engage: customer
    - set: {sandwiches: sandwiches - 1, served: served + 1}

  work at:
    parameters:
      place: text
      time: 500ms
    do:
      - go to: =place
      - wait: time
