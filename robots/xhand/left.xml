<mujoco model="xhand_left">
  <compiler angle="radian" />
  <worldbody>
    <body name="left_palm">
      <inertial pos="0.0522709 0.0113522 0.0033923" mass="0.529961" fullinertia="0.000347048 0.000480653 0.000677816 -4.0621e-05 6.94015e-06 -5.36933e-06" />
      <geom type="box" size="0.01421 0.02435 0.02777" pos="0.07624 0.01773 0.00073" quat="0.04352 0.77644 0.04616 -0.62698" />
      <geom type="box" size="0.02224 0.01574 0.03054" pos="0.02605 -0.00066 0.0063" quat="0.03106 -0.70804 0.01949 0.70522" />
      <geom type="capsule" size="0.02306" fromto="0.07615 -0.01865 0.00414 0.03629 -0.01616 0.00467" />
      <geom type="capsule" size="0.02377" fromto="0.07062 0.03322 0.00481 0.0193 0.01953 0.0058" />
      <body name="left_hand_thumb_bend_link" pos="0.0242496 -0.0186318 -0.0025055" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_thumb_bend_joint" axis="0 0 -1" range="0 1.83" armature="0.00586667" />
        <inertial pos="0.0145291 0.0009013 -0.0001279" mass="0.00985534" fullinertia="5.42988e-07 1.29131e-06 1.30459e-06 -1.1697e-08 -3.74492e-08 -1.5497e-09" />
        <body name="left_hand_thumb_rota_link1" pos="0.028599 -0.0083177 0.00178" quat="0.9912395 -0.1304995 0.002656 -0.0201745">
          <joint name="left_hand_thumb_rota_joint1" axis="0 1 0" range="-1.05 1.57" armature="0.00586667" />
          <inertial pos="0.0279279 0.000121 -0.0002775" mass="0.153197" fullinertia="2.41524e-05 4.71912e-05 5.62123e-05 6.62856e-06 1.88729e-07 1.1395e-07" />
          <geom type="capsule" size="0.01484" fromto="0.0131 -0.00515 0.00136 0.04794 -0.00515 0.00156" />
          <geom type="capsule" size="0.01443" fromto="0.00588 0.00487 0.00066 0.0435 0.00487 0.00156" />
          <site name="left_thumb_knuckle" pos="0 0.0002175 0" size="0.002" />
          <site name="left_thumb_bend" pos="0.0422809 0.0002175 0" size="0.002" />
          <body name="left_hand_thumb_rota_link2" pos="0.0553 0 0" quat="1 0 0 0">
            <joint name="left_hand_thumb_rota_joint2" axis="0 1 0" range="-0.17 1.83" armature="0.00213333" />
            <inertial pos="0.022453 0.0006906 0.0031428" mass="0.037401" fullinertia="3.98061e-06 8.21788e-06 9.54042e-06 4.94847e-07 1.1827e-07 6.13556e-08" />
            <geom type="capsule" size="0.01292" fromto="0.00355 -0.00491 0.00174 0.038 -0.00081 0.00329" />
            <geom type="capsule" size="0.01217" fromto="0.00323 0.00566 0.00141 0.03273 0.00393 0.00315" />
            <site name="left_thumb_tip" pos="0.0504017 0 0" size="0.002" />
          </body>
        </body>
      </body>
      <body name="left_hand_index_bend_link" pos="0.0836675 -0.0223318 0.0001164" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_index_bend_joint" axis="0 1 0" range="-0.175 0.175" armature="0.00213333" />
        <inertial pos="-0.0001345 -0.0006759 0.0042085" mass="0.0677836" fullinertia="2.16567e-05 2.09682e-05 3.39516e-06 1.1752e-08 -8.9074e-08 6.68677e-07" />
        <body name="left_hand_index_rota_link1" pos="0 0 -0.0178" quat="1 0 0 0">
          <joint name="left_hand_index_joint1" axis="-1 0 0" range="0 1.92" armature="0.00586667" />
          <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80218e-09 -4.29055e-07 -2.47028e-07" />
          <geom type="capsule" size="0.00823" fromto="0 0.00579 -0.05512 0 0.00877 -0.00892" />
          <geom type="capsule" size="0.00823" fromto="0 -0.00373 -0.05576 0 -0.00217 0.00075" />
          <site name="left_index_knuckle" pos="0.0001682 0 0" size="0.002" />
          <site name="left_index_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
          <body name="left_hand_index_rota_link2" pos="0 0 -0.0558" quat="1 0 0 0">
            <joint name="left_hand_index_joint2" axis="-1 0 0" range="0 1.92" armature="0.00213333" />
            <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.92126e-10 -9.09994e-08 -5.999e-08" />
            <geom type="capsule" size="0.00848" fromto="8e-05 0.00243 -0.03444 8e-05 0.00269 -8e-05" />
            <geom type="capsule" size="0.00848" fromto="8e-05 -0.00181 -0.03166 8e-05 -0.00264 0" />
            <site name="left_index_tip" pos="0 0 -0.0425" size="0.002" />
          </body>
        </body>
      </body>
      <body name="left_hand_mid_link1" pos="0.1019671 0.0001682 0" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_mid_joint1" axis="-1 0 0" range="0 1.92" armature="0.00586667" />
        <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80206e-09 -4.29055e-07 -2.47028e-07" />
        <geom type="capsule" size="0.00823" fromto="0 0.00513 -0.0566 0 0.00907 -0.01041" />
        <geom type="capsule" size="0.00824" fromto="0 -0.00395 -0.05501 0 -0.00188 0.00088" />
        <site name="left_middle_knuckle" pos="0.0001682 0 0" size="0.002" />
        <site name="left_middle_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
        <body name="left_hand_mid_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="left_hand_mid_joint2" axis="-1 0 0" range="0 1.92" armature="0.00213333" />
          <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88548e-07 -4.9183e-10 -9.09987e-08 -5.99889e-08" />
          <geom type="capsule" size="0.00848" fromto="8e-05 0.00241 -0.03447 8e-05 0.00294 -0.00035" />
          <geom type="capsule" size="0.00848" fromto="8e-05 -0.00176 -0.03158 8e-05 -0.00258 8e-05" />
          <site name="left_middle_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
      <body name="left_hand_ring_link1" pos="0.0989672 0.0201682 1.91e-05" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_ring_joint1" axis="-1 0 0" range="0 1.92" armature="0.00586667" />
        <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80204e-09 -4.29055e-07 -2.47029e-07" />
        <geom type="capsule" size="0.00823" fromto="-1e-05 0.00542 -0.05582 -1e-05 0.00878 -0.00959" />
        <geom type="capsule" size="0.00824" fromto="-1e-05 -0.00365 -0.05546 -1e-05 -0.00212 0.00083" />
        <site name="left_ring_knuckle" pos="0.0001682 0 0" size="0.002" />
        <site name="left_ring_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
        <body name="left_hand_ring_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="left_hand_ring_joint2" axis="-1 0 0" range="0 1.92" armature="0.00213333" />
          <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88549e-07 -4.9213e-10 -9.09994e-08 -5.999e-08" />
          <geom type="capsule" size="0.00848" fromto="8e-05 0.00229 -0.03457 8e-05 0.00332 -0.00148" />
          <geom type="capsule" size="0.00848" fromto="8e-05 -0.0018 -0.03154 8e-05 -0.00252 0.00053" />
          <site name="left_ring_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
      <body name="left_hand_pinky_link1" pos="0.0959673 0.0401682 3.82e-05" quat="0.5015882 0.4984067 -0.4984067 -0.5015882">
        <joint name="left_hand_pinky_joint1" axis="-1 0 0" range="0 1.92" armature="0.00586667" />
        <inertial pos="0.0001398 0.0008005 -0.0356039" mass="0.0630216" fullinertia="2.05188e-05 1.92423e-05 4.15028e-06 7.80213e-09 -4.29055e-07 -2.47029e-07" />
        <geom type="capsule" size="0.00825" fromto="0 0.00451 -0.05731 0 0.00911 -0.01169" />
        <geom type="capsule" size="0.00825" fromto="0 -0.00386 -0.05434 0 -0.00186 0.0007" />
        <site name="left_little_knuckle" pos="0.0001682 0 0" size="0.002" />
        <site name="left_little_bend" pos="0.0001682 0 -0.0393201" size="0.002" />
        <body name="left_hand_pinky_link2" pos="0 0 -0.0558" quat="1 0 0 0">
          <joint name="left_hand_pinky_joint2" axis="-1 0 0" range="0 1.92" armature="0.00213333" />
          <inertial pos="0.0003386 -1.94e-05 -0.0231329" mass="0.0179923" fullinertia="3.01812e-06 3.01986e-06 9.88548e-07 -4.91751e-10 -9.09986e-08 -5.99888e-08" />
          <geom type="capsule" size="0.00848" fromto="8e-05 0.00242 -0.03448 8e-05 0.00294 -0.0003" />
          <geom type="capsule" size="0.00844" fromto="4e-05 -0.0019 -0.0316 4e-05 -0.00261 0.00019" />
          <site name="left_little_tip" pos="0 0 -0.0425" size="0.002" />
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="left_palm" body2="left_hand_thumb_rota_link1" />
    <exclude body1="left_palm" body2="left_hand_index_rota_link1" />
    <exclude body1="left_palm" body2="left_hand_mid_link1" />
    <exclude body1="left_palm" body2="left_hand_ring_link1" />
    <exclude body1="left_palm" body2="left_hand_pinky_link1" />
  </contact>
  <actuator>
    <position name="left_hand_thumb_bend_joint" joint="left_hand_thumb_bend_joint" kp="3.66667" kv="0.293333" ctrlrange="0 1.83" forcerange="-1.1 1.1" />
    <position name="left_hand_thumb_rota_joint1" joint="left_hand_thumb_rota_joint1" kp="3.66667" kv="0.293333" ctrlrange="-1.05 1.57" forcerange="-1.1 1.1" />
    <position name="left_hand_thumb_rota_joint2" joint="left_hand_thumb_rota_joint2" kp="1.33333" kv="0.106667" ctrlrange="-0.17 1.83" forcerange="-0.4 0.4" />
    <position name="left_hand_index_bend_joint" joint="left_hand_index_bend_joint" kp="1.33333" kv="0.106667" ctrlrange="-0.175 0.175" forcerange="-0.4 0.4" />
    <position name="left_hand_index_joint1" joint="left_hand_index_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_index_joint2" joint="left_hand_index_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="left_hand_mid_joint1" joint="left_hand_mid_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_mid_joint2" joint="left_hand_mid_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="left_hand_ring_joint1" joint="left_hand_ring_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_ring_joint2" joint="left_hand_ring_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
    <position name="left_hand_pinky_joint1" joint="left_hand_pinky_joint1" kp="3.66667" kv="0.293333" ctrlrange="0 1.92" forcerange="-1.1 1.1" />
    <position name="left_hand_pinky_joint2" joint="left_hand_pinky_joint2" kp="1.33333" kv="0.106667" ctrlrange="0 1.92" forcerange="-0.4 0.4" />
  </actuator>
</mujoco>
