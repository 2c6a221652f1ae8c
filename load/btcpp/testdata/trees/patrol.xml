<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Patrol">
    <LoopString queue="{posts}" value="{post}">
      <Sequence>
        <WalkTo place="{post}"/>
        <Sleep msec="1000" _skipIf="post != 'gate'"/>
      </Sequence>
    </LoopString>
  </BehaviorTree>
</root>
