<?xml version="1.0" encoding="UTF-8"?>
<root main_tree_to_execute="Main">
<BehaviorTree ID="Main">
<SequenceStar>
<BlackboardCheckInt value_A="{n}" value_B="2" return_on_mismatch="FAILURE"><Open/></BlackboardCheckInt>
<RetryUntilSuccesful num_attempts="3"><Condition ID="Locked"/></RetryUntilSuccesful>
<SubTreePlus ID="Part" n="{n}" __autoremap="1"/>
<SubTree ID="Part" n="n" __shared_blackboard="false"/>
<Decorator ID="Custom"><Delay delay_msec="5"><Open/></Delay></Decorator>
</SequenceStar>
</BehaviorTree>
<BehaviorTree ID="Part">
<WhileDoElse><Locked/><Open key="${n}"/></WhileDoElse>
</BehaviorTree>
</root>
