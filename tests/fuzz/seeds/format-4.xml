<root BTCPP_format="4" main_tree_to_execute="Main">
<BehaviorTree ID="Main">
<Sequence name="all" _while="n &lt; 9">
<Script code="n := 0x1F; on := true; word := 'go'; n += (on ? 2 : -1.5e1) * 3 / 4"/>
<ScriptCondition code="9 > n > 1 &amp;&amp; word != '' || !((n &amp; 5) == 5)"/>
<SetBlackboard output_key="goal" value="1;2;3"/>
<Walk to="{goal}" speed="2" _skipIf="on" _onSuccess="n -= 1" _post="@shared := n"/>
<SubTree ID="Part" count="{n}" _autoremap="true"/>
<Switch2 variable="{word}" case_1="go" case_2="3"><AlwaysSuccess/><Sleep msec="{n}"/><AlwaysFailure/></Switch2>
<Parallel success_count="-1" failure_count="1"><Near/><Action ID="Walk" to="{=}"/></Parallel>
<Precondition if="n == 1" else="RUNNING"><UnsetBlackboard key="word"/></Precondition>
</Sequence>
</BehaviorTree>
<BehaviorTree ID="Part">
<ReactiveFallback>
<!-- A remark. -->
<Repeat num_cycles="{count}"><Near _failureIf="count > 2" _onHalted="count = 0"/></Repeat>
<RunOnce then_skip="false"><Timeout msec="20"><Walk speed="{@shared}"/></Timeout></RunOnce>
<TryCatch><Near/><LoopInt queue="1;2" value="{count}"><Near/></LoopInt></TryCatch>
</ReactiveFallback>
</BehaviorTree>
<TreeNodesModel>
<Action ID="Walk"><input_port name="to">Where.</input_port><inout_port name="speed" type="double" default="1"/></Action>
<Condition ID="Near"><output_port name="who" type="std::string"/></Condition>
<SubTree ID="Part"><input_port name="count" default="2"/></SubTree>
</TreeNodesModel>
</root>
