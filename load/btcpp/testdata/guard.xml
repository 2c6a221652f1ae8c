<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Guard">
  <include path="trees/patrol.xml"/>
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <Sequence name="alarm">
        <HearsNoise/>
        <Shout words="Who goes there?"/>
      </Sequence>
      <SubTree ID="Patrol" posts="gate;tower"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
