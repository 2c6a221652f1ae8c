# The questions that fsm.yaml and bt.yaml share, so that they differ only in technique.
wits: 1

behaviors:
  # Reason to leave a fight.
  must heal:
    if: health < 0.5 and health distance <= 0.3
  # Reason to stay out of the next one.
  should heal:
    if: health < 0.7 and health distance <= 1
  # False while there is no weapon to be had.
  must arm:
    if: not armed and weapon distance <= 1
