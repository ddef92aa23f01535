<mujoco model="hand-1_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0039571 -0.0081512 -0.0006834" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 -1.13883e-23 -6.33621e-23 -1.43988e-23" />
      <geom type="box" size="0.01191 0.02243 0.04223" pos="0.06625 -0.0106 -0.00034" quat="0.5002 0.5012 0.49884 -0.49975" />
      <geom type="box" size="0.01195 0.02132 0.04228" pos="0.02548 -0.01064 -0.00057" quat="0.50271 0.50086 0.49812 -0.4983" />
      <body name="right_n37" pos="0.0240285 0.0218488 -0.0105393" quat="0.15632 -0.1830983 0.1954124 -0.9507119">
        <joint name="j_n37" axis="0.8819902 -0.2225805 -0.4153929" range="0 1.4" armature="0.00426667" />
        <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
        <body name="right_n20" pos="-0.0055318 -0.0131213 -0.0047148" quat="1 0 0 0">
          <joint name="j_n20" axis="-0.2934064 0.4304181 -0.8536117" range="-0.2 1.5" armature="0.00426667" />
          <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 1.20371e-37" />
          <geom type="capsule" size="0.00897" fromto="-0.03631 -0.0186 0.00308 -0.0019 -0.00151 -0.00014" />
          <site name="right_thumb_knuckle" pos="3.85e-05 -5.64e-05 0.0001119" size="0.002" />
          <site name="right_thumb_bend" pos="-0.0296689 -0.0155463 0.0025126" size="0.002" />
          <body name="right_n5" pos="-0.0397996 -0.0207521 0.0032162" quat="1 0 0 0">
            <joint name="j_n5" axis="-0.2934064 0.4304181 -0.8536117" range="-0.2 1.5" armature="0.00426667" />
            <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
            <geom type="capsule" size="0.00892" fromto="-0.02642 -0.01386 0.00208 -0.00346 -0.00137 0.00053" />
            <site name="right_thumb_tip" pos="-0.0344246 -0.0180416 0.002889" size="0.002" />
          </body>
        </body>
      </body>
      <body name="right_n88" pos="0.0989546 0.0218488 0" quat="0.15632 -0.1830983 0.1954124 -0.9507119">
        <joint name="j_n88" axis="-0.3687899 -0.8747561 -0.314318" range="-0.2 1.5" armature="0.00426667" />
        <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
        <geom type="capsule" size="0.00891" fromto="-0.03169 0.00818 0.01467 -9e-05 -2e-05 0.00013" />
        <site name="right_index_knuckle" pos="-5.58e-05 -0.0001323 -4.75e-05" size="0.002" />
        <body name="right_n16" pos="-0.0352796 0.0089032 0.0166157" quat="1 0 0 0">
          <joint name="j_n16" axis="-0.3687899 -0.8747561 -0.314318" range="-0.2 1.5" armature="0.00426667" />
          <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
          <geom type="capsule" size="0.009" fromto="-0.01881 0.00481 0.00868 -0.00346 0.00097 0.00137" />
          <site name="right_index_bend" pos="-5.58e-05 -0.0001323 -4.75e-05" size="0.002" />
          <body name="right_n75" pos="-0.0220498 0.0055645 0.0103848" quat="1 0 0 0">
            <joint name="j_n75" axis="-0.3687899 -0.8747561 -0.314318" range="-0.2 1.5" armature="0.000426667" damping="0.0213333" />
            <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
            <geom type="capsule" size="0.00896" fromto="-0.01747 0.00439 0.00829 -0.00377 0.00106 0.0016" />
            <site name="right_index_tip" pos="-0.0255919 0.0062949 0.012027" size="0.002" />
          </body>
        </body>
      </body>
      <body name="right_n54" pos="0.0989546 -0.0001512 0" quat="0.15632 -0.1830983 0.1954124 -0.9507119">
        <joint name="j_n54" axis="-0.3687899 -0.8747561 -0.314318" range="-0.2 1.5" armature="0.00426667" />
        <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
        <geom type="capsule" size="0.00891" fromto="-0.03165 0.00818 0.01465 -9e-05 -2e-05 0.0001" />
        <site name="right_middle_knuckle" pos="-5.58e-05 -0.0001323 -4.75e-05" size="0.002" />
        <body name="right_n39" pos="-0.0352796 0.0089032 0.0166157" quat="1 0 0 0">
          <joint name="j_n39" axis="-0.3687899 -0.8747561 -0.314318" range="-0.2 1.5" armature="0.00426667" />
          <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
          <geom type="capsule" size="0.009" fromto="-0.01891 0.00488 0.00861 -0.00339 0.00093 0.00138" />
          <site name="right_middle_bend" pos="-5.58e-05 -0.0001323 -4.75e-05" size="0.002" />
          <body name="right_n29" pos="-0.0220498 0.0055645 0.0103848" quat="1 0 0 0">
            <joint name="j_n29" axis="-0.3687899 -0.8747561 -0.314318" range="-0.2 1.5" armature="0.00426667" />
            <inertial pos="0 0 0" mass="0.02" fullinertia="1.00001e-06 1.00001e-06 1.00001e-06 0 0 0" />
            <geom type="capsule" size="0.00893" fromto="-0.01751 0.00438 0.00832 -0.0032 0.00097 0.00116" />
            <site name="right_middle_tip" pos="-0.0255919 0.0062949 0.012027" size="0.002" />
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_n20" />
  </contact>
  <equality>
    <joint joint1="j_n75" joint2="j_n16" polycoef="0.05 0.8 0 0 0" solref="0.02 1" solimp="0.999 0.9999 0.001" />
  </equality>
  <actuator>
    <position name="j_n37" joint="j_n37" kp="2.66667" kv="0.213333" ctrlrange="0 1.4" forcerange="-0.8 0.8" />
    <position name="j_n20" joint="j_n20" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
    <position name="j_n5" joint="j_n5" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
    <position name="j_n88" joint="j_n88" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
    <position name="j_n16" joint="j_n16" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
    <position name="j_n54" joint="j_n54" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
    <position name="j_n39" joint="j_n39" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
    <position name="j_n29" joint="j_n29" kp="2.66667" kv="0.213333" ctrlrange="-0.2 1.5" forcerange="-0.8 0.8" />
  </actuator>
</mujoco>
