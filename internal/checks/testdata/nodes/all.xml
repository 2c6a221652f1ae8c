<root BTCPP_format="4" main_tree_to_execute="Outer">
  <BehaviorTree ID="Outer">
    <Sequence>
      <Fallback><AlwaysSuccess/><AlwaysFailure/></Fallback>
      <AsyncSequence><AlwaysSuccess/><AlwaysFailure/></AsyncSequence>
      <AsyncFallback><AlwaysSuccess/><AlwaysFailure/></AsyncFallback>
      <SequenceWithMemory><AlwaysSuccess/><AlwaysFailure/></SequenceWithMemory>
      <SequenceStar><AlwaysSuccess/><AlwaysFailure/></SequenceStar>
      <ReactiveSequence><AlwaysSuccess/><AlwaysFailure/></ReactiveSequence>
      <ReactiveFallback><AlwaysSuccess/><AlwaysFailure/></ReactiveFallback>
      <IfThenElse><AlwaysSuccess/><AlwaysFailure/></IfThenElse>
      <WhileDoElse><AlwaysSuccess/><AlwaysFailure/></WhileDoElse>
      <Parallel><AlwaysSuccess/><AlwaysFailure/></Parallel>
      <ParallelAll><AlwaysSuccess/><AlwaysFailure/></ParallelAll>
      <TryCatch><AlwaysSuccess/><AlwaysFailure/></TryCatch>
      <PipelineSequence><AlwaysSuccess/><AlwaysFailure/></PipelineSequence>
      <RecoveryNode><AlwaysSuccess/><AlwaysFailure/></RecoveryNode>
      <RoundRobin><AlwaysSuccess/><AlwaysFailure/></RoundRobin>
      <Switch2 variable="{mode}" case_1="a" case_2="b"><AlwaysSuccess/><AlwaysSuccess/><AlwaysSuccess/></Switch2>
      <Inverter><AlwaysSuccess/></Inverter>
      <ForceSuccess><AlwaysSuccess/></ForceSuccess>
      <ForceFailure><AlwaysSuccess/></ForceFailure>
      <KeepRunningUntilFailure><AlwaysSuccess/></KeepRunningUntilFailure>
      <Repeat num_cycles="2"><AlwaysSuccess/></Repeat>
      <RetryUntilSuccessful num_attempts="2"><AlwaysSuccess/></RetryUntilSuccessful>
      <RunOnce><AlwaysSuccess/></RunOnce>
      <Timeout msec="5"><AlwaysSuccess/></Timeout>
      <Delay delay_msec="5"><AlwaysSuccess/></Delay>
      <Precondition if="mode == 'a'"><AlwaysSuccess/></Precondition>
      <SkipUnlessUpdated entry="{mode}"><AlwaysSuccess/></SkipUnlessUpdated>
      <WaitValueUpdate entry="{mode}"><AlwaysSuccess/></WaitValueUpdate>
      <BlackboardCheckInt value_A="1" value_B="1"><AlwaysSuccess/></BlackboardCheckInt>
      <RateController hz="1"><AlwaysSuccess/></RateController>
      <LoopInt queue="1;2" value="{number}"><AlwaysSuccess/></LoopInt>
      <Script code="mode := 'a'"/>
      <ScriptCondition code="mode == 'a'"/>
      <SetBlackboard output_key="mode" value="b"/>
      <UnsetBlackboard key="mode"/>
      <WasEntryUpdated entry="{mode}"/>
      <Sleep msec="5"/>
      <AlwaysSuccess _skipIf="mode == 'a'" _onSuccess="mode := 'b'"/>
      <SubTree ID="Inner"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Inner"><AlwaysSuccess/></BehaviorTree>
</root>
