<?xml version="1.0"?>
<testsuites name="frameproof" tests="4" failures="3" errors="0">
  <testsuite name="suite.txtpb: one-bit" tests="1" failures="1" errors="0" time="0.001">
    <testcase classname="suite.txtpb: one-bit" name="one-bit_tick0_x0_y0">
      <failure message="changed: FFFFFF became 000000 on 1 pixel; first (15, 10) was FFFFFF and is 000000, from layer &quot;world&quot;, ops[1] (rect)">changed: FFFFFF became 000000 on 1 pixel; first (15, 10) was FFFFFF and is 000000, from layer "world", ops[1] (rect)</failure>
    </testcase>
  </testsuite>
  <testsuite name="suite.txtpb: pan" tests="3" failures="2" errors="0" time="0.005">
    <testcase classname="suite.txtpb: pan" name="tick0_x0_y0">
      <failure message="changed: 3D7799 became 5A6470 on 20 pixels; first (12, 10) was 3D7799 and is 5A6470, from layer &quot;world&quot;, ops[1] (rect)">changed: 3D7799 became 5A6470 on 20 pixels; first (12, 10) was 3D7799 and is 5A6470, from layer "world", ops[1] (rect)</failure>
    </testcase>
    <testcase classname="suite.txtpb: pan" name="tick0_x1_y0">
      <failure message="changed: 3D7799 became 5A6470 on 20 pixels; first (11, 10) was 3D7799 and is 5A6470, from layer &quot;world&quot;, ops[1] (rect)">changed: 3D7799 became 5A6470 on 20 pixels; first (11, 10) was 3D7799 and is 5A6470, from layer "world", ops[1] (rect)</failure>
    </testcase>
    <testcase classname="suite.txtpb: pan" name="claim pan-invariance" />
  </testsuite>
</testsuites>
