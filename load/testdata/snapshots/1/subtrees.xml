<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="total := 0"/>
      <SubTree ID="Add" step="3" sum="{total}"/>
      <Sleep msec="1500"/>
      <SubTree ID="Add" step="10" sum="{total}"/>
      <shout/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Add">
    <Repeat num_cycles="2">
      <Sequence><Sleep msec="1000"/><Script code="sum := sum + 1"/><say what="{sum}"/><Sleep msec="1000"/><say what="{step}"/></Sequence>
    </Repeat>
  </BehaviorTree>
</root>
